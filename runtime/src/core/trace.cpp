#include "core/trace.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>

#include "core/process.hpp"
#include "driver/info.hpp"
#include "events/watcher.hpp"
#include "os/os.hpp"

namespace clframe::trace {
namespace {

constexpr int kHost = 1;
constexpr int kDevices = 2;

/// A queue's row, and how far its device's clock is behind ours.
struct Track {
  std::size_t number;
  std::int64_t lag;
};

struct File {
  std::mutex mutex;
  std::FILE* stream = nullptr;
  std::string pending;
  std::map<const void*, Track> tracks;
  std::chrono::steady_clock::time_point origin = std::chrono::steady_clock::now();

  // The stream is unbuffered, so that a forked child has nothing of ours to flush.
  void flush() {
    static_cast<void>(std::fwrite(pending.data(), 1, pending.size(), stream));
    pending.clear();
  }
  void add(const std::string& entry) {
    constexpr std::size_t kBatch = std::size_t{64} << 10;
    if (stream == nullptr) return;
    pending += ",\n" + entry;
    if (pending.size() > kBatch) flush();
  }
};

std::string microseconds(std::int64_t nanoseconds) {
  const std::int64_t time = std::max<std::int64_t>(nanoseconds, 0);
  return text_of(time / 1000, ".", std::to_string(1000 + (time % 1000)).substr(1));
}

std::string label(const char* what, int process, std::size_t thread, std::string_view name) {
  return text_of(R"({"ph":"M","name":")", what, R"(","pid":)", process, R"(,"tid":)", thread,
                 R"(,"args":{"name":)", json_string(name), "}}");
}

std::string slice(std::string_view name, int process, std::size_t thread, std::int64_t start,
                  std::int64_t end, std::int32_t status) {
  return text_of(
      R"({"ph":"X","cat":")", process == kHost ? "host" : "device", R"(","name":)",
      json_string(name), R"(,"pid":)", process, R"(,"tid":)", thread, R"(,"ts":)",
      microseconds(start), R"(,"dur":)", microseconds(end - start),
      status == 0 ? "" : text_of(R"(,"args":{"status":)", json_string(error_name(status)), "}"),
      "}");
}

void record_times(const Object& event, const std::string& name, std::int64_t before,
                  std::int64_t after) {
  const auto time = [&](cl_uint query) {
    return static_cast<std::int64_t>(info<cl_ulong, Fn::clGetEventProfilingInfo>(event, query));
  };
  const std::int64_t queued = time(CL_PROFILING_COMMAND_QUEUED);
  const std::int64_t start = time(CL_PROFILING_COMMAND_START);
  const std::int64_t end = time(CL_PROFILING_COMMAND_END);
  auto* queue = info<cl_command_queue, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_QUEUE);
  auto& file = immortal<File>();
  const std::lock_guard lock(file.mutex);
  const auto [entry, is_new] =
      file.tracks.try_emplace(queue, Track{file.tracks.size() + 1, before - queued});
  Track& track = entry->second;
  if (is_new) {
    auto* device =
        info<cl_device_id, Fn::clGetCommandQueueInfo>(*event.platform, queue, CL_QUEUE_DEVICE);
    const std::string device_name =
        info_text<Fn::clGetDeviceInfo>(*event.platform, device, CL_DEVICE_NAME);
    file.add(label("thread_name", kDevices, track.number,
                   text_of("queue ", track.number, ": ", device_name)));
  }
  // The command was queued during its call. Moving the lag no more than that demands keeps the
  // commands of a queue from overlapping.
  track.lag = std::clamp(track.lag, before - queued, after - queued);
  file.add(slice(name, kDevices, track.number, start + track.lag, end + track.lag, 0));
}

}  // namespace

bool open(const std::string& path) {
  if (path.empty()) return false;
  std::string name = path;
  if (const std::size_t at = name.find("%p"); at != std::string::npos) {
    name = text_of(path.substr(0, at), os::process_id(), path.substr(at + 2));
  }
  auto& file = immortal<File>();
  file.stream = std::fopen(name.c_str(), "wb");
  if (file.stream == nullptr) {
    std::perror(text_of("clframe: CLFRAME_TRACE: can't write ", name).c_str());
    return false;
  }
  static_cast<void>(std::setvbuf(file.stream, nullptr, _IONBF, 0));
  file.pending = text_of("[\n", label("process_name", kHost, 0, "host"));
  file.add(label("process_name", kDevices, 0, "devices"));
  return true;
}

void close() {
  if (!process::is(process::kTracing)) return;
  auto& file = immortal<File>();
  const std::lock_guard lock(file.mutex);
  file.pending += "\n]\n";
  file.flush();
  static_cast<void>(std::fclose(file.stream));
  file.stream = nullptr;
}

std::int64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - immortal<File>().origin)
      .count();
}

void host_call(const char* name, std::int64_t start, std::int32_t status) noexcept {
  static std::atomic<std::size_t> threads{0};
  thread_local const std::size_t thread = ++threads;
  attempt([&] {
    const std::string entry = slice(name, kHost, thread, start, now(), status);
    auto& file = immortal<File>();
    const std::lock_guard lock(file.mutex);
    file.add(entry);
  });
}

void command(const Ref& event, std::string_view name, std::int64_t start) {
  watcher::on_end(
      event, [name = std::string(name), start, after = now()](const Object& ended, cl_int status) {
        if (status == CL_COMPLETE) record_times(ended, name, start, after);
      });
}

}  // namespace clframe::trace
