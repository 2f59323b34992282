// Building, compiling and linking. A failure of any of them carries the compiler's log.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "object/object.hpp"
#include "program/recipe.hpp"

namespace clframe {

/// The parameters that building, compiling and linking share.
struct BuildJob {
  /// The result of `driver_options`.
  std::string options;
  /// Empty for all the devices.
  std::span<const cl_device_id> devices;
  /// Unless this is 0, the driver may return before the job has ended.
  clf_callback callback = 0;
  /// The key under which the program is in the cache, or is going to be.
  std::string cache_key;
};

void build_program(Object& program, const BuildJob& job);
/// The program's source can include each header by the matching name.
void compile_program(Object& program, const BuildJob& job, const std::vector<NamedText>& headers);
Ref link_programs(Object& context, const BuildJob& job, const std::vector<Object*>& programs);

}  // namespace clframe
