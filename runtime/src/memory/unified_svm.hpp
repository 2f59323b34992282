// How the host may reach SVM on a platform with cl_khr_unified_svm, where each allocation differs.
#pragma once

#include <optional>

#include "object/object.hpp"

namespace clframe {

struct SvmHostAccess {
  bool needs_mapping;
  bool is_concurrent;  ///< Whether kernels may use the memory while the host does.
};

/// Asks the driver about an SvmMemory object. Returns nothing unless both the headers and the
/// platform have the extension, and it knows the memory. Throws if the memory's type or access
/// flags forbid what `flags` ask for, since touching it would then be undefined.
std::optional<SvmHostAccess> unified_host_access(Object& svm, cl_map_flags flags);

}  // namespace clframe
