// Commands that start 2 GiB or more into their memory, and fills that long. NVIDIA's driver counts
// their bytes in 32 bits.
#include <sstream>

#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr Word kGiB = Word{1} << 30U;
constexpr Word kHugeSize = (4 * kGiB) + 4096;
constexpr std::array kFarPlaces{(2 * kGiB) + 1028, (4 * kGiB) - 32, (4 * kGiB) + 1028};

/// Runs each kind of command on 64 bytes at the offset, and sees them with a plain read or write.
void expect_commands_to_reach(const Workplace& place, const Id& huge, Word offset) {
  SCOPED_TRACE(offset);
  const Id& queue = place.queue;
  const Bytes values = counting<uint8_t>(64);
  const Id small = place.buffer_from(values);
  const Id picture = place.image(kFourByFour);
  const auto take = [&] {
    Bytes seen(values.size());
    run(clf_command_queue_read_buffer, queue, huge, seen, offset, kWhole);
    run(clf_command_queue_write_buffer, queue, huge, Bytes(values.size()), offset, kWhole);
    return seen;
  };
  take();

  for (const std::size_t pattern_size : {1, 4}) {
    run(clf_command_queue_fill_buffer, queue, huge, Bytes(pattern_size, 7), offset, values.size());
    EXPECT_EQ(take(), Bytes(values.size(), 7));
  }
  const Words sides{16, 4};
  for (const Words& origin : {Words{offset}, Words{offset % 16, offset / 16}}) {
    run(clf_command_queue_write_buffer_rect, queue, huge, values, sides, origin);
    Bytes seen(values.size());
    run(clf_command_queue_read_buffer_rect, queue, huge, seen, sides, origin);
    EXPECT_EQ(seen, values);
    const Id back = place.buffer_from(Bytes(values.size()));
    run(clf_command_queue_copy_buffer_rect, queue, huge, back, sides, origin);
    EXPECT_EQ(place.read<uint8_t>(back), values);
    EXPECT_EQ(take(), values);
    run(clf_command_queue_copy_buffer_rect, queue, small, huge, sides, Words{}, origin);
    EXPECT_EQ(take(), values);
  }

  run(clf_command_queue_write_buffer, queue, huge, values, offset, kWhole);
  run(clf_command_queue_copy_buffer_to_image, queue, huge, picture, offset);
  take();
  run(clf_command_queue_copy_image_to_buffer, queue, picture, huge, Words{}, Words{}, offset);
  EXPECT_EQ(take(), values);
}

class HazardOfFarOffsets : public OnDevice {
 protected:
  void SetUp() override {
    // A CPU's driver would take the memory from the host.
    if (get(clf_device_host_unified_memory, device) != 0)
      GTEST_SKIP() << "the device has no memory of its own";
    if (get(clf_device_max_mem_alloc_size, device) < kHugeSize)
      GTEST_SKIP() << "the device has no buffers of that size";
  }
};

TEST_F(HazardOfFarOffsets, CommandsReachTheRightBytes) {
  const Id huge = buffer(kHugeSize);
  for (const Word offset : kFarPlaces) expect_commands_to_reach(*this, huge, offset);
}

TEST_F(HazardOfFarOffsets, ALongFillEndsAndSetsExactlyItsBytes) {
  const Id bytes = make(clf_command_queue_create_array, queue, CLF_ARG_UCHAR, Words{kHugeSize});
  for (const Word size : {2 * kGiB, (4 * kGiB) + 7}) {
    run(clf_command_queue_fill_buffer, queue, bytes, Bytes(4), 0, kWhole);
    run(clf_command_queue_fill_buffer, queue, bytes, Bytes{1}, 5, size);
    EXPECT_EQ(get(clf_device_array_argmax, bytes), 5U);
    EXPECT_EQ(get(clf_device_array_sum, bytes).integer, size);
  }
}

class FakeFarOffsets : public PosingAsNvidia, public Workplace {};

TEST_F(FakeFarOffsets, NvidiasDriverIsGivenOnlyShortOnes) {
  const Id huge = buffer(kHugeSize);
  for (const Word offset : kFarPlaces) {
    fake("record");
    expect_commands_to_reach(*this, huge, offset);
    std::istringstream trace(fake("trace"));
    for (std::string call; std::getline(trace, call);) {
      const bool takes_any =
          call.starts_with("clEnqueueReadBuffer(") || call.starts_with("clEnqueueWriteBuffer(");
      EXPECT_TRUE(takes_any || call.find(std::to_string(offset)) == std::string::npos) << call;
    }
    // Two fills, four boxes with each of two origins, and two copies with an image.
    EXPECT_EQ(fake_number("count clCreateSubBuffer"), 12U);
  }
}

TEST_F(FakeFarOffsets, ALongFillComesInPartsThatWaitForEachOther) {
  constexpr Word kSize = (kGiB / 2) + 4;
  const Id target = buffer(kSize + 8);
  const Id gate = user_event();
  const Id unordered = second_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  fake("record");
  const Id filled = make(clf_command_queue_fill_buffer_async, unordered, target, Bytes(4, 7), 4,
                         kSize, Words{gate});
  EXPECT_EQ(fake_number("count clEnqueueFillBuffer"), 2U);
  EXPECT_GT(get(clf_event_command_execution_status, filled), CL_COMPLETE);
  run(clf_event_set_status, gate, 0);
  run(clf_event_wait, filled);
  Bytes end(12);
  run(clf_command_queue_read_buffer, queue, target, end, kSize - 4, kWhole);
  EXPECT_EQ(end, (Bytes{7, 7, 7, 7, 7, 7, 7, 7, 0, 0, 0, 0}));
}

TEST_F(FakeFarOffsets, ALongFillOfSvmMemoryComesInParts) {
  constexpr Word kSize = (kGiB / 2) + 4;
  const Id memory = make(clf_context_svm_alloc, context, kSize);
  fake("record");
  run(clf_command_queue_svm_mem_fill, queue, memory, Bytes(4, 7), kWhole);
  EXPECT_EQ(fake_number("count clEnqueueSVMMemFill"), 2U);
  Bytes end(8);
  run(clf_command_queue_svm_read, queue, make(clf_svm_memory_slice, memory, kSize - 8, kWhole), end,
      kWhole);
  EXPECT_EQ(end, Bytes(8, 7));
}

TEST_F(FakeFarOffsets, ABoxThatTheDriverWouldCutShortIsRefused) {
  const Id from = buffer(kHugeSize);
  const Id to = buffer(kHugeSize);
  const auto copy = [&](const Words& sides, Word row_pitch, Word slice_pitch) {
    return attempt(clf_command_queue_copy_buffer_rect, queue, from, to, sides, Words{}, Words{},
                   row_pitch, slice_pitch);
  };
  EXPECT_ERROR(copy({4, 2}, 4 * kGiB, 0), CLF_UNSUPPORTED, "keeps only 32 bits");
  EXPECT_ERROR(copy({4 * kGiB}, 0, 0), CLF_UNSUPPORTED, "keeps only 32 bits");
  EXPECT_ERROR(copy({1, 1, 2}, 1, 4 * kGiB), CLF_UNSUPPORTED, "keeps only 32 bits");
  EXPECT_ERROR(attempt(clf_command_queue_write_buffer_rect, queue, to, Bytes(8), Words{4, 2},
                       Words{}, Words{}, 4 * kGiB),
               CLF_UNSUPPORTED, "keeps only 32 bits");
  EXPECT_EQ(copy({4}, 4 * kGiB, 0).code, CLF_SUCCESS);
  EXPECT_EQ(copy({4, 1, 2}, 4, 4 * kGiB).code, CLF_SUCCESS);
}

TEST_F(FakeFarOffsets, ALaunchsOffsetIsRefusedIfItExceeds32Bits) {
  const Id values = buffer(4);
  const Id own = kernel("kernel void k(global int* out) {}");
  Launch launch{own, queue, {1}, {values}, {}, {}, {(4 * kGiB) - 1}};
  launch.run();
  launch.run();
  ++launch.offset.front();
  EXPECT_ERROR(launch.attempt(), CL_INVALID_GLOBAL_OFFSET, "keeps only 32 bits");
}

TEST_F(FakeFarOffsets, OneIntoASubBufferCountsFromItsStart) {
  const Id whole = buffer(kHugeSize);
  const clf_buffer_region region{kGiB, 3 * kGiB};
  const Id part = make(clf_buffer_create_sub_buffer, whole, &region);
  run(clf_command_queue_fill_buffer, queue, part, Bytes{7}, (2 * kGiB) + 1, 1);
  Bytes seen(3);
  run(clf_command_queue_read_buffer, queue, whole, seen, 3 * kGiB, kWhole);
  EXPECT_EQ(seen, (Bytes{0, 7, 0}));
}

TEST_F(FakeFarOffsets, OneInHostMemoryGoesIntoThePointer) {
  const Word offset = (2 * kGiB) + 3;
  const auto host = std::make_unique_for_overwrite<uint8_t[]>(offset + 2);  // NOLINT(*-c-arrays)
  const Id source = buffer_from(Bytes{5, 6});
  fake("record");
  run(clf_command_queue_read_buffer_rect, queue, source, host.get(), offset + 2, Words{2}, Words{},
      Words{offset});
  EXPECT_EQ((Bytes{host[offset], host[offset + 1]}), (Bytes{5, 6}));
  EXPECT_EQ(fake("trace").find(std::to_string(offset)), std::string::npos);
}

}  // namespace
}  // namespace test
