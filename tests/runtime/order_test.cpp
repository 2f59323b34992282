// What the runtime promises of completion and order, where drivers differ.
#include <CL/cl_icd.h>

#include <algorithm>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

class HazardOfOrder : public OnDevice {
 protected:
  /// A read into `host` that never runs.
  Id failed_read(clf_token token) {
    const Id gate = user_event();
    Id event = make(clf_command_queue_read_buffer_async, queue, buffer_from(Ints{1}), bytes(host),
                    token, 0, kWhole, Words{gate});
    run(clf_event_set_status, gate, -5);
    return event;
  }

  /// A driver may fail the commands behind one that waited for an abandoned event, as NVIDIA's
  /// does.
  void expect_read_or_failed(const Error& error, int32_t value) const {
    if (error.code == CLF_SUCCESS) {
      EXPECT_EQ(host, Ints{value});
    } else {
      EXPECT_ERROR(error, CLF_ABANDONED_EVENT, "closed before it was set");
    }
  }

  Ints host{0};
};
using FakeOrder = HazardOfOrder;

TEST_F(HazardOfOrder, EveryWayToLearnOfTheEndReportsACommandThatNeverRan) {
  EXPECT_LT(attempt(clf_event_wait, failed_read(0)).command_status, 0);
  EXPECT_LT(attempt(clf_event_wait_all, Words{failed_read(0)}).command_status, 0);
  EXPECT_LT(attempt(clf_event_wait_within, Words{failed_read(0)}, 60000).command_status, 0);
  const Id event = failed_read(1);
  EXPECT_LT(await_last(1).back().status, 0);
  EXPECT_LT(get(clf_event_command_execution_status, event), 0);
  run(clf_event_set_callback, event, 2);
  EXPECT_LT(await_last(2).back().status, 0);
  EXPECT_ERROR(attempt(clf_command_queue_marker, queue, Words{event}),
               CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "wait_for[0]");
  EXPECT_EQ(host, Ints{0});
}

TEST_F(HazardOfOrder, AUserEventMayFailJustAsTheCommandsBeforeItsOwnEnd) {
  for (int round = 0; round < 300; ++round) {
    const Id other = second_queue();
    const Id values = buffer(4);
    const Id gate = user_event();
    run(clf_command_queue_fill_buffer, other, values, Bytes(4), 0, kWhole);
    const Id gated =
        make(clf_command_queue_fill_buffer_async, other, values, Bytes(4), 0, kWhole, Words{gate});
    run(clf_event_set_status, gate, -5);
    ASSERT_LT(attempt(clf_event_wait, gated).command_status, 0);
  }
}

TEST_F(HazardOfOrder, AFailedCommandIsNeverCalledAMissingDevice) {
  const Error error = attempt(clf_event_wait, failed_read(0));
  EXPECT_LT(error.code, CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(error.message.find("NOT_FOUND"), std::string::npos);
}

TEST_F(HazardOfOrder, ACallbackComesWhileAnotherThreadBlocksOnItsQueue) {
  // Oclgrind is not thread-safe.
  if (driver_name() == "oclgrind") return;
  const Id values = buffer_from(Ints{4});
  const Id first = user_event();
  const Id second = user_event();
  run(clf_event_set_callback, make(clf_command_queue_marker_async, queue, Words{first}), 1);
  const std::jthread reader([&] {
    run(clf_command_queue_read_buffer, queue, values, bytes(host), 0, kWhole, Words{second});
  });
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  run(clf_event_set_status, first, 0);
  EXPECT_NO_THROW(await_last(1));
  run(clf_event_set_status, second, 0);
}

TEST_F(HazardOfOrder, APlainWriteSendsWhatTheReadBeforeItBringsAndHasEndedOnReturn) {
  const Ints values = counting<int32_t>(16);
  const Id source = buffer_from(values);
  const Id large = buffer(4 << 20);
  const Id other = second_queue();
  Ints between;
  const auto start_slow_read = [&] {
    between.assign(values.size(), -1);
    run(clf_command_queue_fill_buffer, queue, large, Bytes(64), 0, kWhole);
    make(clf_command_queue_read_buffer_async, queue, source, bytes(between), 0, 0, kWhole).close();
  };
  const auto seen_by_other = [&](auto read_into, const Id& memory, auto... rest) {
    Ints seen(values.size());
    run(read_into, other, memory, bytes(seen), rest...);
    return seen;
  };

  const Id whole = buffer(64);
  start_slow_read();
  run(clf_command_queue_write_buffer, queue, whole, bytes(between), 0, kWhole);
  EXPECT_EQ(seen_by_other(clf_command_queue_read_buffer, whole, 0, kWhole), values);

  const Id rows = buffer(64);
  start_slow_read();
  run(clf_command_queue_write_buffer_rect, queue, rows, bytes(between), Words{16, 4});
  EXPECT_EQ(seen_by_other(clf_command_queue_read_buffer, rows, 0, kWhole), values);

  const Id picture = image(kFourByFour);
  start_slow_read();
  run(clf_command_queue_write_image, queue, picture, bytes(between));
  EXPECT_EQ(seen_by_other(clf_command_queue_read_image, picture), values);

  if (!has_svm()) return;
  const Id shared = make(clf_context_svm_alloc, context, 64);
  start_slow_read();
  run(clf_command_queue_svm_write, queue, shared, bytes(between), kWhole);
  EXPECT_EQ(seen_by_other(clf_command_queue_svm_read, shared, kWhole), values);

  // The fake driver lists the extension, but copies nothing through it.
  if (on_fake_driver() || !get(clf_device_has_extension, device, "cl_intel_unified_shared_memory"))
    return;
  const Id unified = make(clf_context_device_mem_alloc_intel, context, 64);
  start_slow_read();
  run(clf_command_queue_mem_write_intel, queue, unified, bytes(between), kWhole);
  EXPECT_EQ(seen_by_other(clf_command_queue_mem_read_intel, unified, kWhole), values);
}

TEST_F(HazardOfOrder, FinishCoversWorkThatWasFlushed) {
  const Id values = buffer(1 << 20);
  for (int32_t value = 1; value <= 20; ++value) {
    run(clf_command_queue_fill_buffer, queue, values, bytes(Ints{value}), 0, kWhole);
    make(clf_command_queue_read_buffer_async, queue, values, bytes(host), 0, 0, kWhole).close();
    finish();
    ASSERT_EQ(host, Ints{value});
  }
}

TEST_F(HazardOfOrder, AFailureLetsNoCommandOvertakeAnEarlierOne) {
  constexpr Word kSize = 32 << 20;
  const Id values = buffer(kSize);
  for (const int32_t value : {1, 2, 3})
    run(clf_command_queue_fill_buffer, queue, values, bytes(Ints{value}), 0, kWhole);
  run(clf_command_queue_marker, queue, Words{user_event()});
  expect_read_or_failed(
      attempt(clf_command_queue_read_buffer, queue, values, bytes(host), kSize - 4, kWhole), 3);
}

TEST_F(HazardOfOrder, AFailureLetsNoCommandOvertakeOneThatAnotherGateHoldsBack) {
  // Oclgrind drops such a command, which the specification allows once another has failed.
  if (driver_name() == "oclgrind") return;
  const Id values = buffer_from(Ints{0});
  const Id gate = user_event();
  const Id abandoned = user_event();
  run(clf_command_queue_fill_buffer, queue, values, bytes(Ints{7}), 0, kWhole, Words{gate});
  run(clf_command_queue_marker, queue, Words{abandoned});
  abandoned.close();
  const Id event =
      make(clf_command_queue_read_buffer_async, queue, values, bytes(host), 0, 0, kWhole);
  // This gives the read time to overtake the fill.
  attempt(clf_event_wait_within, Words{event}, 50);
  run(clf_event_set_status, gate, 0);
  expect_read_or_failed(attempt(clf_event_wait, event), 7);
}

TEST_F(HazardOfOrder, SvmMemoryOutlastsItsWorkWhicheverComesFirstOfClosingAndAFailure) {
  if (!has_svm()) GTEST_SKIP() << "the device has no SVM";
  for (const bool fails_first : {false, true}) {
    const Id gate = user_event();
    const Id abandoned = user_event();
    const Id memory = make(clf_context_svm_alloc, context, 64 << 20);
    const Id filled =
        make(clf_command_queue_svm_mem_fill_async, queue, memory, Bytes(4), kWhole, Words{gate});
    run(clf_command_queue_marker, queue, Words{abandoned});
    (fails_first ? abandoned : memory).close();
    (fails_first ? memory : abandoned).close();
    std::this_thread::sleep_for(std::chrono::milliseconds(700));
    run(clf_event_set_status, gate, 0);
    EXPECT_EQ(attempt(clf_event_wait, filled).code, CLF_SUCCESS);
  }
}

TEST_F(FakeOrder, AFenceWhoseMarkerFailedPassesOnlyByAFinish) {
  const Id memory = make(clf_context_svm_alloc, context, 64);
  run(clf_command_queue_svm_mem_fill, queue, memory, Bytes(4), kWhole);
  fake("fail clFinish always; fail-command -5");
  memory.close();
  EXPECT_TRUE(eventually([] { return calls("clFinish") >= 2; }));
  EXPECT_EQ(fake_number("live svm"), 1U);
  fake("reset");
  EXPECT_TRUE(eventually([] { return fake_number("live svm") == 0; }));
}

TEST_F(HazardOfOrder, ClosingOutOfOrderQueuesLeavesTheDeviceWorking) {
  constexpr auto kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if ((get(clf_device_queue_properties, device) & kOutOfOrder) == 0)
    GTEST_SKIP() << "the device has no out-of-order queues";
  const Id add = add_kernel();
  const Id one = buffer_from(Floats{1});
  const Id sum = buffer_from(Floats{0});
  // A slow callback keeps the driver's thread inside a command that has already ended.
  const auto linger = [](cl_event, cl_int, void*) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  };
  for (int round = 0; round < 10; ++round) {
    const Id unordered = second_queue(kOutOfOrder);
    const Id gate = user_event();
    const Id launched = Launch{add, unordered, {1}, {sum, one, sum, 1}, {gate}}.start();
    const Id marker = make(clf_command_queue_marker_async, unordered);
    auto* handle = from_word<cl_event>(get(clf_event_native_handle, launched));
    const auto* dispatch = *reinterpret_cast<cl_icd_dispatch* const*>(handle);
    ASSERT_EQ(dispatch->clSetEventCallback(handle, CL_COMPLETE, linger, nullptr), CL_SUCCESS);
    run(clf_event_set_status, gate, 0);
    run(clf_command_queue_flush, unordered);
    while (get(clf_event_command_execution_status, marker) > CL_COMPLETE) std::this_thread::yield();
  }
  EXPECT_EQ(read<float>(sum), Floats{10});
}

TEST_F(HazardOfOrder, ThreadsWaitForOutOfOrderQueuesAtOnce) {
  constexpr auto kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if ((get(clf_device_queue_properties, device) & kOutOfOrder) == 0)
    GTEST_SKIP() << "the device has no out-of-order queues";
  const Id one = buffer_from(Floats{1});
  const auto count = [&](const Id& add) {
    const Id unordered = second_queue(kOutOfOrder);
    const Id sum = buffer_from(Floats{0});
    Floats seen{0};
    for (int round = 1; round <= 3000; ++round) {
      const Id launched = Launch{add, unordered, {1}, {sum, one, sum, 1}}.start();
      run(clf_command_queue_flush, unordered);
      if (round % 3 == 0) run(clf_event_wait, launched);
      if (round % 3 == 1) run(clf_command_queue_finish, unordered);
      run(clf_command_queue_read_buffer, unordered, sum, bytes(seen), 0, kWhole, Words{launched});
      ASSERT_EQ(seen[0], static_cast<float>(round));
    }
  };
  const std::jthread second(count, add_kernel());
  const std::jthread third(count, add_kernel());
  count(add_kernel());
}

TEST(FakeQuirk, IntelsOutOfOrderQueueIsReleasedASecondAfterItsCommandsEnd) {
  fake("reply " + std::to_string(CL_PLATFORM_NAME) + " text Intel(R) OpenCL");
  const Workplace place;
  const Id unordered = make(clf_context_create_command_queue, place.context, 0,
                            CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Id values = place.buffer(4);
  place.queue.close();
  EXPECT_EQ(fake_number("live queue"), 1U);
  fake("hold");
  run(clf_command_queue_fill_buffer, unordered, values, Bytes(4), 0, kWhole);
  unordered.close();
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  const auto start = std::chrono::steady_clock::now();
  fake("resume");
  EXPECT_TRUE(eventually([] { return fake_number("live queue") == 0; }));
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(1));
}

TEST_F(FakeOrder, AClosedQueuesWorkRunsThoughItsFlushWasRefused) {
  const Id values = buffer(4);
  const Id other = second_queue();
  fake("run on-flush");
  run(clf_command_queue_fill_buffer, other, values, Bytes(4, 1), 0, kWhole);
  fake("fail clFlush 1");
  other.close();
  ASSERT_EQ(fake("fired"), "1");
  ASSERT_TRUE(eventually([] { return fake_number("pending") == 0; }));
  EXPECT_EQ(read<uint8_t>(values), Bytes(4, 1));
}

TEST_F(FakeOrder, AQueueThatCanNoLongerBeFlushedIsStillReleased) {
  const Word queues = fake_number("live queue");
  const Id other = second_queue();
  fake("fail clFlush always");
  EXPECT_ERROR(attempt(clf_command_queue_flush, other), kInjected, "clFlush");
  other.close();
  EXPECT_TRUE(eventually([&] { return fake_number("live queue") == queues; }));
}

TEST_F(FakeOrder, TheExitWaitsForWorkBetweenGatesAndBesideThem) {
  fake("run on-flush");
  const Id unordered = second_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Id first = user_event();
  const Id second = user_event();
  const Id values = buffer(4);
  const auto fill = [&](clf_command_queue on, const Words& wait_for) {
    return make(clf_command_queue_fill_buffer_async, on, values, Bytes(4), 0, kWhole, wait_for);
  };
  const Id between = fill(queue, {first});
  const Id gated[] = {fill(queue, {second}), fill(unordered, {second})};
  const Id beside = fill(unordered, {});
  run(clf_event_set_status, first, 0);
  clf_prepare_for_exit();
  EXPECT_EQ(get(clf_event_command_execution_status, between), CL_COMPLETE);
  EXPECT_EQ(get(clf_event_command_execution_status, beside), CL_COMPLETE);
  for (const Id& each : gated)
    EXPECT_GT(get(clf_event_command_execution_status, each), CL_COMPLETE);
}

}  // namespace
}  // namespace test
