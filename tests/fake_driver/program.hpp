#pragma once

#include "driver.hpp"
#include "signature.hpp"

namespace fake {

struct Program : Object {
  static constexpr Kind kKind = Kind::program;
  enum class Origin : std::uint8_t { source, binary, il, other };

  [[nodiscard]] bool is_executable() const {
    return status == CL_BUILD_SUCCESS && binary_type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  }

  Origin origin = Origin::other;
  std::string text;
  std::vector<std::shared_ptr<Device>> devices;
  cl_build_status status = CL_BUILD_NONE;
  cl_program_binary_type binary_type = CL_PROGRAM_BINARY_TYPE_NONE;
  std::string options;
  std::string log;
  bool has_argument_info = false;
  std::vector<Signature> signatures;
  int live_kernels = 0;
};

}  // namespace fake
