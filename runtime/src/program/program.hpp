// Programs, and the steps that make them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/state.hpp"

namespace clframe {

struct ProgramState : State {
  std::atomic<std::uint32_t> kernels{0};
  /// Of a program that came from the cache, which the driver knows only as a binary.
  std::optional<std::string> cached_source;
};

Ref program_from_source(Object& context, std::string_view source);
/// One binary for each device.
Ref program_from_binaries(Object& context, const std::vector<std::string_view>& binaries,
                          const std::vector<cl_device_id>& devices);
std::vector<std::string> binaries_of(const Object& program);
std::vector<cl_device_id> devices_of(const ContextState& context);

/// The user's options, and the one that makes the driver tell the types of kernels' parameters.
std::string with_argument_info(const Platform& platform, std::string_view options);
/// Builds for all of its devices, and waits. A failure carries the log.
void build_program(const Object& program, const std::string& options);

}  // namespace clframe
