// The driver's settings and records, and the one lock that guards them and every object.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "objects.hpp"

namespace fake {

constexpr int kMaxPlatforms = 3;
constexpr int kMaxDevices = 4;
constexpr cl_ulong kDeviceMemory = cl_ulong{64} << 30;

struct Device : Object {
  static constexpr Kind kKind = Kind::device;
  int index = 0;
  cl_uint compute_units = 4;
  std::shared_ptr<Device> parent;
  std::vector<cl_device_partition_property> partition;
};

struct Platform : Object {
  static constexpr Kind kKind = Kind::platform;
  /// The OpenCL version, as 100 * major + minor.
  int version = 300;
  int device_count = 1;
  std::array<std::shared_ptr<Device>, kMaxDevices> devices;
  std::map<std::string, cl_version, std::less<>> extensions;
};

struct Context : Object {
  static constexpr Kind kKind = Kind::context;
  [[nodiscard]] bool has(const Device& device) const;

  std::vector<std::shared_ptr<Device>> devices;
  std::vector<cl_context_properties> properties;
  std::function<void(const std::string&)> report_error;
  cl_command_queue default_device_queue = nullptr;
};

enum class Run : std::uint8_t { at_once, on_flush, on_wait };
enum class Callbacks : std::uint8_t { early, late, never, wrong_status };
enum class ArgInfo : std::uint8_t { option, always, never };

struct Fault {
  /// A function's name, or "*".
  std::string function;
  /// The calls that are left until one fails; negative if every call fails.
  std::int64_t countdown;
  cl_int code;
  std::uint64_t thread;
};

struct Answer {
  cl_int status;
  std::string bytes;
};

/// The settings that the `reset` command undoes.
struct Behaviour {
  Run run = Run::at_once;
  bool held = false;
  Callbacks callbacks = Callbacks::early;
  ArgInfo arg_info = ArgInfo::option;
  cl_ulong memory_limit = kDeviceMemory;
  bool reuse_handles = false;
  bool copies_writes_early = false;
  std::vector<Fault> faults;
  bool fired = false;
  cl_int next_command_status = CL_COMPLETE;
  std::map<std::uint64_t, Answer> answers;
};

struct Records {
  /// The thread that asked for the trace, or 0.
  std::uint64_t tracing_thread = 0;
  std::string own_trace;
  std::string whole_trace;
  std::map<std::string, std::uint64_t, std::less<>> counts;

  void count(std::string_view function);
  void add_to_trace(const std::string& line);
};

struct Driver {
  int platform_count = 1;
  std::array<std::shared_ptr<Platform>, kMaxPlatforms> platforms;
  bool discrete = false;
  std::vector<void*> plugins;
  Behaviour behaviour;
  Records records;
  std::string problems;
  std::string last_arguments;
  cl_ulong allocated = 0;
  std::size_t mappings = 0;
};

/// Whether the `noop` command was given. It is read without the lock.
inline std::atomic<bool> do_nothing{false};

Driver& driver();
inline Platform& platform_of(const Object& object) {
  return *driver().platforms.at(object.platform);
}
void report_problem(const std::string& problem);
/// A number, not 0, that no other thread has had.
std::uint64_t this_thread();

/// Holds the lock, and starts the driver if need be. When it ends, the deferred callbacks run.
class Lock {
 public:
  Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();
};

/// Defers a user's callback until this thread lets go of the lock. It is destroyed under the lock.
void after_unlocking(std::function<void()> callback);
/// Runs a user's callback a little later, on the driver's own thread.
void on_driver_thread(std::function<void()> callback);
/// Lets go of the lock until the condition holds. It is tested after each wake_waiters.
void wait_until(const std::function<bool()>& condition);
void wake_waiters();

const cl_icd_dispatch& dispatch_table(int platform);
/// Nulls the slots of the functions that are newer than the version.
void fill_dispatch_table(int platform, int version);
/// The address of an extension function; null if the platform has no such function.
void* extension_address(const Platform& platform, std::string_view name);
/// Runs the commands of the control interface. The lock is held.
std::string run_commands(std::string_view commands);

}  // namespace fake
