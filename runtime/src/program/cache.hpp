#pragma once

#include <string_view>

#include "object/object.hpp"

namespace clframe {

/// Builds the source for all the context's devices, through the program cache where that helps.
Ref build_source(Object& context, std::string_view source, std::string_view given_options);

}  // namespace clframe
