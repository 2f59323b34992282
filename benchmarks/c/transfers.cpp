// Blocking transfers between a buffer and ordinary or pinned host memory.
#include <algorithm>
#include <cstdio>
#include <memory>

#include "bench.hpp"

namespace bench {
namespace {

constexpr std::uint32_t kStride = 2654435761U;
constexpr const char* kSource = R"(
#define WORD ((uint)get_global_id(0) * 2654435761u + salt)
kernel void paint(global uint* data, uint salt) { data[get_global_id(0)] = WORD; }
kernel void inspect(global const uint* data, global uint* wrong, uint salt) {
  if (data[get_global_id(0)] != WORD) *wrong = 1;
})";
constexpr std::uint64_t kLarge = 256 * kMiB;

std::string label(std::uint64_t size) {
  if (size >= kGiB) return std::to_string(size / kGiB) + "GiB";
  return size >= kMiB ? std::to_string(size / kMiB) + "MiB" : std::to_string(size / kKiB) + "KiB";
}

class Transfers {
 public:
  explicit Transfers(const Device& device)
      : device_(device),
        paint_(device.kernel(kSource, "paint")),
        inspect_(device.kernel(kSource, "inspect")) {}

  /// clframe moves the memory at `ours`, and the plain calls that at `theirs`.
  void measure(const std::string& up_name, const std::string& down_name, std::uint64_t size,
               int rounds, void* ours, void* theirs) {
    const Buffer buffer = device_.buffer(size);
    const Owned<cl_command_queue>& queue = device_.queue;
    const std::vector<Contender> up{
        {"clframe",
         [&] {
           check(clf_command_queue_write_buffer(frame, queue.id, buffer.id, ours, size, 0,
                                                CLF_WHOLE, nullptr, 0));
           check(clf_command_queue_finish(frame, queue.id));
         }},
        {"plain",
         [&] {
           check_plain(PLAIN(clEnqueueWriteBuffer)(queue.native, buffer.native, CL_TRUE, 0, size,
                                                   theirs, 0, nullptr, nullptr));
           // A blocking write may return before the bytes have arrived.
           check_plain(PLAIN(clFinish)(queue.native));
         }},
    };
    const std::vector<Contender> down{
        {"clframe",
         [&] {
           check(clf_command_queue_read_buffer(frame, queue.id, buffer.id, ours, size, 0, CLF_WHOLE,
                                               nullptr, 0));
         }},
        {"plain",
         [&] {
           check_plain(PLAIN(clEnqueueReadBuffer)(queue.native, buffer.native, CL_TRUE, 0, size,
                                                  theirs, 0, nullptr, nullptr));
         }},
    };
    verify(buffer, size, up[0], down[0], ours);
    verify(buffer, size, up[1], down[1], theirs);
    const int repeats = static_cast<int>(std::clamp<std::uint64_t>(16 * kMiB / size, 1, 64));
    compare(up_name, {rounds, repeats, size}, up);
    compare(down_name, {rounds, repeats, size}, down);
  }

  /// The same, with commands that return an event, which is then waited for.
  void measure_async(std::uint64_t size, int rounds, void* host) {
    const Buffer buffer = device_.buffer(size);
    const Owned<cl_command_queue>& queue = device_.queue;
    const auto ours = [&](auto start) {
      return Contender{"clframe", [&, start] {
                         clf_event event = 0;
                         check(start(frame, queue.id, buffer.id, host, size, 0, 0, CLF_WHOLE,
                                     nullptr, 0, &event));
                         check(clf_event_wait(frame, event));
                         clf_object_close(event);
                       }};
    };
    const auto theirs = [&](auto start) {
      return Contender{"plain", [&, start] {
                         cl_event event = nullptr;
                         check_plain(start(queue.native, buffer.native, CL_FALSE, 0, size, host, 0,
                                           nullptr, &event));
                         check_plain(PLAIN(clWaitForEvents)(1, &event));
                         check_plain(PLAIN(clReleaseEvent)(event));
                       }};
    };
    const std::vector up{ours(clf_command_queue_write_buffer_async),
                         theirs(PLAIN(clEnqueueWriteBuffer))};
    const std::vector down{ours(clf_command_queue_read_buffer_async),
                           theirs(PLAIN(clEnqueueReadBuffer))};
    for (std::size_t i = 0; i < up.size(); ++i) verify(buffer, size, up[i], down[i], host);
    compare("async_upload_" + label(size), {rounds, 1, size}, up);
    compare("async_download_" + label(size), {rounds, 1, size}, down);
  }

  void measure_ordinary(std::uint64_t size, int rounds, void* host) {
    measure("upload_" + label(size), "download_" + label(size), size, rounds, host, host);
  }

 private:
  /// Every word goes down and comes back up. That also warms both directions up.
  void verify(const Buffer& buffer, std::uint64_t size, const Contender& up, const Contender& down,
              const void* host) {
    const std::uint64_t count = size / sizeof(std::uint32_t);
    const std::uint32_t salt = salt_ += 2;
    device_.run(paint_, count, {buffer.id}, salt);
    down.work();
    std::uint32_t differences = 0;
    for (std::uint64_t i = 0; i < count; ++i) {
      differences |= static_cast<const std::uint32_t*>(host)[i] ^
                     (static_cast<std::uint32_t>(i) * kStride + salt);
    }
    require(differences == 0, "a download");

    const Buffer wrong = device_.buffer(sizeof(std::uint32_t));
    device_.run(paint_, 1, {wrong.id}, 0);
    device_.run(paint_, count, {buffer.id}, salt + 1);
    up.work();
    device_.run(inspect_, count, {buffer.id, wrong.id}, salt);
    require(device_.first_word(wrong.id) == 0, "an upload");
  }

  const Device& device_;
  Kernel paint_, inspect_;
  std::uint32_t salt_ = 0;
};

}  // namespace

void large_transfers(const Device& device) {
  const auto host = std::make_unique_for_overwrite<std::byte[]>(kLarge);
  Transfers transfers(device);
  transfers.measure_ordinary(kLarge, 15, host.get());
  for (const std::uint64_t size : {kLarge / 16, kLarge / 4, kLarge})
    transfers.measure_async(size, 15, host.get());
}

void transfers_of_every_size(const Device& device) {
  const std::uint64_t largest =
      std::min(4 * kGiB, get(clf_device_max_mem_alloc_size, device.device.id));
  if (largest < 4 * kGiB) {
    std::fprintf(stderr, "this device's largest buffer has %s\n", label(largest).c_str());
  }
  const auto host = std::make_unique_for_overwrite<std::byte[]>(largest);
  Transfers transfers(device);
  for (std::uint64_t size = 4 * kKiB; size <= largest; size *= 2) {
    const int rounds = static_cast<int>(std::clamp<std::uint64_t>(2 * kGiB / size, 3, 21)) | 1;
    transfers.measure_ordinary(size, rounds, host.get());
  }
}

void pinned_transfers(const Device& device) {
  const clf_host_memory ours = get(clf_host_memory_allocate_pinned, device.context.id, kLarge);
  cl_int status = 0;
  cl_mem backing =
      PLAIN(clCreateBuffer)(device.context.native, CL_MEM_ALLOC_HOST_PTR, kLarge, nullptr, &status);
  check_plain(status);
  void* const theirs =
      PLAIN(clEnqueueMapBuffer)(device.queue.native, backing, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                0, kLarge, 0, nullptr, nullptr, &status);
  check_plain(status);

  Transfers(device).measure("pinned_upload", "pinned_download", kLarge, 31,
                            get<clf_view>(clf_object_view, ours).data, theirs);

  check_plain(
      PLAIN(clEnqueueUnmapMemObject)(device.queue.native, backing, theirs, 0, nullptr, nullptr));
  check_plain(PLAIN(clFinish)(device.queue.native));
  check_plain(PLAIN(clReleaseMemObject)(backing));
  clf_object_close(ours);
}

}  // namespace bench
