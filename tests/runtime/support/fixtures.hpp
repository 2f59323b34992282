// What the runtime's tests share: a device to work on, the fake driver's controls, and waiting.
#pragma once

#include <CL/opencl.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <span>

#include "calls.hpp"
#include "system.hpp"

namespace test {

using Floats = std::vector<float>;
using Ints = std::vector<int32_t>;
using Bytes = std::vector<uint8_t>;

/// The one kernel that the fake driver really computes, so it gives a result on every driver.
constexpr const char* kAddSource = R"(
  kernel void add(global const float* a, global const float* b, global float* out, float scale) {
    size_t i = get_global_id(0);
    out[i] = (a[i] + b[i]) * scale;
  })";
/// The status of a call that the fake driver is told to fail.
constexpr int32_t kInjected = -9999;

testing::AssertionResult has(const std::string& text,
                             std::initializer_list<std::string_view> parts);
testing::AssertionResult is(const Error& error, int32_t code,
                            std::initializer_list<std::string_view> parts);
/// The error has the code, and its message has each of the parts that follow.
#define EXPECT_ERROR(error, code, ...) EXPECT_TRUE(::test::is(error, code, {__VA_ARGS__}))
#define EXPECT_HAS(text, ...) EXPECT_TRUE(::test::has(text, {__VA_ARGS__}))

/// An export of the fake driver, to call it as another library would.
void* fake_symbol(const char* name);
/// Gives the fake driver a command, and returns the reply.
std::string fake(const std::string& command);
Word fake_number(const std::string& command);
inline Word calls(const std::string& function) { return fake_number("count " + function); }
/// The name of the driver under test, which is the last part of OCL_ICD_VENDORS.
std::string driver_name();
bool on_fake_driver();
/// A number from the environment.
Word setting(const char* variable, Word absent);

/// Polls, and gives up only after far longer than anything should take.
bool eventually(const std::function<bool()>& condition);

struct Notification {
  clf_token token;
  uint32_t flags;
  int32_t status;
  std::string message;
};
std::vector<Notification> take_notifications(Word timeout_milliseconds);
/// Drains the queue until the token's last notification, and returns that token's.
std::vector<Notification> await_last(clf_token token);
/// Whether the token comes up in the time that the runtime would need to notice a change.
bool is_notified_soon(clf_token token);

/// The values first, first + 1, and so on.
template <class T>
std::vector<T> counting(size_t count, T first = 0) {
  std::vector<T> values(count);
  for (T& value : values) value = first++;
  return values;
}

/// The memory of a mapping or of host memory.
template <class T>
std::span<T> view_of(clf_id object) {
  const clf_view view = get(clf_object_view, object);
  return {static_cast<T*>(view.data), view.size / sizeof(T)};
}

template <class T>
std::vector<T> viewed(clf_id object) {
  const std::span<T> view = view_of<T>(object);
  return {view.begin(), view.end()};
}

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& text);

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path path;
};

/// A context and a queue.
struct Workplace {
  explicit Workplace(clf_device device = get(clf_device_preferred));

  [[nodiscard]] Id buffer(Word size) const {
    return make(clf_context_create_buffer, context, size);
  }
  [[nodiscard]] Id second_queue(cl_command_queue_properties properties = 0) const {
    return make(clf_context_create_command_queue, context, 0, properties);
  }
  [[nodiscard]] Id user_event() const { return make(clf_context_create_user_event, context); }
  [[nodiscard]] Id kernel(const std::string& source, const char* name = "k") const;
  [[nodiscard]] Id add_kernel() const { return kernel(kAddSource, "add"); }
  /// Makes an image with four 8-bit unsigned channels.
  [[nodiscard]] Id image(const clf_image_desc& desc) const;
  [[nodiscard]] bool has_svm() const;
  void finish() const { run(clf_command_queue_finish, queue); }

  template <class T>
  [[nodiscard]] Id buffer_from(const std::vector<T>& values) const {
    return make(clf_context_buffer_from, context, bytes(values), 0, kWhole);
  }

  template <class T>
  [[nodiscard]] std::vector<T> read(clf_buffer buffer) const {
    std::vector<T> values(get(clf_mem_object_size, buffer) / sizeof(T));
    run(clf_command_queue_read_buffer, queue, buffer, bytes(values), 0, kWhole);
    return values;
  }

  clf_device device;
  Id context;
  Id queue;
};

inline constexpr clf_image_format kRgba8{CL_RGBA, CL_UNSIGNED_INT8};
inline constexpr clf_image_desc kFourByFour{CL_MEM_OBJECT_IMAGE2D, 4, 4};

/// On the fake driver, a test also fails if it ends with a leak or a misuse of the driver.
class Checked : public testing::Test {
 protected:
  Checked();
  ~Checked() override;
};

class OnDevice : public Checked, public Workplace {};

/// Gives the fake platform the name of NVIDIA's. The runtime reads that once, so a fixture derives
/// from this before `Workplace`.
class PosingAsNvidia : public Checked {
 protected:
  PosingAsNvidia() { fake("reply " + std::to_string(CL_PLATFORM_NAME) + " text NVIDIA CUDA"); }
};

/// The first device of the fake platform with that index. Loaders list platforms in any order.
clf_device fake_device(int platform);

}  // namespace test
