// What the runtime remembers from one call to the next must change neither a result nor an error.
#include <set>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

class RepeatedCalls : public OnDevice {
 protected:
  [[nodiscard]] Launch doubling(const Id& from, const Id& to, clf_command_queue on,
                                Words wait_for = {}) const {
    return {add, on, {1}, {from, from, to, 1}, std::move(wait_for)};
  }

  Id add = add_kernel();
  Id a = buffer_from(Floats{1});
  Id b = buffer_from(Floats{0});
};
using FakeRepeatedCalls = RepeatedCalls;

TEST_F(RepeatedCalls, LaunchesTakeTurnsBetweenBuffersAndQueues) {
  // One queue more than a kernel remembers.
  std::vector<Id> queues(5);
  for (Id& each : queues) each = make(clf_context_create_command_queue, context);
  Id last = make(clf_command_queue_marker_async, queue);
  for (size_t step = 0; step < 16; ++step) {
    const bool is_even = step % 2 == 0;
    last = doubling(is_even ? a : b, is_even ? b : a, queues[step % 5], {last}).start();
  }
  run(clf_event_wait, last);
  EXPECT_EQ(read<float>(a), Floats{65536});
}

TEST_F(FakeRepeatedCalls, ClosingReleasesTheBuffersAndQueuesOfEarlierLaunches) {
  const Id other = make(clf_context_create_command_queue, context);
  doubling(b, b, other).run();
  doubling(a, a, queue).run();
  b.close();
  other.close();
  EXPECT_TRUE(eventually([] { return fake_number("live mem") + fake_number("live queue") == 2; }));
  EXPECT_ERROR(doubling(b, a, queue).attempt(), CLF_CLOSED_OBJECT, "argument 0");
  EXPECT_ERROR(doubling(a, a, other).attempt(), CLF_CLOSED_OBJECT, "queue");
  doubling(a, a, queue).run();
  EXPECT_EQ(read<float>(a), Floats{4});
}

TEST_F(FakeRepeatedCalls, ALaunchStillChecksItsWaitList) {
  const Workplace elsewhere;
  const Id foreign = make(clf_command_queue_marker_async, elsewhere.queue);
  const Id good = doubling(a, b, queue).start();
  const Id closed = doubling(a, b, queue).start();
  closed.close();
  const Id failed = user_event();
  run(clf_event_set_status, failed, static_cast<Word>(-5));
  const auto error_after = [&](const Id& second) {
    return doubling(a, b, queue, {good, second}).attempt();
  };
  fake("record");
  EXPECT_ERROR(error_after(closed), CLF_CLOSED_OBJECT, "wait_for[1]");
  EXPECT_ERROR(error_after(foreign), CLF_FOREIGN_OBJECT, "wait_for[1]");
  EXPECT_ERROR(error_after(a), CLF_WRONG_KIND, "wait_for[1]");
  EXPECT_ERROR(error_after(failed), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "wait_for[1]");
  EXPECT_EQ(calls("clEnqueueNDRangeKernel"), 0U);
  for (const size_t count : {1, 4, 5, 20}) {
    doubling(a, b, queue, Words(count, good)).run();
    EXPECT_HAS(fake("trace"), "num_events_in_wait_list=" + std::to_string(count) + ",");
  }
}

TEST_F(FakeRepeatedCalls, OnlyACompletedEventIsRemembered) {
  fake("hold");
  Id event = doubling(a, b, queue).start();
  EXPECT_GT(get(clf_event_command_execution_status, event), CL_COMPLETE);
  fake("resume");
  run(clf_event_wait, event);
  fake("record");
  EXPECT_EQ(get(clf_event_command_execution_status, event), CL_COMPLETE);
  run(clf_event_wait, event);
  EXPECT_EQ(fake("trace"), "");
  // The next event takes the place of this one in the object table.
  event.close();
  fake("fail-command -5");
  event = doubling(a, b, queue).start();
  EXPECT_EQ(get(clf_event_command_execution_status, event), -5);
  EXPECT_EQ(attempt(clf_event_wait, event).command_status, -5);
}

TEST_F(FakeRepeatedCalls, EachOfManyCallbacksComesOnceWhetherItIsPolledOrNot) {
  constexpr clf_token kCallbacks = 40;
  fake("hold; callbacks never");
  for (clf_token token = 1; token <= kCallbacks; ++token) {
    run(clf_event_set_callback, doubling(a, b, queue).start(), token, CL_COMPLETE);
    EXPECT_TRUE(token % 30 != 0 || take_notifications(0).empty());
  }
  const std::jthread resumer([] { fake("resume"); });
  std::multiset<clf_token> called;
  EXPECT_TRUE(eventually([&] {
    for (const Notification& each : take_notifications(10)) called.insert(each.token);
    return called.size() >= kCallbacks;
  }));
  EXPECT_EQ(Words(called.begin(), called.end()), counting<Word>(kCallbacks, 1));
}

}  // namespace
}  // namespace test
