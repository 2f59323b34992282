#pragma once

#include "emit/java/forms.hpp"
#include "emit/java/source.hpp"
#include "model/surface.hpp"

namespace clframe::gen::java {

/// Writes a method with all its parameters, and the overloads that call it.
void emit_method(Source& out, const Method& method, const Forms& forms);

}  // namespace clframe::gen::java
