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

TEST_F(FakePool, KeepsBackABlockWhileAnyQueueOrChildUsesIt) {
  const Id other_queue = make(clf_context_create_command_queue, context);
  const Id add = add_kernel();
  fake("hold");
  {
    const Id launched = take();
    Launch{add, other_queue, {1}, {launched, launched, launched, 1}}.run();
    other_queue.close();
  }
  const Id second = take();
  EXPECT_EQ(calls("clCreateBuffer"), 2U);
  const clf_buffer_region region{0, 4};
  const Id child = make(clf_buffer_create_sub_buffer, second, &region);
  second.close();
  const Id third = take();
  EXPECT_EQ(calls("clCreateBuffer"), 3U);
}

TEST_F(FakePool, NeverReusesABlockThatAnotherLibraryMayHave) {
  const clf_buffer_region region{0, 4};
  get(clf_mem_object_native_handle, take());
  get(clf_mem_object_native_handle, make(clf_buffer_create_sub_buffer, take(), &region));
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 0U);
}

TEST_F(FakePool, AQueueThatHasBeenFinishedNeedsNoMarker) {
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

TEST_F(FakePool, ClosingNeitherWaitsNorReusesWhenTheDriverRefusesAMarker) {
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

TEST_F(FakePool, AMarkerThatFailedIsNoProofThatWorkHasEnded) {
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

using HazardOfPools = FakePool;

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
