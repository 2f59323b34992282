// From headers to plain declarations. Only this folder sees libclang, and this header hides it.
#pragma once

#include <filesystem>

#include "config/node.hpp"
#include "model/c_api.hpp"
#include "model/headings.hpp"

namespace clframe::gen::parse {

struct OpenClHeaders {
  /// The declarations. The constants have no group yet, and have the types of their macros.
  CApi api;
  Headings headings;
};

/// `folder` holds CL/, or is CL/ itself. The result is empty if the headers don't compile.
OpenClHeaders opencl_headers(const std::filesystem::path& folder, const config::Node& configuration,
                             Diagnostics& diagnostics);

/// The hand-written part of <clframe/clframe.h>, as it was when the generator was built.
CApi runtime_headers(Diagnostics& diagnostics);

}  // namespace clframe::gen::parse
