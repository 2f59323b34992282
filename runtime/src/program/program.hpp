// Programs, and the steps that make them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "driver/handles.hpp"
#include "object/state.hpp"
#include "program/record.hpp"

namespace clframe {

struct ProgramState : State {
  void exposed() override { is_exposed = true; }

  /// Null unless the program came from the cache, so that the driver knows only its binary.
  [[nodiscard]] std::shared_ptr<const BuildRecord> record() {
    const std::lock_guard lock(mutex);
    return cached;
  }

  std::atomic<std::uint32_t> kernels{0};
  /// Whether one of its kernels has been launched or recorded since its last build.
  std::atomic<bool> was_launched{false};
  std::atomic<bool> is_exposed{false};

  /// Guards the members below.
  std::mutex mutex;
  std::shared_ptr<const BuildRecord> cached;
  /// The root devices that the runtime has built or linked it for. Empty if the context has one
  /// device, or if another library built it.
  std::vector<cl_device_id> built_for;
  /// Its earlier driver programs, which other threads and queued launches may still be using.
  std::vector<Handle> replaced;
};

const Object& program_of(const Object& kernel);

Ref program_from_source(Object& context, std::string_view source);
/// One binary for each device.
Ref program_from_binaries(Object& context, const std::vector<std::string_view>& binaries,
                          const std::vector<cl_device_id>& devices);
std::vector<std::string> binaries_of(const Object& program);
/// Empty for a program that was not made from source.
std::string source_of(const Object& program);
std::vector<std::string> kernel_names_of(const Object& program);
std::vector<cl_device_id> devices_of(const ContextState& context);

/// Builds for all of its devices, and waits. The options come from `driver_options`. A failure
/// carries the log.
void build_program(Object& program, const std::string& options);

}  // namespace clframe
