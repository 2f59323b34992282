#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr Word kBlock = 1 << 20;

class FakePool : public OnDevice {
 protected:
  Id take(Word size = kBlock) { return make(clf_buffer_pool_take, pool, size); }
  bool has_idle(Word size) {
    return eventually([&] { return get(clf_buffer_pool_idle_size, pool) >= size; });
  }

  Id pool = make(clf_context_create_buffer_pool, context);
};
using Pool = FakePool;

TEST_F(Pool, ABufferHasTheSizeThatWasAskedFor) {
  for (const Word size : {1000, 4, 1000, 996, 1004}) {
    const Id values = take(size);
    ASSERT_EQ(get(clf_mem_object_size, values), size);
    run(clf_command_queue_fill_buffer, queue, values, bytes(Ints{3}), 0, kWhole);
    EXPECT_EQ(read<int32_t>(values), Ints(size / 4, 3));
    EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, values, Bytes(size + 1), 0, kWhole),
                 CLF_OUT_OF_BOUNDS);
  }
  EXPECT_NE(attempt(clf_buffer_pool_take, pool, 0).code, CLF_SUCCESS);
  EXPECT_NE(attempt(clf_buffer_pool_take, pool, ~Word{0}).code, CLF_SUCCESS);
}

TEST_F(Pool, ABufferOutlivesItsPool) {
  const Id values = take(4);
  pool.close();
  run(clf_command_queue_write_buffer, queue, values, bytes(Ints{2}), 0, kWhole);
  EXPECT_EQ(read<int32_t>(values), Ints{2});
}

TEST_F(FakePool, ReusesMemoryUntilItIsTrimmed) {
  for (int i = 0; i < 20; ++i) {
    run(clf_command_queue_fill_buffer, queue, take(), Bytes(4), 0, 4);
    ASSERT_TRUE(has_idle(kBlock));
  }
  EXPECT_EQ(calls("clCreateBuffer"), 1U);
  run(clf_buffer_pool_trim, pool);
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 0U);
  EXPECT_EQ(fake_number("allocated"), 0U);
}

TEST_F(FakePool, ALoopOnOneQueueNeedsOneBlockAndNoMarker) {
  const Id add = add_kernel();
  fake("hold");
  for (int i = 0; i < 100; ++i) {
    const Id temporary = take();
    Launch{add, queue, {1}, {temporary, temporary, temporary, 1}}.run();
  }
  EXPECT_EQ(calls("clCreateBuffer"), 1U);
  EXPECT_EQ(calls("clEnqueueMarkerWithWaitList") + calls("clEnqueueBarrierWithWaitList"), 0U);
}

TEST_F(FakePool, ALoopOnSeveralQueuesOrOutOfOrderNeedsTwoBlocks) {
  const Id unordered =
      make(clf_context_create_command_queue, context, 0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  fake("hold");
  for (int i = 0; i < 100; ++i)
    run(clf_command_queue_fill_buffer, i % 3 == 0 ? queue : unordered, take(), Bytes(4), 0, 4);
  EXPECT_EQ(calls("clCreateBuffer"), 2U);
}

/// The ways to use a block. Each must come after the fill that the block's last user has queued.
enum class Use : uint8_t { Fill, Launch, RepeatedLaunch, Child, Map, Expose };

class FakePoolReuse : public FakePool, public testing::WithParamInterface<Use> {};

TEST_P(FakePoolReuse, AnotherQueueComesAfterTheBlocksLastUser) {
  const Id other = make(clf_context_create_command_queue, context);
  const Id add = add_kernel();
  const Id ones = buffer_from(Floats{1});
  const clf_buffer_region region{0, 4};
  if (GetParam() == Use::RepeatedLaunch) Launch{add, other, {1}, {ones, ones, buffer(4), 1}}.run();
  fake("run on-wait");
  const Id earlier =
      make(clf_command_queue_fill_buffer_async, queue, take(), bytes(Floats{7}), 0, 4);
  const Id block = take();
  ASSERT_GT(get(clf_event_command_execution_status, earlier), CL_COMPLETE);
  switch (GetParam()) {
    case Use::Fill:
      run(clf_command_queue_fill_buffer, other, block, Bytes(4), 0, 4);
      break;
    case Use::Launch:
    case Use::RepeatedLaunch:
      Launch{add, other, {1}, {ones, ones, block, 1}}.run();
      break;
    case Use::Child:
      run(clf_command_queue_fill_buffer, other, make(clf_buffer_create_sub_buffer, block, &region),
          Bytes(4), 0, 4);
      break;
    case Use::Map:
      make(clf_command_queue_map_buffer, other, block, 0, 0, 4);
      break;
    case Use::Expose:
      get(clf_mem_object_native_handle, block);
      break;
  }
  run(clf_command_queue_finish, other);
  EXPECT_EQ(get(clf_event_command_execution_status, earlier), CL_COMPLETE);
}

INSTANTIATE_TEST_SUITE_P(Fake, FakePoolReuse,
                         testing::Values(Use::Fill, Use::Launch, Use::RepeatedLaunch, Use::Child,
                                         Use::Map, Use::Expose));

TEST_F(Pool, QueuesThatTakeTurnsKeepTheirResults) {
  const Id other = make(clf_context_create_command_queue, context);
  constexpr int kSteps = 24;
  std::vector<Id> outs;
  for (int step = 0; step < kSteps; ++step) {
    const Id& own = step % 3 == 0 ? other : queue;
    const Id temporary = take();
    run(clf_command_queue_fill_buffer, own, temporary, bytes(Ints{step}), 0, kWhole);
    run(clf_command_queue_copy_buffer, own, temporary, outs.emplace_back(buffer(4)), kBlock - 4, 0,
        4);
  }
  run(clf_command_queue_finish, other);
  for (int step = 0; step < kSteps; ++step) EXPECT_EQ(read<int32_t>(outs[step]), Ints{step});
}

TEST_F(Pool, AGateThatComesAfterTheBlocksLastUserDoesNotHoldItsNextOne) {
  const Id other = make(clf_context_create_command_queue, context);
  run(clf_command_queue_fill_buffer, queue, take(4), bytes(Ints{1}), 0, 4);
  const Id block = take(4);
  const Id gate = user_event();
  const Id gated = make(clf_command_queue_marker_async, queue, Words{gate});
  run(clf_command_queue_write_buffer, other, block, bytes(Ints{2}), 0, 4);
  run(clf_command_queue_finish, other);
  run(clf_event_set_status, gate, CL_COMPLETE);
  EXPECT_EQ(read<int32_t>(block), Ints{2});
}

TEST_F(FakePool, KeepsBackABlockWhileAChildUsesIt) {
  const clf_buffer_region region{0, 4};
  const Id child = make(clf_buffer_create_sub_buffer, take(), &region);
  const Id second = take();
  EXPECT_EQ(calls("clCreateBuffer"), 2U);
}

TEST_F(FakePool, ReleasesWhatHasWaitedLongestBeyondItsLimit) {
  EXPECT_GE(get(clf_buffer_pool_limit, pool), get(clf_device_global_mem_size, device) / 4);
  run(clf_buffer_pool_set_limit, pool, 6 * kBlock);
  EXPECT_EQ(get(clf_buffer_pool_limit, pool), 6 * kBlock);
  for (const Word blocks : {2, 1, 4}) take(blocks * kBlock).close();
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 5 * kBlock);
  EXPECT_EQ(fake_number("allocated"), 5 * kBlock);
  run(clf_buffer_pool_set_limit, pool, 0);
  take().close();
  EXPECT_EQ(fake_number("allocated"), 0U);
}

TEST_F(FakePool, NeverReusesABlockThatAnotherLibraryMayHave) {
  const clf_buffer_region region{0, 4};
  get(clf_mem_object_native_handle, take());
  get(clf_mem_object_native_handle, make(clf_buffer_create_sub_buffer, take(), &region));
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 0U);
}

/// Commands on an out-of-order queue need a fence.
class FakePoolOutOfOrder : public FakePool {
 protected:
  FakePoolOutOfOrder() {
    queue =
        make(clf_context_create_command_queue, context, 0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }
};

TEST_F(FakePoolOutOfOrder, AQueueThatHasBeenFinishedNeedsNoMarker) {
  const Id first = take();
  run(clf_command_queue_fill_buffer, queue, first, Bytes(4), 0, 4);
  finish();
  first.close();
  EXPECT_EQ(calls("clEnqueueMarkerWithWaitList"), 0U);
  const Id second = take();
  finish();
  run(clf_command_queue_fill_buffer, queue, second, Bytes(4), 0, 4);
  second.close();
  EXPECT_EQ(calls("clEnqueueMarkerWithWaitList"), 1U);
  EXPECT_EQ(calls("clCreateBuffer"), 1U);
}

TEST_F(FakePoolOutOfOrder, ClosingNeitherWaitsNorReusesWhenTheDriverRefusesAMarker) {
  fake("hold; fail clEnqueueMarkerWithWaitList always");
  run(clf_command_queue_fill_buffer, queue, take(), Bytes(4), 0, 4);
  const Id second = take();
  EXPECT_EQ(calls("clCreateBuffer"), 2U);
  fake("reset; resume");
  const Id third = take();
  EXPECT_EQ(calls("clCreateBuffer"), 0U);
}

TEST_F(FakePool, ATrimDoesNotHideTheFailureOfAFinish) {
  take().close();
  fake("fail clFinish 1 -5");
  EXPECT_ERROR(attempt(clf_command_queue_finish, queue), CL_OUT_OF_RESOURCES);
}

TEST_F(FakePoolOutOfOrder, AMarkerThatFailedIsNoProofThatWorkHasEnded) {
  const Id first = take();
  run(clf_command_queue_fill_buffer, queue, first, Bytes(4), 0, 4);
  fake("fail clFinish always; fail-command -5");
  first.close();
  const Id second = take();
  EXPECT_EQ(calls("clCreateBuffer"), 2U);
  fake("reset");
  // Each block that has to be made instead is kept, so only the first can be taken from the pool.
  std::vector<Id> taken;
  EXPECT_TRUE(eventually([&] {
    taken.push_back(take());
    return calls("clCreateBuffer") < taken.size();
  }));
}

TEST_F(FakePool, ABlockWhoseMarkerFailedBeforeAGateIsNotHandedOut) {
  run(clf_command_queue_fill_buffer, queue, take(), Bytes(4), 0, 4);
  const Id gate = user_event();
  fake("fail-command -5");
  run(clf_command_queue_marker, queue, Words{gate});
  const Id second = take();
  EXPECT_EQ(calls("clCreateBuffer"), 2U);
}

TEST_F(FakePool, WaitingForABlockBehindAFailureAndAGateEndsInAnError) {
  run(clf_command_queue_fill_buffer, queue, take(), Bytes(4), 0, 4);
  const Id block = take();
  const Id gate = user_event();
  fake("fail-command -5");
  run(clf_command_queue_marker, queue, Words{gate});
  const Id other = make(clf_context_create_command_queue, context);
  const auto fill = [&] {
    return attempt(clf_command_queue_fill_buffer, other, block, Bytes(4), 0, 4);
  };
  EXPECT_ERROR(fill(), CL_INVALID_OPERATION, "set the event first");
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(fill().code, CLF_SUCCESS);
}

using HazardOfPools = FakePool;

TEST_F(HazardOfPools, ABlocksMarkerComesBeforeAGateThatTheRuntimeCanNotSee) {
  run(clf_command_queue_fill_buffer, queue, take(), Bytes(4), 0, 4);
  const Id gate = user_event();
  const Id marker = make(clf_command_queue_marker_async,
                         make(clf_context_create_command_queue, context), Words{gate});
  run(clf_command_queue_marker, queue,
      Words{make(clf_event_from_native, get(clf_event_native_handle, marker))});
  const Id block = take();
  const Id other = make(clf_context_create_command_queue, context);
  Ints seen{0};
  run(clf_command_queue_fill_buffer, other, block, bytes(Ints{4}), 0, 4);
  run(clf_command_queue_read_buffer, other, block, bytes(seen), 0, 4);
  EXPECT_EQ(seen, Ints{4});
  run(clf_event_set_status, gate, 0);
}

TEST_F(HazardOfPools, AGateFailsWhileFencesWaitBehindIt) {
  const Id gate = user_event();
  for (int i = 0; i < 2; ++i)
    run(clf_command_queue_fill_buffer, queue, take(), Bytes(4), 0, 4, Words{gate});
  const Id last = make(clf_command_queue_marker_async, queue, Words{gate});
  run(clf_buffer_pool_trim, pool);
  gate.close();
  EXPECT_LT(attempt(clf_event_wait, last).command_status, 0);
}

TEST_F(FakePool, TrimsItselfWhenTheDeviceIsFull) {
  fake("memory-limit " + std::to_string(4 * kBlock + kBlock / 2));
  take(2 * kBlock).close();
  ASSERT_TRUE(has_idle(2 * kBlock));
  take(4 * kBlock).close();
  ASSERT_TRUE(has_idle(4 * kBlock));
  EXPECT_EQ(get(clf_mem_object_size, buffer(4 * kBlock)), 4 * kBlock);
  EXPECT_ERROR(attempt(clf_buffer_pool_take, pool, 8 * kBlock), CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

}  // namespace
}  // namespace test
