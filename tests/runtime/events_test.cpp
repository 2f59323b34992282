// Events and notifications, however the driver calls back.
#include <map>

#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr int32_t kUsersCode = -77;

class Events : public OnDevice {
 protected:
  Id marker(const Words& wait_for = {}) {
    return make(clf_command_queue_marker_async, queue, wait_for);
  }

  /// The status of the one call that the token gets.
  static int32_t called_with(clf_token token) {
    const auto notifications = await_last(token);
    EXPECT_EQ(notifications.size(), 1U);
    EXPECT_EQ(notifications[0].flags, CLF_NOTIFY_CALL | CLF_NOTIFY_LAST);
    EXPECT_FALSE(is_notified_soon(token));
    return notifications[0].status;
  }
};
using HazardOfEvents = Events;
using FakeEvents = Events;

TEST_F(Events, ACallbackComesOnceForAnEventThatHasEndedOrIsYetTo) {
  const Id gate = user_event();
  const Id event = marker({gate});
  run(clf_event_set_callback, event, 1);
  EXPECT_FALSE(is_notified_soon(1));
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(called_with(1), CL_COMPLETE);
  run(clf_event_set_callback, event, 2);
  EXPECT_EQ(called_with(2), CL_COMPLETE);
}

TEST_F(Events, AWaitCanGiveUp) {
  const Id gate = user_event();
  const Id event = marker({gate});
  EXPECT_FALSE(get(clf_event_wait_within, Words{event}, 5));
  run(clf_event_set_status, gate, 0);
  EXPECT_TRUE(get(clf_event_wait_within, Words{event}, 60000));
  run(clf_event_wait_all, kNone);
}

TEST_F(Events, AStatusIsSetOnceAndOnlyOnAUserEvent) {
  const Id gate = user_event();
  EXPECT_NE(attempt(clf_event_set_status, gate, CL_RUNNING).code, CLF_SUCCESS);
  run(clf_event_set_status, gate, 0);
  EXPECT_NE(attempt(clf_event_set_status, gate, 0).code, CLF_SUCCESS);
  EXPECT_NE(attempt(clf_event_set_status, marker(), 0).code, CLF_SUCCESS);
}

TEST_F(Events, ProfilingTimesAreInOrder) {
  const Id timed = make(clf_context_create_command_queue, context, 0, CL_QUEUE_PROFILING_ENABLE);
  const Id event =
      make(clf_command_queue_fill_buffer_async, timed, buffer(64), Bytes(4), 0, kWhole);
  run(clf_event_wait, event);
  EXPECT_LE(get(clf_event_profiling_command_queued, event),
            get(clf_event_profiling_command_start, event));
  EXPECT_LE(get(clf_event_profiling_command_start, event),
            get(clf_event_profiling_command_end, event));
}

TEST_F(Events, ADestructorCallbackComesWhenTheObjectIsGone) {
  const Id values = buffer(4);
  run(clf_mem_object_set_destructor_callback, values, 3);
  EXPECT_FALSE(is_notified_soon(3));
  values.close();
  called_with(3);
}

TEST_F(HazardOfEvents, TenThousandCallbacksComeOnceEachWhileTheirThreadUsesOpenCl) {
  constexpr clf_token kCount = 10000;
  const Id values = buffer_from(Ints{1});
  for (clf_token token = 1; token <= kCount; ++token) run(clf_event_set_callback, marker(), token);
  std::map<clf_token, int> seen;
  EXPECT_TRUE(eventually([&] {
    for (const Notification& notification : take_notifications(10)) {
      EXPECT_EQ(++seen[notification.token], 1);
    }
    EXPECT_EQ(read<int32_t>(values), Ints{1});
    return seen.size() == kCount;
  }));
}

TEST_F(HazardOfEvents, AFailedCommandGivesItsStatusAndLetsItsMemoryGo) {
  const Id gate = user_event();
  const Id values = buffer(4);
  const Bytes host(4);
  const Id event =
      make(clf_command_queue_read_buffer_async, queue, values, host, 4, 0, kWhole, Words{gate});
  run(clf_event_set_status, gate, kUsersCode);
  const Error error = attempt(clf_event_wait, event);
  EXPECT_NE(error.code, CLF_SUCCESS);
  EXPECT_LT(error.command_status, 0);
  EXPECT_EQ(error.command_status, get(clf_event_command_execution_status, event));
  await_last(4);
  run(clf_event_set_callback, event, 5);
  EXPECT_EQ(called_with(5), error.command_status);
  EXPECT_EQ(attempt(clf_event_describe_failure, error.command_status).code, error.code);
}

TEST_F(HazardOfEvents, WaitingBehindAnEventThatHasAlreadyFailedDoesNotHang) {
  const Id gate = user_event();
  run(clf_event_set_status, gate, kUsersCode);
  const Error error =
      attempt(clf_command_queue_read_buffer, queue, buffer(4), Bytes(4), 0, kWhole, Words{gate});
  EXPECT_NE(error.code, CLF_SUCCESS);
  EXPECT_THROW(run(clf_event_wait, marker({gate})), Failed);
}

TEST_F(HazardOfEvents, FailingCommandsWhoseEventsNoOneHoldsIsSafe) {
  const Id values = buffer(4);
  const Id add = add_kernel();
  const Launch launch{add, queue, {1}, {values, values, values, 1}};
  launch.run();
  finish();
  for (int round = 0; round < 20; ++round) {
    const Id gate = user_event();
    run(clf_command_queue_fill_buffer, queue, values, Bytes(4), 0, kWhole, Words{gate});
    launch.run();
    const Id last = marker({gate});
    run(clf_event_set_status, gate, kUsersCode);
    EXPECT_LT(attempt(clf_event_wait, last).command_status, 0);
  }
}

TEST_F(HazardOfEvents, FlushingAndClosingAGatedQueueDoNotWait) {
  const Id gate = user_event();
  const Id values = buffer_from(Ints{0});
  const Id gated = make(clf_context_create_command_queue, context);
  run(clf_command_queue_fill_buffer, gated, values, bytes(Ints{4}), 0, kWhole, Words{gate});
  run(clf_command_queue_flush, gated);
  gated.close();
  run(clf_event_set_status, gate, 0);
  EXPECT_TRUE(eventually([&] { return read<int32_t>(values) == Ints{4}; }));
}

TEST_F(HazardOfEvents, ClosingAnUnsetUserEventFailsItsWaiters) {
  const Id gate = user_event();
  const Id event = marker({gate});
  gate.close();
  EXPECT_LT(attempt(clf_event_wait, event).command_status, 0);
}

TEST_F(FakeEvents, WaitingForSeveralGivesTheFirstFailure) {
  const Id good = marker();
  fake("fail-command -5");
  const Id first = marker();
  fake("fail-command -4");
  const Error error = attempt(clf_event_wait_all, Words{good, first, marker()});
  EXPECT_EQ(error.command_status, CL_OUT_OF_RESOURCES);
  EXPECT_HAS(error.message, "CL_OUT_OF_RESOURCES");
}

TEST_F(FakeEvents, ACallbackFlushesTheQueue) {
  fake("run on-flush");
  run(clf_event_set_callback, marker(), 1);
  EXPECT_EQ(called_with(1), CL_COMPLETE);
}

TEST_F(FakeEvents, APlainTransferReturnsOnlyWhenItsMemoryIsFree) {
  fake("run on-wait");
  const Id picture = image(kFourByFour);
  const Id memory = make(clf_context_svm_alloc, context, 4);
  run(clf_command_queue_write_buffer, queue, buffer(4), Bytes(4), 0, kWhole);
  EXPECT_EQ(fake_number("pending"), 0U);
  run(clf_command_queue_write_image, queue, picture, Bytes(64));
  EXPECT_EQ(fake_number("pending"), 0U);
  run(clf_command_queue_svm_write, queue, memory, Bytes(4), kWhole);
  EXPECT_EQ(fake_number("pending"), 0U);
}

TEST_F(FakeEvents, AContextReportsErrorsUntilItIsGone) {
  const Id watched = make(clf_context_create, Words{device}, kNone, 8);
  fake("context-error out of cheese");
  fake("context-error again");
  watched.close();
  const auto notifications = await_last(8);
  ASSERT_EQ(notifications.size(), 3U);
  EXPECT_EQ(notifications[0].message, "out of cheese");
  EXPECT_EQ(notifications[1].flags, CLF_NOTIFY_CALL);
  EXPECT_EQ(notifications[2].flags, CLF_NOTIFY_LAST);
}

class FakeCallbacks : public Events, public testing::WithParamInterface<const char*> {
 protected:
  FakeCallbacks() { fake(std::string("callbacks ") + GetParam()); }
};

TEST_P(FakeCallbacks, ComeOnceWithTheRealStatus) {
  clf_token token = 0;
  for (const int32_t status : {CL_COMPLETE, kUsersCode}) {
    fake("hold; fail-command " + std::to_string(status));
    const Id event = marker();
    run(clf_event_set_callback, event, ++token);
    fake("resume");
    EXPECT_EQ(called_with(token), status);
    run(clf_event_set_callback, event, ++token);
    event.close();
    EXPECT_EQ(called_with(token), status);
  }
}

TEST_P(FakeCallbacks, AreNotNeededToLetMemoryGo) {
  const Bytes host(4);
  fake("hold; fail-command -5");
  make(clf_command_queue_read_buffer_async, queue, buffer(4), host, 1, 0, kWhole).close();
  EXPECT_FALSE(is_notified_soon(1));
  fake("resume");
  EXPECT_EQ(await_last(1).size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(, FakeCallbacks,
                         testing::Values("early", "late", "never", "wrong-status"));

}  // namespace
}  // namespace test
