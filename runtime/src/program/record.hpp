// What the driver said of a program that it built from source. A program made from a binary has no
// source and no log, and on some drivers no argument info, so the cache stores these answers with
// the binaries, and gives them in the driver's place.
#pragma once

#include <string>
#include <vector>

#include "driver/platform.hpp"
#include "program/store.hpp"

namespace clframe {

class BuildRecord {
 public:
  /// Asks the driver for the binaries and the answers of a program that was just built.
  static CacheEntry entry_for(const Object& program);

  BuildRecord(CacheEntry entry, std::string_view source);

  /// Moves the binaries out, one for each of the context's devices. Empty if one is missing.
  std::vector<std::string> take_binaries(std::size_t devices);
  [[nodiscard]] const std::string& source() const { return source_; }

  // Each of these gives the bytes of the driver's answer, or null if none was recorded.

  [[nodiscard]] const std::string* build_info(std::size_t device, cl_uint query) const;
  [[nodiscard]] const std::string* kernel_info(std::string_view kernel, cl_uint query) const;
  [[nodiscard]] const std::string* argument_info(std::string_view kernel, cl_uint index,
                                                 cl_uint query) const;
  [[nodiscard]] const std::string* find(const std::string& name) const;

 private:
  CacheEntry entry_;
  std::string source_;
};

/// The source of a program, also of one from the cache. Empty if it was not made from source.
std::string source_of(const Object& program);

// These work like the driver's functions of the same names, but ask the program's record first.

cl_int get_program_info(const Object& program, cl_program handle, cl_uint query, std::size_t size,
                        void* value, std::size_t* size_ret);
cl_int get_program_build_info(const Object& program, cl_program handle, cl_device_id device,
                              cl_uint query, std::size_t size, void* value, std::size_t* size_ret);
cl_int get_kernel_info(const Object& kernel, cl_kernel handle, cl_uint query, std::size_t size,
                       void* value, std::size_t* size_ret);
cl_int get_kernel_arg_info(const Object& kernel, cl_kernel handle, cl_uint index, cl_uint query,
                           std::size_t size, void* value, std::size_t* size_ret);
/// As `get_kernel_arg_info`, for a kernel of the program that may have no object.
cl_int get_argument_info(const Object& program, cl_kernel handle, cl_uint index, cl_uint query,
                         std::size_t size, void* value, std::size_t* size_ret);

}  // namespace clframe
