// A write sends the bytes that an earlier async read brings to its host memory.
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

/// Reads of known values into `between`, which the tests then write from.
class Relay {
 public:
  explicit Relay(const Workplace& place) : target(place.buffer(64)), place_(place) {}

  [[nodiscard]] Id start_read(const Words& wait_for = {}) {
    between.assign(values.size(), -1);
    run(clf_command_queue_fill_buffer, place_.queue, large_, Bytes(64), 0, kWhole);
    return make(clf_command_queue_read_buffer_async, place_.queue, source_, bytes(between), 0, 0,
                kWhole, wait_for);
  }
  [[nodiscard]] Id start_write(clf_command_queue queue, const Words& wait_for = {}) {
    return make(clf_command_queue_write_buffer_async, queue, target, bytes(between), 0, 0, kWhole,
                wait_for);
  }
  /// Gives what the target holds once the event has ended, and clears it.
  [[nodiscard]] Ints written_by(const Id& event) const {
    run(clf_event_wait, event);
    Ints written = place_.read<int32_t>(target);
    run(clf_command_queue_fill_buffer, place_.queue, target, Bytes(4), 0, kWhole);
    place_.finish();
    return written;
  }

  const Ints values = counting<int32_t>(16);
  const Id target;
  Ints between;

 private:
  const Workplace& place_;
  const Id source_ = place_.buffer_from(values);
  const Id large_ = place_.buffer(4 << 20);
};

void expect_buffer_writes_to_follow_reads(const Workplace& place) {
  Relay relay(place);
  relay.start_read().close();
  EXPECT_EQ(relay.written_by(relay.start_write(place.queue)), relay.values);

  const Id other = place.second_queue();
  EXPECT_EQ(relay.written_by(relay.start_write(other, Words{relay.start_read()})), relay.values);

  const Id gate = place.user_event();
  relay.start_read(Words{gate}).close();
  const Id behind_gate = relay.start_write(place.queue);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(relay.written_by(behind_gate), relay.values);

  relay.start_read().close();
  const Id of_the_end = make(clf_command_queue_write_buffer_async, place.queue, relay.target,
                             &relay.between.back(), 4, 0, 0, kWhole);
  EXPECT_EQ(relay.written_by(of_the_end).front(), relay.values.back());
}

void expect_svm_writes_to_follow_reads(const Workplace& place) {
  Relay relay(place);
  const Id shared = make(clf_context_svm_alloc, place.context, 64);
  for (const bool is_async : {false, true}) {
    run(clf_command_queue_svm_mem_fill, place.queue, shared, Bytes(4), kWhole);
    relay.start_read().close();
    if (is_async) {
      make(clf_command_queue_svm_write_async, place.queue, shared, bytes(relay.between), 0, kWhole)
          .close();
    } else {
      run(clf_command_queue_svm_write, place.queue, shared, bytes(relay.between), kWhole);
    }
    Ints seen(relay.values.size());
    run(clf_command_queue_svm_read, place.queue, shared, bytes(seen), kWhole);
    EXPECT_EQ(seen, relay.values) << "async: " << is_async;
  }
}

using HazardOfReadThenWrite = OnDevice;

TEST_F(HazardOfReadThenWrite, AnAsyncWriteSendsWhatTheReadBrings) {
  expect_buffer_writes_to_follow_reads(*this);
}

TEST_F(HazardOfReadThenWrite, AWriteToSvmMemorySendsWhatTheReadBrings) {
  if (!has_svm()) GTEST_SKIP() << "the device has no SVM";
  expect_svm_writes_to_follow_reads(*this);
}

TEST_F(HazardOfReadThenWrite, AWriteDoesNotWaitForAReadThatComesAfterIt) {
  // Oclgrind runs no queue while a user event is unset.
  if (driver_name() == "oclgrind") return;
  Relay relay(*this);
  const Id gate = user_event();
  const Id later = relay.start_read(Words{gate});
  const Id other = second_queue();
  run(clf_event_wait, relay.start_write(other));
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(relay.written_by(later), Ints(relay.values.size(), -1));
}

class FakeEarlyCopies : public PosingAsNvidia, public Workplace {
 protected:
  FakeEarlyCopies() { fake("copy-writes-early"); }
};

/// Lets the fake driver's commands run only once the test has had time to enqueue its write.
class SlowDevice {
 public:
  SlowDevice() { fake("hold"); }

 private:
  std::jthread resumer_{[](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      fake("resume; hold");
    }
    fake("resume");
  }};
};

TEST_F(FakeEarlyCopies, WritesAreHeldBackUntilTheReadHasEnded) {
  const SlowDevice slow;
  expect_buffer_writes_to_follow_reads(*this);
  expect_svm_writes_to_follow_reads(*this);
}

TEST_F(FakeEarlyCopies, AWriteFailsIfItsTurnDoes) {
  Relay relay(*this);
  const Id gate = user_event();
  const Id write = relay.start_write(queue, Words{relay.start_read(Words{gate})});
  run(clf_event_set_status, gate, -5);
  EXPECT_NE(attempt(clf_event_wait, write).code, CLF_SUCCESS);
}

TEST_F(FakeEarlyCopies, OnlyMemoryThatAReadIsStillFillingIsHeldBack) {
  Relay relay(*this);
  run(clf_event_wait, relay.start_read());
  fake("record; hold");
  relay.start_write(queue).close();
  Ints halves(2);
  make(clf_command_queue_read_buffer_async, queue, relay.target, halves.data(), 4, 0, 0, kWhole)
      .close();
  make(clf_command_queue_write_buffer_async, queue, relay.target, &halves[1], 4, 0, 0, kWhole)
      .close();
  EXPECT_EQ(fake_number("count clCreateUserEvent"), 0U);
  fake("resume");
  finish();
}

}  // namespace
}  // namespace test
