// Blocking transfers of 256 MiB of an image, and of a rectangle of a buffer.
#include <algorithm>
#include <numeric>

#include "bench.hpp"

namespace bench {
namespace {

constexpr std::size_t kSide = 8192;
constexpr std::size_t kRow = 4 * kSide;
constexpr std::uint64_t kSize = kRow * kSide;
constexpr std::size_t kOrigin[] = {0, 0, 0};

using Words = std::vector<std::uint32_t>;

/// What each contender sends up must come down through the other.
void measure(const std::string& work, Words& host, const std::vector<Contender>& up,
             const std::vector<Contender>& down) {
  for (std::uint32_t i = 0; i < 2; ++i) {
    std::iota(host.begin(), host.end(), i);
    up[i].work();
    std::ranges::fill(host, 0U);
    down[1 - i].work();
    for (std::uint32_t at = 0; at < host.size(); ++at) require(host[at] == at + i, "a box");
  }
  compare(work + "_upload", {7, 1, kSize}, up);
  compare(work + "_download", {7, 1, kSize}, down);
}

/// A blocking write may return before the bytes have arrived.
template <class Write>
Contender finished(const Device& device, const char* name, Write write) {
  return {name, [&device, write] {
            write();
            check_plain(PLAIN(clFinish)(device.queue.native));
          }};
}

void measure_image(const Device& device, Words& host) {
  const clf_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
  const clf_image_desc desc{CL_MEM_OBJECT_IMAGE2D, kSide, kSide};
  const Buffer image(get(clf_context_create_image, device.context.id, &format, &desc, 0),
                     clf_mem_object_native_handle);
  const auto ours = [&](auto transfer) {
    return [&, transfer] {
      check(transfer(frame, device.queue.id, image.id, host.data(), kSize, nullptr, 0, nullptr, 0,
                     0, 0, nullptr, 0));
    };
  };
  const auto plain = [&](auto transfer) {
    return [&, transfer] {
      constexpr std::size_t kRegion[] = {kSide, kSide, 1};
      check_plain(transfer(device.queue.native, image.native, CL_TRUE, kOrigin, kRegion, 0, 0,
                           host.data(), 0, nullptr, nullptr));
    };
  };
  measure("image", host,
          {finished(device, "clframe", ours(clf_command_queue_write_image)),
           finished(device, "plain", plain(PLAIN(clEnqueueWriteImage)))},
          {{"clframe", ours(clf_command_queue_read_image)},
           {"plain", plain(PLAIN(clEnqueueReadImage))}});
}

/// The rows of the buffer are a quarter longer than those of the rectangle.
void measure_rectangle(const Device& device, Words& host) {
  static constexpr std::size_t kPitch = kRow + (kRow / 4);
  static constexpr std::size_t kRegion[] = {kRow, kSide, 1};
  const Buffer buffer = device.buffer(kPitch * kSide);
  const auto ours = [&](auto transfer) {
    return [&, transfer] {
      check(transfer(frame, device.queue.id, buffer.id, host.data(), kSize, kRegion, 3, nullptr, 0,
                     nullptr, 0, kPitch, 0, 0, 0, nullptr, 0));
    };
  };
  const auto plain = [&](auto transfer) {
    return [&, transfer] {
      check_plain(transfer(device.queue.native, buffer.native, CL_TRUE, kOrigin, kOrigin, kRegion,
                           kPitch, 0, 0, 0, host.data(), 0, nullptr, nullptr));
    };
  };
  measure("rectangle", host,
          {finished(device, "clframe", ours(clf_command_queue_write_buffer_rect)),
           finished(device, "plain", plain(PLAIN(clEnqueueWriteBufferRect)))},
          {{"clframe", ours(clf_command_queue_read_buffer_rect)},
           {"plain", plain(PLAIN(clEnqueueReadBufferRect))}});
}

}  // namespace

void box_transfers(const Device& device) {
  Words host(kSize / 4);
  if (get<clf_bool>(clf_device_image_support, device.device.id) != 0) measure_image(device, host);
  measure_rectangle(device, host);
}

}  // namespace bench
