// Programs, and the steps that make them.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "driver/handles.hpp"
#include "object/state.hpp"

namespace clframe {

class BuildRecord;
struct Recipe;

struct ProgramState : State {
  void exposed() override { is_exposed = true; }

  /// The driver's recorded answers for a program that came from the cache; null for any other.
  [[nodiscard]] std::shared_ptr<const BuildRecord> record() {
    const std::lock_guard lock(mutex);
    return cached;
  }
  /// What the runtime last built, compiled or linked the program from; null if it never has.
  [[nodiscard]] std::shared_ptr<Recipe> last_recipe() {
    const std::lock_guard lock(mutex);
    return recipe;
  }

  /// The text that the runtime made the program of, or found it in the cache by. It is set before
  /// the program has an id. Empty for any other program.
  std::string source;
  std::atomic<std::uint32_t> kernels{0};
  /// Whether one of its kernels has been launched or recorded since its last build.
  std::atomic<bool> was_launched{false};
  std::atomic<bool> is_exposed{false};

  /// Guards the members below.
  std::mutex mutex;
  std::shared_ptr<const BuildRecord> cached;
  std::shared_ptr<Recipe> recipe;
  /// The root devices that the runtime has built or linked the program for. Empty if the context
  /// has one device, or if another library built the program.
  std::vector<cl_device_id> built_for;
  /// Native programs that may still be in use: those that rebuilding has replaced, which other
  /// threads and queued launches may have, and the headers of a compilation with a callback.
  std::vector<Handle> kept;
};

const Object& program_of(const Object& kernel);

/// Makes an object of a program that the driver has just made.
Ref wrap_program(cl_program made, Object& context);
Ref program_from_source(Object& context, std::string_view source);
/// Makes a program from one binary for each device.
Ref program_from_binaries(Object& context, const std::vector<std::string_view>& binaries,
                          const std::vector<cl_device_id>& devices);
std::vector<std::string> binaries_of(const Object& program);
std::vector<std::string> kernel_names_of(const Object& program);
std::vector<cl_device_id> devices_of(const ContextState& context);

}  // namespace clframe
