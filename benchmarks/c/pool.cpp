// A launch with three buffers and three scalars, one of which changes; and the buffer pool.
#include <bit>

#include "bench.hpp"

namespace bench {
namespace {

constexpr const char* kSource = R"(
kernel void work(global const float* a, global const float* b, global uint* out, float scale,
                 int count, uint step) {
  if (get_global_id(0) == 0) out[0] = step;
})";
constexpr std::size_t kItems = 1024;
constexpr float kScale = 2;
constexpr std::uint32_t kTypes[] = {CLF_ARG_OBJECT, CLF_ARG_OBJECT, CLF_ARG_OBJECT,
                                    CLF_ARG_FLOAT,  CLF_ARG_INT,    CLF_ARG_UINT};

/// Each contender has a kernel of its own, since clframe remembers the arguments of its.
class Launches {
 public:
  explicit Launches(const Device& device)
      : device_(device),
        ours_(device.kernel(kSource, "work")),
        theirs_(device.kernel(kSource, "work")),
        a_(device.buffer(4 * kItems)),
        b_(device.buffer(4 * kItems)),
        out_(device.buffer(4 * kItems)) {}

  void through_clframe() {
    call_.values[5] = ++step_;
    check(clf_kernel_launch(frame, &call_.launch));
  }

  void plainly() {
    const auto set = PLAIN(clSetKernelArg);
    const cl_int count = kItems;
    ++step_;
    check_plain(set(plain_, 0, sizeof(cl_mem), &a_.native));
    check_plain(set(plain_, 1, sizeof(cl_mem), &b_.native));
    check_plain(set(plain_, 2, sizeof(cl_mem), &out_.native));
    check_plain(set(plain_, 3, sizeof kScale, &kScale));
    check_plain(set(plain_, 4, sizeof count, &count));
    check_plain(set(plain_, 5, sizeof step_, &step_));
    check_plain(PLAIN(clEnqueueNDRangeKernel)(device_.queue.native, plain_, 1, nullptr, &kItems,
                                              nullptr, 0, nullptr, nullptr));
  }

  void verify() const { require(device_.first_word(out_.id) == step_, "the last launch's step"); }

 private:
  const Device& device_;
  Kernel ours_, theirs_;
  cl_kernel plain_ = reinterpret_cast<cl_kernel>(get(clf_kernel_native_handle, theirs_.id));
  Buffer a_, b_, out_;
  std::uint32_t step_ = 0;
  struct {
    clf_launch launch;
    std::uint64_t values[6];
  } call_{{ours_.id, device_.queue.id, 1, 6, kTypes, {kItems}},
          {a_.id, b_.id, out_.id, std::bit_cast<std::uint32_t>(kScale), kItems}};
};

}  // namespace

void idle_launch(const Device& device) {
  Launches launches(device);
  compare(
      "launch", {101, 100'000},
      {{"clframe", [&] { launches.through_clframe(); }}, {"plain", [&] { launches.plainly(); }}});
}

void device_launch(const Device& device) {
  Launches launches(device);
  const std::vector<Contender> contenders{
      {"clframe",
       [&] {
         launches.through_clframe();
         check(clf_command_queue_finish(frame, device.queue.id));
       }},
      {"plain",
       [&] {
         launches.plainly();
         check_plain(PLAIN(clFinish)(device.queue.native));
       }},
  };
  for (const Contender& contender : contenders) {
    for (int i = 0; i < 1000; ++i) contender.work();
    launches.verify();
  }
  compare("gpu_launch", {201, 200}, contenders);
  launches.verify();
}

void pool(const Device& device) {
  constexpr std::uint64_t kSize = 16 * kMiB;
  const clf_buffer_pool pool = get(clf_context_create_buffer_pool, device.context.id, 0);
  std::uint32_t word = 0;
  bool verifies = true;
  // Drivers allocate at the first use, so each buffer is written to.
  const auto pooled = [&] {
    const clf_buffer buffer = get(clf_buffer_pool_take, pool, kSize);
    check(clf_command_queue_fill_buffer(frame, device.queue.id, buffer, &++word, sizeof word, 0,
                                        sizeof word, nullptr, 0));
    check(clf_command_queue_finish(frame, device.queue.id));
    if (verifies) require(device.first_word(buffer) == word, "a pooled buffer");
    clf_object_close(buffer);
  };
  const auto fresh = [&] {
    cl_int status = 0;
    cl_mem buffer = PLAIN(clCreateBuffer)(device.context.native, 0, kSize, nullptr, &status);
    check_plain(status);
    check_plain(PLAIN(clEnqueueFillBuffer)(device.queue.native, buffer, &++word, sizeof word, 0,
                                           sizeof word, 0, nullptr, nullptr));
    check_plain(PLAIN(clFinish)(device.queue.native));
    check_plain(PLAIN(clReleaseMemObject)(buffer));
  };
  for (int i = 0; i < 20; ++i) {
    pooled();
    fresh();
  }
  verifies = false;
  compare("pooled_16MiB", {51, 50}, {{"clframe", pooled}, {"plain", fresh}});
  clf_object_close(pool);
}

}  // namespace bench
