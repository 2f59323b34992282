// Commands that start 2 GiB or more into their memory, where NVIDIA's driver cuts offsets short.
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

using HazardOfFarOffsets = OnDevice;

TEST_F(HazardOfFarOffsets, CommandsReachTheRightBytes) {
  // A CPU's driver would take the memory from the host, and some write to all of it.
  if (!on_fake_driver() && get(clf_device_host_unified_memory, device))
    GTEST_SKIP() << "the device has no memory of its own";
  if (get(clf_device_max_mem_alloc_size, device) < kHugeSize)
    GTEST_SKIP() << "the device has no buffers of that size";
  const Id huge = buffer(kHugeSize);
  for (const Word offset : kFarPlaces) expect_commands_to_reach(*this, huge, offset);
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
