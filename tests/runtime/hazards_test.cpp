// Mistakes with objects and memory that crash plain OpenCL, or give a wrong result in silence.
#include <atomic>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

using Hazard = OnDevice;
using FakeHazard = Checked;

/// On Oclgrind, only short calls are safe beside another thread's.
int thread_count() { return driver_name() == "oclgrind" ? 1 : 4; }

void on_threads(const std::function<void(int)>& body) {
  std::vector<std::jthread> threads;
  threads.reserve(thread_count());
  for (int i = 0; i < thread_count(); ++i) threads.emplace_back(body, i);
}

TEST_F(Hazard, AClosedObjectIsRefusedEvenOnceItsMemoryIsReused) {
  if (on_fake_driver()) fake("reuse-handles");
  const Id closed = buffer(4);
  closed.close();
  const Id successor = buffer_from(Ints{7});
  EXPECT_ERROR(attempt(clf_command_queue_write_buffer, queue, closed, Bytes(4), 0, kWhole),
               CLF_CLOSED_OBJECT, "closed");
  closed.close();
  EXPECT_EQ(read<int32_t>(successor), Ints{7});
}

TEST_F(Hazard, ClosingDuringAnotherThreadsCallLetsItCompleteOrFail) {
  const Ints contents = counting<int32_t>(4096);
  for (int round = 0; round < 100; ++round) {
    const Id values = buffer_from(contents);
    std::atomic<bool> started = false;
    const std::jthread reader([&] {
      Error error;
      for (Ints host(contents.size()); error.code == CLF_SUCCESS; started = true) {
        error = attempt(clf_command_queue_read_buffer, queue, values, bytes(host), 0, kWhole);
        EXPECT_TRUE(host == contents);
      }
      EXPECT_ERROR(error, CLF_CLOSED_OBJECT);
    });
    while (!started) std::this_thread::yield();
    values.close();
  }
}

TEST_F(Hazard, ThreadsMayShareAQueueEvenIfTheDriverIsNotThreadSafe) {
  std::vector<std::jthread> threads(4);
  for (std::jthread& each : threads) {
    each = std::jthread([&] {
      for (int32_t value = 0; value < 300; ++value) {
        const Id values = buffer(4);
        make(clf_command_queue_fill_buffer_async, queue, values, bytes(Ints{value}), 0, kWhole)
            .close();
        EXPECT_EQ(read<int32_t>(values), Ints{value});
      }
    });
  }
}

TEST_F(Hazard, AnObjectOfTheWrongKindIsRefused) {
  EXPECT_ERROR(attempt(clf_command_queue_finish, context), CLF_WRONG_KIND, "CommandQueue",
               "Context");
  EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, image(kFourByFour), Bytes(4), 0, 4),
               CLF_WRONG_KIND, "Buffer", "Image");
  EXPECT_ERROR(attempt(clf_event_wait_all, Words{queue}), CLF_WRONG_KIND, "Event");
  EXPECT_ERROR(attempt(clf_object_view, buffer(4)), CLF_WRONG_KIND);
}

void expect_foreign(const Workplace& own, const Workplace& other) {
  const Id native = own.buffer(4);
  const Id foreign = other.buffer(4);
  const Id add = own.add_kernel();
  EXPECT_ERROR(attempt(clf_command_queue_read_buffer, own.queue, foreign, Bytes(4), 0, 4),
               CLF_FOREIGN_OBJECT);
  EXPECT_ERROR(attempt(clf_command_queue_copy_buffer, own.queue, native, foreign, 0, 0, 4),
               CLF_FOREIGN_OBJECT);
  EXPECT_ERROR(attempt(clf_command_queue_marker, own.queue, Words{other.user_event()}),
               CLF_FOREIGN_OBJECT);
  EXPECT_ERROR((Launch{add, own.queue, {1}, {native, native, foreign, 1}}.attempt()),
               CLF_FOREIGN_OBJECT, "argument 2");
  EXPECT_ERROR((Launch{add, other.queue, {1}, {native, native, native, 1}}.attempt()),
               CLF_FOREIGN_OBJECT);
}

TEST_F(Hazard, AnObjectOfAnotherContextIsRefused) { expect_foreign(*this, Workplace()); }

TEST_F(FakeHazard, AnObjectOfAnotherPlatformIsRefused) {
  fake("platforms 2");
  const Workplace own(fake_device(0));
  expect_foreign(own, Workplace(fake_device(1)));
  EXPECT_ERROR(attempt(clf_context_create, Words{own.device, fake_device(1)}), CLF_FOREIGN_OBJECT);
  EXPECT_ERROR(attempt(clf_context_create_command_queue, own.context, fake_device(1)),
               CLF_FOREIGN_OBJECT);
}

TEST_F(Hazard, TooLittleHostMemoryIsRefusedWithBothSizes) {
  const Id values = buffer(256);
  const Bytes host(63);
  for (const Error& error :
       {attempt(clf_command_queue_read_buffer, queue, values, host, 0, 64),
        attempt(clf_command_queue_write_buffer_async, queue, values, host, 1, 0, 64),
        attempt(clf_command_queue_read_buffer_rect, queue, values, host, Words{8, 8}),
        attempt(clf_command_queue_write_buffer_rect, queue, values, host, Words{4, 2}, kNone,
                Words{4, 1}, 0, 0, 28),
        attempt(clf_command_queue_read_image, queue, image(kFourByFour), host),
        attempt(clf_context_buffer_from, context, host, 0, 64),
        attempt(clf_context_buffer_using, context, host, 1, 0, 64),
        attempt(clf_context_image_using, context, &kRgba8, &kFourByFour, host, 1),
        attempt(clf_context_image2d_from, context, &kRgba8, 4, 4, host)}) {
    EXPECT_ERROR(error, CLF_OUT_OF_BOUNDS, "63", "64");
  }
}

TEST_F(Hazard, SizesThatOverflowAreRefused) {
  constexpr Word kHalf = Word{1} << 63;
  constexpr Word kRoot = Word{1} << 32;
  const Id values = buffer(64);
  const Id picture = image(kFourByFour);
  const Bytes host(64);
  const clf_image_desc vast{CL_MEM_OBJECT_IMAGE2D, kRoot, kRoot};
  const clf_image_desc sparse{
      .type = CL_MEM_OBJECT_IMAGE2D, .width = 1, .height = 2, .row_pitch = kHalf};
  const clf_buffer_region wrapping{~Word{0} - 4095, 4100};
  int index = 0;
  for (const Error& error :
       {attempt(clf_command_queue_read_buffer, queue, values, host, ~Word{0} - 3, 8),
        attempt(clf_command_queue_fill_buffer, queue, values, Bytes(4), ~Word{0} - 3, 8),
        attempt(clf_command_queue_copy_buffer, queue, values, buffer(64), ~Word{0} - 3, 0, 8),
        attempt(clf_command_queue_read_buffer_rect, queue, values, host, Words{kRoot, kRoot}),
        attempt(clf_command_queue_read_buffer_rect, queue, values, host, Words{1, 3}, kNone, kNone,
                0, 0, kHalf),
        attempt(clf_command_queue_read_buffer_rect, queue, values, host, Words{2}, kNone,
                Words{~Word{0}}),
        attempt(clf_command_queue_read_buffer_rect, queue, values, host, Words{2}, Words{~Word{0}}),
        attempt(clf_command_queue_read_image, queue, picture, host, kNone, Words{1, 3}, kHalf),
        attempt(clf_command_queue_read_image, queue, picture, host, Words{~Word{0}}, Words{2, 1}),
        attempt(clf_context_image_from, context, &kRgba8, &vast, host),
        attempt(clf_context_image_from, context, &kRgba8, &sparse, host),
        attempt(clf_buffer_create_sub_buffer, values, &wrapping)}) {
    EXPECT_NE(error.code, CLF_SUCCESS) << index++;
  }
}

/// Commands that are enqueued while it is shut stay in the queue.
class Gate {
 public:
  explicit Gate(const Workplace& place) : event_(place.user_event()) {
    run(clf_command_queue_barrier, place.queue, Words{event_});
  }
  void open() const { run(clf_event_set_status, event_, 0); }

 private:
  Id event_;
};

TEST_F(Hazard, LentMemoryIsKeptUntilTheTransferEndsThoughItsEventIsClosed) {
  const Id values = buffer(8);
  const Gate gate(*this);
  auto host = std::make_unique<Ints>(Ints{1, 2});
  make(clf_command_queue_write_buffer_async, queue, values, bytes(*host), 5, 0, kWhole).close();
  EXPECT_FALSE(is_notified_soon(5));
  gate.open();
  EXPECT_EQ(await_last(5).back().flags, CLF_NOTIFY_LAST);
  host.reset();
  EXPECT_EQ(read<int32_t>(values), (Ints{1, 2}));
}

TEST_F(Hazard, HostMemoryThatIsClosedDuringATransferStaysUntilItEnds) {
  const Id values = buffer(4);
  const Id memory = make(clf_host_memory_allocate, 4096);
  const auto view = view_of<int32_t>(memory);
  view[3] = 8;
  const Gate gate(*this);
  make(clf_command_queue_write_buffer_async, queue, values, &view[3], 4, 5, 0, kWhole).close();
  memory.close();
  EXPECT_EQ(get(clf_host_memory_total_size), 4096U);
  gate.open();
  EXPECT_EQ(read<int32_t>(values), Ints{8});
  EXPECT_TRUE(eventually([] { return get(clf_host_memory_total_size) == 0; }));
}

TEST_F(Hazard, MemoryUnderABufferIsKeptUntilTheDriverIsDoneWithIt) {
  const Ints host{3, 4};
  const Id over = make(clf_context_buffer_using, context, bytes(host), 6, 0, kWhole);
  const Id copy = buffer(8);
  const Gate gate(*this);
  run(clf_command_queue_copy_buffer, queue, over, copy, 0, 0, kWhole);
  over.close();
  EXPECT_FALSE(is_notified_soon(6));
  gate.open();
  EXPECT_EQ(read<int32_t>(copy), host);
  await_last(6);
}

TEST_F(Hazard, AnArgumentThatIsClosedBeforeTheLaunchIsRefusedOrStillWorks) {
  const Id add = add_kernel();
  const Id in = buffer_from(Floats{1});
  const Id out = buffer(4);
  const Launch launch{add, queue, {1}, {in, in, out, 1}};
  launch.run();
  set_arguments(add, {in, in, out, 2});
  in.close();
  EXPECT_ERROR(launch.attempt(), CLF_CLOSED_OBJECT, "argument 0");
  const Error error = attempt(clf_command_queue_nd_range_kernel, queue, add, Words{1});
  if (error.code != CLF_SUCCESS) {
    EXPECT_ERROR(error, CLF_CLOSED_OBJECT);
  }
  EXPECT_EQ(read<float>(out), Floats{error.code == CLF_SUCCESS ? 4.0F : 2.0F});
}

TEST_F(Hazard, ArgumentsThatAreClosedWhileTheLaunchIsQueuedStillWork) {
  const Id out = buffer(4);
  const Id sampled = buffer_from(Floats{3});
  const Id sample =
      kernel(R"(kernel void k(read_only image2d_t in, sampler_t how, global float* out) {
    *out += read_imageui(in, how, (int2)(99, 0)).x;
  })");
  const Id add = add_kernel();
  const Id in = buffer_from(Floats{1});
  const Id picture =
      make(clf_context_image_from, context, &kRgba8, &kFourByFour, bytes(counting<int32_t>(16)));
  const Id sampler =
      make(clf_context_create_sampler, context, 0, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  const Gate gate(*this);
  Launch{add, queue, {1}, {in, in, out, 2}}.run();
  Launch{sample, queue, {1}, {picture, sampler, sampled}}.run();
  for (const Id* id : {&in, &picture, &sampler, &add, &sample}) id->close();
  gate.open();
  EXPECT_EQ(read<float>(out), Floats{4});
  EXPECT_EQ(read<float>(sampled), Floats{on_fake_driver() ? 3.0F : 6.0F});
}

TEST_F(Hazard, SvmMemoryIsFreedAfterTheWorkThatUsesIt) {
  if (!has_svm()) {
    EXPECT_ERROR(attempt(clf_context_svm_alloc, context, 4), CLF_UNSUPPORTED);
    return;
  }
  const Id in = make(clf_context_svm_alloc, context, 1 << 20);
  const Id out = buffer(4);
  const Id add = add_kernel();
  const Gate gate(*this);
  run(clf_command_queue_svm_mem_fill, queue, in, bytes(Floats{2}), kWhole);
  Launch{add, queue, {1}, {in, in, out, 2}}.run();
  in.close();
  gate.open();
  EXPECT_EQ(read<float>(out), Floats{8});
}

TEST_F(Hazard, PooledMemoryIsNotHandedOutWhileAnotherQueueUsesIt) {
  const Id pool = make(clf_context_create_buffer_pool, context);
  const Id other_queue = make(clf_context_create_command_queue, context);
  const Id out = buffer(4);
  const Id first = make(clf_buffer_pool_take, pool, 4);
  run(clf_command_queue_write_buffer, queue, first, bytes(Ints{1}), 0, kWhole);
  const Gate gate(*this);
  run(clf_command_queue_copy_buffer, queue, first, out, 0, 0, kWhole);
  first.close();
  const Id second = make(clf_buffer_pool_take, pool, 4);
  run(clf_command_queue_write_buffer, other_queue, second, bytes(Ints{2}), 0, kWhole);
  gate.open();
  EXPECT_EQ(read<int32_t>(out), Ints{1});
}

TEST_F(Hazard, AMappingIsRefusedOnceUnmappedAndKeepsItsBufferUntilThen) {
  const Id values = buffer_from(Ints{1});
  const Id mapping = make(clf_command_queue_map_buffer, queue, values, 0, 0, kWhole);
  values.close();
  EXPECT_EQ(viewed<int32_t>(mapping), Ints{1});
  run(clf_mapping_unmap, mapping);
  EXPECT_ERROR(attempt(clf_object_view, mapping), CLF_CLOSED_OBJECT);
  EXPECT_ERROR(attempt(clf_mapping_unmap, mapping), CLF_CLOSED_OBJECT);
}

TEST_F(Hazard, EachThreadsLaunchOfOneKernelGetsItsOwnArguments) {
  const Id add = add_kernel();
  on_threads([&](int thread) {
    const Id in = buffer_from(Floats{static_cast<float>(thread + 1)});
    const Id out = buffer(4);
    for (int round = 0; round < 300; ++round) {
      Launch{add, queue, {1}, {in, in, out, round}}.run();
      ASSERT_EQ(read<float>(out), Floats{static_cast<float>(2 * (thread + 1) * round)});
    }
  });
}

}  // namespace
}  // namespace test
