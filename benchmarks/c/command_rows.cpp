// Small transfers, commands within the device, new buffers, mappings and queries.
#include <array>
#include <atomic>
#include <numeric>

#include "table.hpp"

namespace bench {
namespace {

constexpr std::uint64_t kSize = 4 * kKiB;
using Words = std::array<std::uint32_t, kSize / 4>;

/// A step that writes moves a new number as the last word, so that a stale result is noticed.
struct Commands {
  explicit Commands(const Device& device)
      : device(device),
        queue(device.queue),
        source(device.buffer(kSize)),
        target(device.buffer(kSize)),
        done(get(clf_command_queue_marker_async, queue.id, nullptr, 0), clf_event_native_handle) {
    std::iota(original.begin(), original.end(), 1U);
    check(clf_command_queue_write_buffer(frame, queue.id, source.id, original.data(), kSize, 0,
                                         CLF_WHOLE, nullptr, 0));
    check(clf_event_wait(frame, done.id));
  }

  /// Host memory for a read, which lacks the last word of `source`.
  void* stale() {
    host.back() = 0;
    return host.data();
  }
  void require_read() const { require(host.back() == original.back(), "a read"); }
  /// Host memory for a write, with a new last word.
  void* fresh() {
    host.back() = ++step;
    return host.data();
  }
  [[nodiscard]] Words contents(clf_buffer buffer) const {
    Words words{};
    check(clf_command_queue_read_buffer(frame, queue.id, buffer, words.data(), kSize, 0, CLF_WHOLE,
                                        nullptr, 0));
    return words;
  }
  void require_written() const { require(contents(target.id).back() == step, "a written buffer"); }
  void require_copied() {
    require(contents(target.id) == original, "a copy");
    fill();
  }

  void fill() {
    check(clf_command_queue_fill_buffer(frame, queue.id, target.id, &++step, sizeof step, 0, kSize,
                                        nullptr, 0));
  }
  clf_event start_read() {
    return get(clf_command_queue_read_buffer_async, queue.id, source.id, stale(), kSize, 0, 0,
               kSize, nullptr, 0);
  }
  void read_and_wait() {
    const clf_event event = start_read();
    check(clf_event_wait(frame, event));
    clf_object_close(event);
    require_read();
  }
  cl_event start_read_plainly() {
    cl_event event = nullptr;
    check_plain(PLAIN(clEnqueueReadBuffer)(queue.native, source.native, CL_FALSE, 0, kSize, stale(),
                                           0, nullptr, &event));
    return event;
  }
  [[nodiscard]] cl_mem create_plainly(cl_mem_flags flags, void* data) const {
    cl_int status = 0;
    cl_mem made = PLAIN(clCreateBuffer)(device.context.native, flags, kSize, data, &status);
    check_plain(status);
    return made;
  }

  const Device& device;
  const Owned<cl_command_queue>& queue;
  Buffer source, target;
  Owned<cl_event> done;
  Words original{}, host{};
  std::uint32_t step = 0;
  std::atomic<bool> was_called{false};
};

void await_read(Commands& c) {
  constexpr clf_token kToken = 1;
  constexpr std::uint64_t kPatience = 10'000;
  const clf_event event = c.start_read();
  check(clf_event_set_callback(frame, event, kToken, CL_COMPLETE));
  const std::uint64_t cursor = frame->cursor;
  require(get<clf_list>(clf_notifications_take, kPatience).count == 1, "a notification");
  clf_frame_rewind(frame, cursor);
  clf_object_close(event);
  c.require_read();
}

void await_read_plainly(Commands& c) {
  const auto note = [](cl_event /*event*/, cl_int /*status*/, void* commands) {
    static_cast<Commands*>(commands)->was_called = true;
    static_cast<Commands*>(commands)->was_called.notify_one();
  };
  c.was_called = false;
  cl_event event = c.start_read_plainly();
  check_plain(PLAIN(clSetEventCallback)(event, CL_COMPLETE, note, &c));
  check_plain(PLAIN(clFlush)(c.queue.native));
  c.was_called.wait(false);
  check_plain(PLAIN(clReleaseEvent)(event));
  c.require_read();
}

void map_and_unmap(Commands& c) {
  const clf_mapping mapping =
      get(clf_command_queue_map_buffer, c.queue.id, c.target.id, 0, 0, kSize, nullptr, 0);
  static_cast<Words*>(get<clf_view>(clf_object_view, mapping).data)->back() = ++c.step;
  clf_object_close(mapping);
}

void map_and_unmap_plainly(Commands& c) {
  cl_int status = 0;
  void* data =
      PLAIN(clEnqueueMapBuffer)(c.queue.native, c.target.native, CL_TRUE,
                                CL_MAP_READ | CL_MAP_WRITE, 0, kSize, 0, nullptr, nullptr, &status);
  check_plain(status);
  static_cast<Words*>(data)->back() = ++c.step;
  check_plain(
      PLAIN(clEnqueueUnmapMemObject)(c.queue.native, c.target.native, data, 0, nullptr, nullptr));
}

}  // namespace

Rows command_rows(const Device& device) {
  const auto all = std::make_shared<Commands>(device);
  Commands& c = *all;
  Rows rows;
  const auto add = [&](const char* work, auto ours, auto plain,
                       void (*verify)(Commands&) = nullptr) {
    rows.push_back({work, {through_clframe(device, ours), plainly(device, plain)}, [all, verify] {
                      if (verify != nullptr) verify(*all);
                    }});
  };
  const auto was_written = [](Commands& each) { each.require_written(); };

  add(
      "read 4 KiB",
      [&c] {
        check(clf_command_queue_read_buffer(frame, c.queue.id, c.source.id, c.stale(), kSize, 0,
                                            kSize, nullptr, 0));
        c.require_read();
      },
      [&c] {
        check_plain(PLAIN(clEnqueueReadBuffer)(c.queue.native, c.source.native, CL_TRUE, 0, kSize,
                                               c.stale(), 0, nullptr, nullptr));
        c.require_read();
      });
  add(
      "write 4 KiB",
      [&c] {
        check(clf_command_queue_write_buffer(frame, c.queue.id, c.target.id, c.fresh(), kSize, 0,
                                             kSize, nullptr, 0));
      },
      [&c] {
        check_plain(PLAIN(clEnqueueWriteBuffer)(c.queue.native, c.target.native, CL_TRUE, 0, kSize,
                                                c.fresh(), 0, nullptr, nullptr));
      },
      was_written);
  add(
      "async read, waited for", [&c] { c.read_and_wait(); },
      [&c] {
        cl_event event = c.start_read_plainly();
        check_plain(PLAIN(clWaitForEvents)(1, &event));
        check_plain(PLAIN(clReleaseEvent)(event));
        c.require_read();
      });
  add("async read, awaited", [&c] { await_read(c); }, [&c] { await_read_plainly(c); });
  rows.back().contenders.push_back(through_clframe(device, [&c] { c.read_and_wait(); }, "wait"));
  add(
      "copy",
      [&c] {
        check(clf_command_queue_copy_buffer(frame, c.queue.id, c.source.id, c.target.id, 0, 0,
                                            kSize, nullptr, 0));
      },
      [&c] {
        check_plain(PLAIN(clEnqueueCopyBuffer)(c.queue.native, c.source.native, c.target.native, 0,
                                               0, kSize, 0, nullptr, nullptr));
      },
      [](Commands& each) { each.require_copied(); });
  add(
      "fill", [&c] { c.fill(); },
      [&c] {
        check_plain(PLAIN(clEnqueueFillBuffer)(c.queue.native, c.target.native, &++c.step,
                                               sizeof c.step, 0, kSize, 0, nullptr, nullptr));
      },
      was_written);
  add(
      "create and release",
      [&c] { clf_object_close(get(clf_context_create_buffer, c.device.context.id, kSize, 0)); },
      [&c] { check_plain(PLAIN(clReleaseMemObject)(c.create_plainly(0, nullptr))); });
  const auto buffer_from = [&c] {
    return get(clf_context_buffer_from, c.device.context.id, c.original.data(), kSize, 0,
               CLF_WHOLE);
  };
  add(
      "buffer from an array", [buffer_from] { clf_object_close(buffer_from()); },
      [&c] {
        check_plain(
            PLAIN(clReleaseMemObject)(c.create_plainly(CL_MEM_COPY_HOST_PTR, c.original.data())));
      });
  rows.back().verify = [all, buffer_from] {
    const Buffer made(buffer_from(), clf_mem_object_native_handle);
    require(all->contents(made.id) == all->original, "a buffer from an array");
  };
  add("map and unmap", [&c] { map_and_unmap(c); }, [&c] { map_and_unmap_plainly(c); }, was_written);
  add(
      "size", [&c] { require(get(clf_mem_object_size, c.source.id) == kSize, "a size"); },
      [&c] {
        std::size_t size = 0;
        check_plain(
            PLAIN(clGetMemObjectInfo)(c.source.native, CL_MEM_SIZE, sizeof size, &size, nullptr));
        require(size == kSize, "a size");
      });
  add(
      "event status",
      [&c] {
        require(get<cl_int>(clf_event_command_execution_status, c.done.id) == CL_COMPLETE,
                "a status");
      },
      [&c] {
        cl_int status = CL_QUEUED;
        check_plain(PLAIN(clGetEventInfo)(c.done.native, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                          sizeof status, &status, nullptr));
        require(status == CL_COMPLETE, "a status");
      });
  add(
      "marker",
      [&c] { clf_object_close(get(clf_command_queue_marker_async, c.queue.id, nullptr, 0)); },
      [&c] {
        cl_event event = nullptr;
        check_plain(PLAIN(clEnqueueMarkerWithWaitList)(c.queue.native, 0, nullptr, &event));
        check_plain(PLAIN(clReleaseEvent)(event));
      });
  return rows;
}

}  // namespace bench
