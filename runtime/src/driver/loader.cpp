#include "driver/loader.hpp"

#include <string>
#include <vector>

#include "base/failure.hpp"
#include "os/os.hpp"

namespace clframe::loader {
namespace {

void* open() {
  const std::string chosen = os::environment("CLFRAME_OPENCL");
  std::string tried;
  for (const std::string& name : chosen.empty() ? os::loader_names() : std::vector{chosen}) {
    std::string reason = "it has no clGetPlatformIDs";
    void* library = os::open_library(name, reason);
    if (library != nullptr && os::find_symbol(library, "clGetPlatformIDs") != nullptr)
      return library;
    tried += text_of(tried.empty() ? "" : ", ", name, " (", reason, ")");
  }
  fail(CLF_NO_LOADER, "no OpenCL loader could be opened. Tried ", tried,
       chosen.empty() ? ". Install one (Debian and Ubuntu: ocl-icd-libopencl1), or give its path "
                        "in CLFRAME_OPENCL"
                      : ", which CLFRAME_OPENCL names");
}

void* opened() {
  // An exception leaves the variable unset, so a failure is not remembered.
  static void* const library = open();
  return library;
}

}  // namespace

void* find(Fn function) { return os::find_symbol(opened(), info_of(function).name); }

void* find_named(const std::string& name) {
  void* library = nullptr;
  try {
    library = opened();
  } catch (const Failure&) {
    const std::string chosen = os::environment("CLFRAME_OPENCL");
    std::string reason;
    if (!chosen.empty()) library = os::open_library(chosen, reason);
    if (library == nullptr) throw;
  }
  return name.find('\0') == std::string::npos ? os::find_symbol(library, name.c_str()) : nullptr;
}

void* require(Fn function) {
  void* address = find(function);
  if (address != nullptr) return address;
  raise(driver_failure(CLF_UNSUPPORTED, function,
                       "the OpenCL loader is too old for this function: install a newer one"));
}

}  // namespace clframe::loader
