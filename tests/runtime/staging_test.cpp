// Transfers through pinned slots, and transfers in steps.
#include <algorithm>
#include <cstring>
#include <regex>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

/// More pieces than there are slots, and a last one that is short.
constexpr size_t kCount = ((size_t{7} << 20) + 12) / 4;

struct StagingIsOn {
  StagingIsOn() { setenv("CLFRAME_STAGING", "on", 1); }
};

class HazardOfStaging : StagingIsOn, public OnDevice {
 protected:
  const Ints values = counting<int32_t>(kCount);
};
using FakeStaging = HazardOfStaging;
using FakeStagingChoice = Checked;
using Steps = OnDevice;

TEST_F(HazardOfStaging, MovesEveryByteAndNoOther) {
  const Id whole = buffer_from(Ints(kCount + 2, -1));
  run(clf_command_queue_write_buffer, queue, whole, bytes(values), 4, kWhole);
  Ints expected = values;
  expected.insert(expected.begin(), -1);
  expected.push_back(-1);
  EXPECT_TRUE(read<int32_t>(whole) == expected);
  Ints part(kCount + 1, -2);
  run(clf_command_queue_read_buffer, queue, whole, bytes(part), 4, 4 * kCount);
  EXPECT_TRUE(std::equal(values.begin(), values.end(), part.begin()));
  EXPECT_EQ(part.back(), -2);
}

TEST_F(HazardOfStaging, AWriteSeesWhatAnEarlierCommandPutInItsMemory) {
  if (on_fake_driver()) fake("run on-wait");
  const Id source = buffer_from(values);
  const Id target = buffer(4 * kCount);
  Ints host(kCount);
  const Id earlier =
      make(clf_command_queue_read_buffer_async, queue, source, bytes(host), 0, 0, kWhole);
  run(clf_command_queue_write_buffer, queue, target, bytes(host), 0, kWhole);
  EXPECT_TRUE(read<int32_t>(target) == values);
}

TEST_F(HazardOfStaging, AReadKeepsToItsWaitList) {
  const Id other = make(clf_context_create_command_queue, context);
  const Id target = buffer_from(Ints(kCount));
  const Id gate = user_event();
  const Id copied = make(clf_command_queue_copy_buffer_async, other, buffer_from(values), target, 0,
                         0, kWhole, Words{gate});
  const auto open = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    run(clf_event_set_status, gate, 0);
  };
  const std::jthread opener(open);
  Ints host(kCount);
  run(clf_command_queue_read_buffer, queue, target, bytes(host), 0, kWhole, Words{copied});
  EXPECT_TRUE(host == values);
}

TEST_F(HazardOfStaging, AsyncTransfersKeepTheirPlaceInTheQueue) {
  const Id first = buffer(4 * kCount);
  const Id second = buffer(4 * kCount);
  const Id gate = user_event();
  Ints host(kCount);
  make(clf_command_queue_write_buffer_async, queue, first, bytes(values), 1, 0, kWhole, Words{gate})
      .close();
  run(clf_command_queue_copy_buffer, queue, first, second, 0, 0, kWhole);
  const Id done =
      make(clf_command_queue_read_buffer_async, queue, second, bytes(host), 0, 0, kWhole);
  run(clf_command_queue_fill_buffer, queue, second, Bytes(4), 0, kWhole);
  EXPECT_FALSE(is_notified_soon(1));
  run(clf_event_set_status, gate, 0);
  run(clf_event_wait, done);
  EXPECT_TRUE(host == values);
  await_last(1);
  finish();
}

TEST_F(HazardOfStaging, AnAsyncTransferFailsWithItsWaitList) {
  const Id gate = user_event();
  const Id done = make(clf_command_queue_write_buffer_async, queue, buffer(4 * kCount),
                       bytes(values), 1, 0, kWhole, Words{gate});
  run(clf_event_set_status, gate, -5);
  EXPECT_LT(attempt(clf_event_wait, done).command_status, 0);
  await_last(1);
}

TEST_F(HazardOfStaging, AForbiddenTransferIsRefusedAtOnceAndHarmsNoOtherCommand) {
  const Id other = buffer_from(Ints{0});
  const Id gate = user_event();
  run(clf_command_queue_marker, queue, Words{gate});
  for (const Word flag : {CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY}) {
    const Id locked = make(clf_context_create_buffer, context, 64, flag);
    const Bytes host(64);
    const Words wait_for{gate};
    std::vector<Error> errors;
    if (flag != CL_MEM_HOST_READ_ONLY) {
      errors = {attempt(clf_command_queue_read_buffer_async, queue, locked, host, 0, 0, kWhole),
                attempt(clf_command_queue_read_buffer, queue, locked, host, 0, kWhole, wait_for),
                attempt(clf_transfer_begin, queue, locked, CLF_TRANSFER_READ, 64, 0, kWhole)};
    } else {
      errors = {attempt(clf_command_queue_write_buffer_async, queue, locked, host, 0, 0, kWhole),
                attempt(clf_command_queue_write_buffer, queue, locked, host, 0, kWhole, wait_for),
                attempt(clf_transfer_begin, queue, locked, CLF_TRANSFER_WRITE, 64, 0, kWhole)};
    }
    for (const Error& error : errors) EXPECT_ERROR(error, CL_INVALID_OPERATION, "HOST_");
  }
  run(clf_command_queue_fill_buffer, queue, other, bytes(Ints{5}), 0, kWhole);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(read<int32_t>(other), Ints{5});
}

TEST_F(HazardOfStaging, BuffersAndEventsLookAsThePlainOnesDo) {
  const Id made = make(clf_context_buffer_from, context, bytes(values), CL_MEM_READ_ONLY, kWhole);
  EXPECT_EQ(get(clf_mem_object_flags, made), Word{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR});
  const clf_buffer_region region{0, 4};
  const Id part = make(clf_buffer_create_sub_buffer, made, &region);
  EXPECT_NE(get(clf_mem_object_flags, part) & CL_MEM_COPY_HOST_PTR, 0U);
  Ints host(kCount);
  const Id event =
      make(clf_command_queue_read_buffer_async, queue, made, bytes(host), 0, 0, kWhole);
  run(clf_event_wait, event);
  EXPECT_EQ(get(clf_event_command_type, event), unsigned{CL_COMMAND_READ_BUFFER});
}

TEST_F(HazardOfStaging, AnAsyncWriteSeesWhatAnEarlierCommandPutInItsMemory) {
  const Ints expected = counting<int32_t>(kCount, 9);
  const Id target = buffer(4 * kCount);
  const Id gate = user_event();
  Ints host(kCount);
  const Id earlier = make(clf_command_queue_read_buffer_async, queue, buffer_from(expected),
                          bytes(host), 0, 0, kWhole, Words{gate});
  const Id later =
      make(clf_command_queue_write_buffer_async, queue, target, bytes(host), 0, 0, kWhole);
  run(clf_event_set_status, gate, 0);
  EXPECT_TRUE(read<int32_t>(target) == expected);
}

TEST_F(FakeStaging, ARefusedFlushDoesNotMakeAGatedTransferWait) {
  const Ints values = counting<int32_t>(1 << 18);
  const Id target = buffer(4 * values.size());
  const Id gate = user_event();
  fake("fail clFlush 1");
  const Id written = make(clf_command_queue_write_buffer_async, queue, target, bytes(values), 0, 0,
                          kWhole, Words{gate});
  EXPECT_EQ(fake("fired"), "1");
  run(clf_event_set_status, gate, 0);
  run(clf_event_wait, written);
  EXPECT_EQ(read<int32_t>(target), values);
}

TEST_F(FakeStaging, AnAsyncTransferIsRefusedAtOnceIfTheDriverWouldRefuseThePlainOne) {
  const Id target = buffer_from(values);
  fake("hold; fail clEnqueueWriteBuffer always -13");
  EXPECT_ERROR(
      attempt(clf_command_queue_write_buffer_async, queue, target, bytes(values), 0, 0, kWhole),
      CL_MISALIGNED_SUB_BUFFER_OFFSET);
}

TEST_F(FakeStagingChoice, AnAsyncTransferRunsOnItsQueuesDevice) {
  setenv("CLFRAME_STAGING", "on", 1);
  fake("devices 0 2; record");
  const Words devices = get_list(clf_platform_devices, get_list(clf_platform_all).at(0));
  const Id context = make(clf_context_create, devices);
  const Id queue = make(clf_context_create_command_queue, context, devices.at(1));
  const Id target = make(clf_context_create_buffer, context, 64);
  const Bytes host(64);
  run(clf_event_wait,
      make(clf_command_queue_write_buffer_async, queue, target, host, 0, 0, kWhole));
  const std::string trace = fake("trace all");
  std::smatch piece;
  ASSERT_TRUE(std::regex_search(
      trace, piece, std::regex(R"(clEnqueueWriteBuffer\(command_queue=(\w+),[^\n]* size=64,)")));
  EXPECT_HAS(trace, "device=device2, properties=0) = queue1",
             "device=device2, properties=0) = " + piece.str(1));
}

TEST_F(FakeStaging, AnAsyncTransferIsStagedUnlessItsQueueProfiles) {
  const Id target = buffer(4 * kCount);
  const Id timed = make(clf_context_create_command_queue, context, 0, CL_QUEUE_PROFILING_ENABLE);
  run(clf_event_wait,
      make(clf_command_queue_write_buffer_async, timed, target, bytes(values), 0, 0, kWhole));
  EXPECT_EQ(calls("clEnqueueWriteBuffer"), 1U);
  run(clf_event_wait,
      make(clf_command_queue_write_buffer_async, queue, target, bytes(values), 0, 0, kWhole));
  EXPECT_GT(calls("clEnqueueWriteBuffer"), 5U);
}

TEST_F(FakeStaging, ReusesOneRingAndBoundsThemAll) {
  const Id first = buffer_from(values);
  EXPECT_TRUE(read<int32_t>(first) == values);
  EXPECT_EQ(calls("clEnqueueMapBuffer"), 1U);
  EXPECT_GT(calls("clEnqueueReadBuffer"), 4U);
  const std::vector<Workplace> places(8);
  for (const Workplace& place : places) {
    EXPECT_TRUE(place.read<int32_t>(place.buffer_from(values)) == values);
  }
  EXPECT_LE(fake_number("allocated"), (Word{128} << 20) + (4 * kCount));
}

TEST_F(FakeStaging, ReportsTheFailureOfAnyCallOrCommand) {
  const Id target = buffer_from(values);
  Ints host(kCount);
  for (int call = 1; call == 1 || fake("fired") == "1"; ++call) {
    std::ranges::fill(host, 0);
    fake("fail * " + std::to_string(call));
    const Error error =
        attempt(clf_command_queue_read_buffer, queue, target, bytes(host), 0, kWhole);
    EXPECT_TRUE(error.code == kInjected || (error.code == CLF_SUCCESS && host == values)) << call;
  }
  fake("reset; fail-command -5");
  EXPECT_EQ(
      attempt(clf_command_queue_read_buffer, queue, target, bytes(host), 0, kWhole).command_status,
      -5);
}

TEST_F(FakeStagingChoice, CanBeTurnedOff) {
  setenv("CLFRAME_STAGING", "off", 1);
  fake("discrete");
  const Workplace place;
  EXPECT_EQ(place.read<char>(place.buffer(64 << 20)).size(), 64U << 20);
  EXPECT_EQ(calls("clEnqueueReadBuffer"), 1U);
}

TEST_F(FakeStagingChoice, IsNotForADeviceThatSharesTheHostsMemory) {
  const Workplace place;
  EXPECT_EQ(place.read<char>(place.buffer(64 << 20)).size(), 64U << 20);
  EXPECT_EQ(calls("clEnqueueReadBuffer"), 1U);
}

TEST_F(FakeStagingChoice, IsNotForSmallSizes) {
  fake("discrete");
  const Workplace place;
  EXPECT_EQ(place.read<char>(place.buffer(64 << 10)).size(), 64U << 10);
  EXPECT_EQ(calls("clEnqueueMapBuffer"), 0U);
}

void take_steps(clf_id transfer, Ints& host) {
  auto* position = reinterpret_cast<char*>(host.data());
  for (clf_view view; (view = get(clf_transfer_next, transfer)).size != 0; position += view.size) {
    clf_memory_copy(view.writable ? view.data : position, view.writable ? position : view.data,
                    view.size);
  }
  EXPECT_EQ(position, reinterpret_cast<char*>(host.data() + host.size()));
}

TEST_F(Steps, WriteAndReadABuffer) {
  Ints values = counting<int32_t>(kCount);
  const Id target = buffer(4 * kCount);
  take_steps(make(clf_transfer_begin, queue, target, CLF_TRANSFER_WRITE, 4 * kCount, 0, kWhole),
             values);
  Ints host(kCount);
  take_steps(make(clf_transfer_begin, queue, target, CLF_TRANSFER_READ, 4 * kCount, 0, kWhole),
             host);
  EXPECT_TRUE(host == values);
}

TEST_F(Steps, FillANewBufferThatTheHostMayNotWrite) {
  Ints values = counting<int32_t>(kCount);
  clf_id made = 0;
  const Id transfer =
      make(clf_transfer_begin_buffer, context, 4 * kCount, CL_MEM_HOST_READ_ONLY, kWhole, &made);
  const Id sealed(made);
  take_steps(transfer, values);
  EXPECT_TRUE(read<int32_t>(sealed) == values);
}

}  // namespace
}  // namespace test
