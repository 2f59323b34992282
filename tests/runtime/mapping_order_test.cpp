// The order between mappings and commands, across queues and behind user events.
#include <algorithm>

#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr Word kSide = 512;
constexpr clf_image_desc kLargeImage{CL_MEM_OBJECT_IMAGE2D, kSide, kSide};

class HazardOfMappingOrder : public OnDevice {
 protected:
  /// Maps the whole buffer and writes the value to it.
  Id mapped_with(clf_buffer values, int32_t value) {
    Id mapping = make(clf_command_queue_map_buffer, queue, values, CL_MAP_WRITE, 0, kWhole);
    std::ranges::fill(view_of<int32_t>(mapping), value);
    return mapping;
  }

  /// Checks that a write through a mapping is seen by a read on the other queue.
  void expect_unmaps_before_reads(clf_command_queue mapper, clf_command_queue reader) {
    const Id picture = image(kLargeImage);
    Bytes seen(4 * kSide * kSide);
    for (uint8_t value = 1; value <= 12; ++value) {
      const Id mapping = make(clf_command_queue_map_image, mapper, picture, CL_MAP_WRITE);
      std::ranges::fill(view_of<uint8_t>(mapping), value);
      if (value % 2 == 0) run(clf_mapping_unmap, mapping);
      mapping.close();
      run(clf_command_queue_read_image, reader, picture, bytes(seen));
      ASSERT_EQ(std::ranges::count(seen, value), std::ssize(seen));
    }
  }

  Ints host{0};
};
using FakeMappingOrder = HazardOfMappingOrder;

TEST_F(HazardOfMappingOrder, AClosedMappingsBytesAreSeenOnAnotherQueue) {
  expect_unmaps_before_reads(queue, second_queue());
}

TEST_F(HazardOfMappingOrder, AClosedMappingsBytesAreSeenOnAnOutOfOrderQueue) {
  constexpr auto kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if ((get(clf_device_queue_properties, device) & kOutOfOrder) == 0)
    GTEST_SKIP() << "the device has no out-of-order queues";
  const Id unordered = second_queue(kOutOfOrder);
  expect_unmaps_before_reads(unordered, unordered);
}

TEST_F(FakeMappingOrder, OnlyACommandThatUsesTheMemoryOnAnotherQueueWaitsForAnUnmap) {
  const Id values = buffer_from(Floats{1});
  const Id other = second_queue();
  const Id add = add_kernel();
  const Launch launch{add, other, {1}, {values, values, values, 1}};
  launch.run();
  const Id mapping = mapped_with(values, 0);
  fake("hold");
  mapping.close();
  run(clf_command_queue_fill_buffer, queue, values, Bytes(4), 0, kWhole);
  run(clf_command_queue_fill_buffer, other, buffer(4), Bytes(4), 0, kWhole);
  EXPECT_EQ(calls("clEnqueueBarrierWithWaitList"), 0U);
  launch.run();
  launch.run();
  EXPECT_EQ(calls("clEnqueueBarrierWithWaitList"), 1U);
}

TEST_F(FakeMappingOrder, AnEarlierUnmapIsStillFollowedWhenALaterOneHasFailed) {
  const Id values = buffer_from(Ints{0});
  const Id first = mapped_with(values, 3);
  const Id second = mapped_with(values, 3);
  const Id gate = user_event();
  fake("hold");
  first.close();
  run(clf_mapping_unmap, second, Words{gate});
  run(clf_event_set_status, gate, -5);
  run(clf_command_queue_marker, second_queue());
  fake("record");
  make(clf_command_queue_read_buffer_async, second_queue(), values, bytes(host), 0, 0, kWhole)
      .close();
  EXPECT_EQ(fake_number("count clEnqueueBarrierWithWaitList"), 2U);
  fake("resume");
}

TEST_F(FakeMappingOrder, OnlyTheLastOfManyUnmapsInOneQueueIsFollowed) {
  const Id values = buffer(4);
  const std::array mappings{mapped_with(values, 3), mapped_with(values, 3), mapped_with(values, 3)};
  fake("hold");
  for (const Id& each : mappings) each.close();
  run(clf_command_queue_marker, queue);
  fake("record");
  const Id read =
      make(clf_command_queue_read_buffer_async, second_queue(), values, bytes(host), 0, 0, kWhole);
  EXPECT_EQ(fake_number("count clEnqueueBarrierWithWaitList"), 1U);
  fake("resume");
  run(clf_event_wait, read);
  EXPECT_EQ(host, Ints{3});
}

TEST_F(FakeMappingOrder, AnUnmapThatFailedIsReportedToTheNextCommand) {
  const Id values = buffer(4);
  const Id mapping = mapped_with(values, 3);
  fake("fail-command -5");
  mapping.close();
  EXPECT_ERROR(attempt(clf_command_queue_read_buffer, second_queue(), values, host, 0, kWhole),
               CL_OUT_OF_RESOURCES, "could not be unmapped");
}

TEST_F(FakeMappingOrder, AnUnmapRunsThoughItsFlushWasRefused) {
  const Id values = buffer(4);
  const Id mapping = mapped_with(values, 3);
  fake("run on-flush; fail clFlush 1");
  mapping.close();
  ASSERT_EQ(fake("fired"), "1");
  const Id read =
      make(clf_command_queue_read_buffer_async, second_queue(), values, bytes(host), 0, 0, kWhole);
  ASSERT_TRUE(eventually([] { return fake_number("pending") == 0; }));
  run(clf_event_wait, read);
  EXPECT_EQ(host, Ints{3});
}

TEST_F(HazardOfMappingOrder, EachOfTwoMappingsAtOneAddressIsKeptForACommand) {
  const Id values = buffer_from(Ints{6});
  const Id first = make(clf_command_queue_map_buffer, queue, values, CL_MAP_READ, 0, kWhole);
  const Id second = make(clf_command_queue_map_buffer, queue, values, CL_MAP_READ, 0, kWhole);
  const Id gate = user_event();
  const Id written = make(clf_command_queue_write_buffer_async, queue, buffer(4),
                          view_of<char>(first).data(), 4, 0, 0, kWhole, Words{gate});
  EXPECT_ERROR(attempt(clf_mapping_unmap, first), CLF_STILL_MAPPED);
  run(clf_event_set_status, gate, 0);
}

TEST_F(HazardOfMappingOrder, AnUnmapDoesNotStandBehindAGateThatItHasNoNeedOf) {
  const Id values = buffer(4);
  const Id mapping = mapped_with(values, 3);
  const Id gate = user_event();
  run(clf_command_queue_marker, queue, Words{gate});
  mapping.close();
  run(clf_command_queue_read_buffer, second_queue(), values, bytes(host), 0, kWhole);
  EXPECT_EQ(host, Ints{3});
  run(clf_event_set_status, gate, 0);
}

TEST_F(HazardOfMappingOrder, AnUnmapBehindAGateHoldsBackOnlyWhatNeedsItsBytes) {
  const Id other = second_queue();
  const Id whole = buffer_from(Ints(2048, 5));
  const clf_buffer_region first{0, 4096};
  const clf_buffer_region second{4096, 4096};
  const Id mapped_part = make(clf_buffer_create_sub_buffer, whole, &first);
  const Id sibling = make(clf_buffer_create_sub_buffer, whole, &second);
  const Id only_read = buffer_from(Ints{5});
  const Id closed = buffer(4);
  const Id gate = user_event();
  const Id mappings[] = {
      mapped_with(mapped_part, 1), mapped_with(closed, 1),
      make(clf_command_queue_map_buffer, queue, only_read, CL_MAP_READ, 0, kWhole)};
  for (const Id& each : mappings) run(clf_mapping_unmap, each, Words{gate});
  closed.close();
  // The new buffer's state may be where the closed one's was.
  const Id successor = buffer_from(Ints{5});
  for (const clf_buffer each : {clf_id{successor}, clf_id{sibling}, clf_id{only_read}}) {
    host = {0};
    run(clf_command_queue_read_buffer, other, each, bytes(host), 0, kWhole);
    EXPECT_EQ(host, Ints{5});
  }
  run(clf_event_set_status, gate, 0);
}

TEST_F(HazardOfMappingOrder, AGateThatBothACommandAndItsUnmapWaitForIsRefusedAndDoesNotHang) {
  const Id values = buffer(4);
  const Id mapping = mapped_with(values, 1);
  const Id gate = user_event();
  run(clf_command_queue_fill_buffer, second_queue(), values, Bytes(4), 0, kWhole, Words{gate});
  run(clf_mapping_unmap, mapping, Words{gate});
  EXPECT_ERROR(attempt(clf_event_set_status, gate, 0), CLF_STILL_MAPPED,
               "no wait for a user event");
}

TEST_F(FakeMappingOrder, AGateThatAnUnmapWaitsForUnseenIsRefusedAndDoesNotHang) {
  const Id values = buffer(4);
  const Id mapping = mapped_with(values, 1);
  const Id gate = user_event();
  const Id marker = make(clf_command_queue_marker_async, second_queue(), Words{gate});
  run(clf_command_queue_fill_buffer, second_queue(), values, Bytes(4), 0, kWhole, Words{gate});
  run(clf_mapping_unmap, mapping,
      Words{make(clf_event_from_native, get(clf_event_native_handle, marker))});
  EXPECT_ERROR(attempt(clf_event_set_status, gate, 0), CLF_STILL_MAPPED,
               "may be waiting for a user event");
  EXPECT_EQ(get(clf_event_command_execution_status, gate), CL_SUBMITTED);
}

TEST_F(HazardOfMappingOrder, AGateOpensAfterAnUnmapThatWaitsForUnflushedWork) {
  const Id values = buffer(4);
  const Id copy = buffer(4);
  const Id other = second_queue();
  const Id mapping = mapped_with(values, 3);
  if (on_fake_driver()) fake("run on-flush");
  const Id earlier =
      make(clf_command_queue_fill_buffer_async, queue, buffer(4), Bytes(4), 0, kWhole);
  const Id gate = user_event();
  run(clf_command_queue_copy_buffer, other, values, copy, 0, 0, kWhole, Words{gate});
  run(clf_mapping_unmap, mapping, Words{earlier});
  run(clf_event_set_status, gate, 0);
  run(clf_command_queue_read_buffer, other, copy, bytes(host), 0, kWhole);
  EXPECT_EQ(host, Ints{3});
}

TEST_F(HazardOfMappingOrder, AnUnmapStepsAsideForAGateThatItKnowsOnlyByANativeHandle) {
  const Id values = buffer(4);
  const Id other = second_queue();
  const Id mapping = mapped_with(values, 3);
  const Id gate = user_event();
  const Id marker = make(clf_command_queue_marker_async, second_queue(), Words{gate});
  run(clf_command_queue_marker, queue,
      Words{make(clf_event_from_native, get(clf_event_native_handle, marker))});
  mapping.close();
  run(clf_command_queue_read_buffer, other, values, bytes(host), 0, kWhole);
  EXPECT_EQ(host, Ints{3});
  run(clf_event_set_status, gate, 0);
}

TEST_F(HazardOfMappingOrder, ACommandBehindAGateMayBeEnqueuedWhileItsMemoryIsMapped) {
  const Id other = second_queue();
  const Id values = buffer(4);
  const Id copy = buffer(4);
  int32_t value = 0;
  for (const clf_command_queue each : {clf_id{queue}, clf_id{other}}) {
    // The gate is in the command's wait list, behind an event of that, or earlier in its queue.
    for (const int distance : {0, 1, 2}) {
      const Id mapping = mapped_with(values, ++value);
      const Id gate = user_event();
      const Id marker =
          make(clf_command_queue_marker_async, distance == 2 ? each : other, Words{gate});
      const Words wait_for = distance == 2 ? Words{} : Words{distance == 0 ? gate : marker};
      const Id copied =
          make(clf_command_queue_copy_buffer_async, each, values, copy, 0, 0, kWhole, wait_for);
      EXPECT_ERROR(attempt(clf_event_set_status, gate, 0), CLF_STILL_MAPPED, "close the mapping");
      mapping.close();
      run(clf_event_set_status, gate, 0);
      run(clf_event_wait_all, Words{copied, marker});
      EXPECT_EQ(read<int32_t>(copy), Ints{value});
    }
  }
}

TEST_F(HazardOfMappingOrder, AUserEventThatDoesNotHoldACommandBackDoesNotExcuseItsClash) {
  const Id values = buffer(4);
  const Id mapping = mapped_with(values, 1);
  const Id gate = user_event();
  run(clf_command_queue_marker, second_queue(), Words{gate});
  EXPECT_ERROR(attempt(clf_command_queue_fill_buffer, queue, values, Bytes(4), 0, kWhole),
               CLF_STILL_MAPPED);
  run(clf_event_set_status, gate, 0);
}

using FakeUnmap = Checked;

TEST_F(FakeUnmap, OnADiscreteDeviceItIsFlushedOnlyForAnotherQueue) {
  fake("discrete; run on-flush");
  const Workplace place;
  const Id other = make(clf_context_create_command_queue, place.context);
  const Id values = place.buffer(4);
  const Id mapping = make(clf_command_queue_map_buffer, place.queue, values, 0, 0, kWhole);
  view_of<int32_t>(mapping)[0] = 7;
  mapping.close();
  EXPECT_EQ(fake_number("pending"), 1U);
  run(clf_command_queue_copy_buffer, other, values, place.buffer(4), 0, 0, 4);
  run(clf_command_queue_flush, other);
  EXPECT_EQ(fake_number("pending"), 0U);
  EXPECT_EQ(place.read<int32_t>(values), Ints{7});
}

}  // namespace
}  // namespace test
