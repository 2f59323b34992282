// Compares what a binding was generated for with what this library was generated for.
#pragma once

#include <string_view>

namespace clframe {

/// The text is the "requirements" of api.json, joined by spaces. Throws, naming what differs,
/// unless this library meets them all.
void check_requirements(std::string_view requirements);

}  // namespace clframe
