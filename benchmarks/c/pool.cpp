// The buffer pool, beside making and releasing a buffer.
#include "bench.hpp"

namespace bench {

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
