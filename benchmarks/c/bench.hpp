// What the benchmarks share: one device, reached through both clframe and the plain C API.
#pragma once

#include <CL/cl.h>
#include <clframe/clframe.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

namespace bench {

constexpr std::uint64_t kKiB = 1024;
constexpr std::uint64_t kMiB = 1024 * kKiB;
constexpr std::uint64_t kGiB = 1024 * kMiB;

/// The ICD loader's function of that name. Looking it up costs nothing after the first time.
#define PLAIN(name) (::bench::plain<decltype(&name), [] { return #name; }>())
void* loader_symbol(const char* name);
template <class Function, auto Name>
Function plain() {
  static const auto function = reinterpret_cast<Function>(loader_symbol(Name()));
  return function;
}

extern clf_frame* frame;
[[noreturn]] void fail(const std::string& message);
inline void require(bool condition, const char* what) {
  if (!condition) fail(std::string("wrong result: ") + what);
}
inline void check(std::int32_t status) {
  if (status != CLF_SUCCESS) fail(static_cast<const char*>(frame->error->message.data));
}
inline void check_plain(cl_int status) {
  if (status != CL_SUCCESS) fail("a plain call gave " + std::to_string(status));
}

/// The result of a flat operation.
template <class Result = std::uint64_t, class Operation, class... Arguments>
Result get(Operation operation, Arguments... arguments) {
  Result result{};
  check(operation(frame, arguments..., &result));
  return result;
}

/// An object of clframe's, and the driver's own handle for it.
template <class Handle>
struct Owned {
  Owned(clf_id made, std::int32_t (*native_handle)(clf_frame*, clf_id, clf_address*))
      : id(made), native(reinterpret_cast<Handle>(get(native_handle, made))) {}
  Owned(const Owned&) = delete;
  ~Owned() { clf_object_close(id); }

  clf_id id;
  Handle native;
};
using Buffer = Owned<cl_mem>;

/// Without its native handle: once that is lent, clframe no longer skips unchanged arguments.
struct Kernel {
  explicit Kernel(clf_kernel made) : id(made) {}
  Kernel(const Kernel&) = delete;
  ~Kernel() { clf_object_close(id); }

  /// The native handle, for a kernel that only the plain calls launch.
  [[nodiscard]] cl_kernel lend() const {
    return reinterpret_cast<cl_kernel>(get(clf_kernel_native_handle, id));
  }

  clf_kernel id;
};

/// The preferred device, with a context and a queue that all contenders share.
struct Device {
  Device();
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Owned<cl_program> build(const std::string& source) const;
  [[nodiscard]] Buffer buffer(std::uint64_t size) const;
  [[nodiscard]] Kernel kernel(const std::string& source, const std::string& name) const;
  /// An untimed launch, to the end. The arguments are buffers, and then one integer.
  void run(const Kernel& kernel, std::uint64_t size, std::initializer_list<clf_id> buffers,
           std::uint32_t number) const;
  [[nodiscard]] std::uint32_t first_word(clf_buffer buffer) const;

  Owned<cl_device_id> device;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
};

struct Contender {
  std::string name;
  std::function<void()> work;
};

/// How a comparison is run and reported.
struct Plan {
  int rounds;
  /// How often the work is done for one sample.
  int repeats;
  /// If not 0, the result is the rate at which the work moves this many bytes, and not its time.
  std::uint64_t bytes = 0;
};

double now_in_nanoseconds();
/// Prints the quartiles as a line of JSON, under the name c.WORK.CONTENDER.
void report(const std::string& work, const std::string& contender, const char* unit,
            std::vector<double> samples);
/// Times the contenders in turns, in an order that rotates, and reports each.
void compare(const std::string& work, const Plan& plan, const std::vector<Contender>& contenders);

void pool(const Device& device);
void large_transfers(const Device& device);
void transfers_of_every_size(const Device& device);
void pinned_transfers(const Device& device);
void box_transfers(const Device& device);
void builds(const Device& device);
/// The child process of `builds`.
void build_once(const Device& device, const std::string& contender, int salt);

}  // namespace bench
