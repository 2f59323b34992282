// A launch with three buffers and three scalars, one of which changes, in several forms.
#include <bit>

#include "table.hpp"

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

struct Buffers {
  explicit Buffers(const Device& device)
      : a(device.buffer(4 * kItems)),
        b(device.buffer(4 * kItems)),
        out(device.buffer(4 * kItems)) {}

  Buffer a, b, out;
};

/// Each contender has a kernel of its own, since clframe remembers the arguments of its.
struct Launches {
  explicit Launches(const Device& device)
      : device(device),
        other_queue(get(clf_context_create_command_queue, device.context.id, device.device.id, 0),
                    clf_command_queue_native_handle),
        ours(device.kernel(kSource, "work")),
        theirs(device.kernel(kSource, "work")),
        sets{Buffers(device), Buffers(device)},
        done(get(clf_command_queue_marker_async, device.queue.id, nullptr, 0),
             clf_event_native_handle) {
    check(clf_event_wait(frame, done.id));
  }

  Launches(const Launches&) = delete;
  ~Launches() {
    for (const clf_device_array each : arrays) clf_object_close(each);
  }

  /// The record of the next launch.
  clf_launch* next(clf_id a, clf_id b, clf_id out, clf_command_queue queue,
                   std::uint32_t shape = 1) {
    call.launch.queue = queue;
    call.launch.shape = shape;
    call.values[0] = a;
    call.values[1] = b;
    call.values[2] = out;
    call.values[5] = ++step;
    return &call.launch;
  }
  clf_launch* next(const Buffers& set, clf_command_queue queue, std::uint32_t shape = 1) {
    return next(set.a.id, set.b.id, set.out.id, queue, shape);
  }
  clf_launch* next() { return next(sets[0], device.queue.id); }

  void launch_plainly(const Buffers& set, cl_command_queue queue, const cl_event* awaited = nullptr,
                      cl_event* event = nullptr) {
    set_plainly(plain, set.a.native, set.b.native, set.out.native, kScale, cl_int{kItems}, ++step);
    check_plain(PLAIN(clEnqueueNDRangeKernel)(queue, plain, 1, nullptr, &kItems, nullptr,
                                              awaited != nullptr ? 1 : 0, awaited, event));
  }
  void launch_plainly(const cl_event* awaited = nullptr, cl_event* event = nullptr) {
    launch_plainly(sets[0], device.queue.native, awaited, event);
  }

  [[nodiscard]] const Buffers& set_in_turn() const { return sets[step % 2]; }
  [[nodiscard]] const Owned<cl_command_queue>& queue_in_turn() const {
    return step % 2 == 0 ? device.queue : other_queue;
  }
  void verify(const Buffers& last) const {
    require(is_idle(device) || device.first_word(last.out.id) == step, "the last launch's step");
  }

  const Device& device;
  Owned<cl_command_queue> other_queue;
  Kernel ours, theirs;
  cl_kernel plain = theirs.lend();
  Buffers sets[2];
  std::vector<clf_device_array> arrays;
  Owned<cl_event> done;
  std::uint32_t step = 0;
  struct {
    clf_launch launch;
    std::uint64_t values[6];
  } call{{ours.id, 0, 1, 6, kTypes, {kItems}, {}, {}, &done.id, 1},
         {0, 0, 0, std::bit_cast<std::uint32_t>(kScale), kItems}};
};

void launch(const clf_launch* record) { check(clf_kernel_launch(frame, record)); }

/// The launches of the two queues write to buffers of their own, as they may run at the same time.
Row on_two_queues(const Device& device, const std::shared_ptr<Launches>& all) {
  Launches& l = *all;
  const auto and_finish_other = [&l](Loop loop) {
    loop.run = [&l, run = loop.run](int count) {
      run(count);
      check(clf_command_queue_finish(frame, l.other_queue.id));
    };
    return loop;
  };
  const auto ours = [&l] { launch(l.next(l.set_in_turn(), l.queue_in_turn().id)); };
  const auto plain = [&l] { l.launch_plainly(l.set_in_turn(), l.queue_in_turn().native); };
  return {
      "launch on two queues",
      {and_finish_other(through_clframe(device, ours)), and_finish_other(plainly(device, plain))},
      [all] { all->verify(all->sets[(all->step + 1) % 2]); }};
}

/// The same launch, with typed arrays over the buffers.
Row with_arrays(const Device& device, const std::shared_ptr<Launches>& all) {
  Launches& l = *all;
  const auto array = [&](const Buffer& buffer, clf_element_type type) {
    return l.arrays.emplace_back(
        get(clf_buffer_as_array, buffer.id, device.queue.id, type, &kItems, 1, 0));
  };
  const auto ours =
      [&l, a = array(l.sets[0].a, CLF_ARG_FLOAT), b = array(l.sets[0].b, CLF_ARG_FLOAT),
       out = array(l.sets[0].out, CLF_ARG_UINT)] { launch(l.next(a, b, out, l.device.queue.id)); };
  return {"launch with arrays",
          {through_clframe(device, ours), through_clframe(
                                              device, [&l] { launch(l.next()); }, "buffers")},
          [all] { all->verify(all->sets[0]); }};
}

}  // namespace

Rows launch_rows(const Device& device) {
  const auto all = std::make_shared<Launches>(device);
  Launches& l = *all;
  const auto row = [&](const char* work, auto ours, auto plain) {
    return Row{work, {through_clframe(device, ours), plainly(device, plain)}, [all] {
                 all->verify(all->sets[0]);
               }};
  };
  Row other_buffers = row(
      "launch with other buffers", [&l] { launch(l.next(l.set_in_turn(), l.device.queue.id)); },
      [&l] { l.launch_plainly(l.set_in_turn(), l.device.queue.native); });
  other_buffers.verify = [all] { all->verify(all->sets[(all->step + 1) % 2]); };
  return {
      row(
          "launch", [&l] { launch(l.next()); }, [&l] { l.launch_plainly(); }),
      row(
          "launch with an event",
          [&l] { clf_object_close(get(clf_kernel_launch_async, l.next())); },
          [&l] {
            cl_event event = nullptr;
            l.launch_plainly(nullptr, &event);
            check_plain(PLAIN(clReleaseEvent)(event));
          }),
      row(
          "launch with a wait list",
          [&l] { launch(l.next(l.sets[0], l.device.queue.id, 1 | CLF_LAUNCH_WAIT)); },
          [&l] { l.launch_plainly(&l.done.native); }),
      row(
          "launch, waited for",
          [&l] {
            launch(l.next());
            check(clf_command_queue_finish(frame, l.device.queue.id));
          },
          [&l] {
            l.launch_plainly();
            check_plain(PLAIN(clFinish)(l.device.queue.native));
          }),
      with_arrays(device, all),
      other_buffers,
      on_two_queues(device, all),
  };
}

}  // namespace bench
