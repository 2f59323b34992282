#include "queue/trace.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "base/process.hpp"
#include "driver/info.hpp"
#include "os/os.hpp"
#include "queue/watcher.hpp"

namespace clframe::trace {
namespace {

constexpr int kHost = 1;
constexpr int kDevices = 2;

/// A command's times on its device's clock, and how far that clock was behind the trace's.
struct Command {
  std::string name;
  std::int64_t start;
  std::int64_t end;
  std::int64_t lag;
};

/// A row of the trace. Its slices may not overlap.
struct Row {
  std::size_t number;
  std::int64_t end_on_device;
  std::int64_t end_in_trace;
};

/// A queue, which has as many rows as it has run commands at once.
struct Queue {
  std::string name;
  std::int64_t lag = 0;
  /// Commands are not always seen to end in their order, so they wait here to be sorted.
  std::vector<Command> unwritten;
  std::vector<Row> rows;
};

struct File {
  std::mutex mutex;
  std::FILE* stream = nullptr;
  std::string pending;
  /// By the handles of the queue and its device.
  std::map<std::pair<const void*, const void*>, Queue> queues;
  std::size_t rows = 0;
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

/// Writes the queue's earliest commands, each in the first row that is free when it starts.
void write_commands(File& file, Queue& queue, std::size_t count) {
  std::ranges::stable_sort(queue.unwritten, {}, &Command::start);
  for (const Command& command : std::span(queue.unwritten).first(count)) {
    auto row = std::ranges::find_if(
        queue.rows, [&](const Row& each) { return each.end_on_device <= command.start; });
    if (row == queue.rows.end()) {
      row = queue.rows.insert(row, {++file.rows, 0, 0});
      const std::string more = queue.rows.size() > 1 ? text_of(" (", queue.rows.size(), ")") : "";
      file.add(label("thread_name", kDevices, row->number, queue.name + more));
    }
    // The lag drifts, which could move a slice over the one before it.
    const std::int64_t start = std::max(command.start + command.lag, row->end_in_trace + 1);
    row->end_on_device = command.end;
    row->end_in_trace = start + (command.end - command.start);
    file.add(slice(command.name, kDevices, row->number, start, row->end_in_trace, 0));
  }
  queue.unwritten.erase(queue.unwritten.begin(),
                        queue.unwritten.begin() + static_cast<std::ptrdiff_t>(count));
}

void record_times(const Object& event, const std::string& name, std::int64_t before,
                  std::int64_t after) {
  const auto time = [&](cl_uint query) {
    return static_cast<std::int64_t>(info<cl_ulong, Fn::clGetEventProfilingInfo>(event, query));
  };
  const std::int64_t queued = time(CL_PROFILING_COMMAND_QUEUED);
  const std::int64_t start = time(CL_PROFILING_COMMAND_START);
  const std::int64_t end = std::max(start, time(CL_PROFILING_COMMAND_END));
  auto* handle = info<cl_command_queue, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_QUEUE);
  auto* device =
      info<cl_device_id, Fn::clGetCommandQueueInfo>(*event.platform, handle, CL_QUEUE_DEVICE);
  auto& file = immortal<File>();
  const std::lock_guard lock(file.mutex);
  Queue& queue = file.queues[{handle, device}];
  if (queue.name.empty()) {
    queue.name = text_of("queue ", file.queues.size(), ": ",
                         info_text<Fn::clGetDeviceInfo>(*event.platform, device, CL_DEVICE_NAME));
    queue.lag = before - queued;
  }
  // The command was queued during its call. The lag moves no more than that demands.
  queue.lag = std::clamp(queue.lag, before - queued, after - queued);
  queue.unwritten.push_back({name, start, end, queue.lag});
  constexpr std::size_t kMostUnwritten = 4096;
  if (queue.unwritten.size() == kMostUnwritten) write_commands(file, queue, kMostUnwritten / 2);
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
  for (auto& [handles, queue] : file.queues) write_commands(file, queue, queue.unwritten.size());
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
