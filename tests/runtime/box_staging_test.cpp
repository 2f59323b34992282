// Staged transfers of rectangles and images. Their results are compared with loops over the bytes.
#include <algorithm>

#include "support/fixtures.hpp"

namespace test {
namespace {

struct StagingIsOn {
  StagingIsOn() { setenv("CLFRAME_STAGING", "on", 1); }
};

class HazardOfBoxStaging : StagingIsOn, public OnDevice {};
using FakeBoxStaging = HazardOfBoxStaging;

/// Where a box lies in linear memory, in bytes.
struct Place {
  [[nodiscard]] Word offset(Word row, Word slice) const {
    return origin[0] + ((origin[1] + row) * row_pitch) + ((origin[2] + slice) * slice_pitch);
  }

  Words origin;
  Word row_pitch;
  Word slice_pitch;
};

void copy_box(const Bytes& from, const Place& source, Bytes& to, const Place& target,
              const Words& sides) {
  for (Word slice = 0; slice < sides[2]; ++slice) {
    for (Word row = 0; row < sides[1]; ++row)
      std::copy_n(&from.at(source.offset(row, slice)), sides[0], &to.at(target.offset(row, slice)));
  }
}

/// Bytes with a period that divides no pitch.
Bytes patterned(Word size) {
  Bytes all = counting<uint8_t>(251);
  while (all.size() < size) {
    const Bytes half = all;
    all.insert(all.end(), half.begin(), half.end());
  }
  all.resize(size);
  return all;
}

TEST_F(HazardOfBoxStaging, ARectangleMovesItsBytesAndNoOther) {
  // The pieces are parts of a row, rows of a slice, and whole slices.
  for (const Words& sides :
       {Words{1'300'001, 2, 2}, Words{3001, 900, 2}, Words{1000, 100, 55}, Words{1, 1, 1}}) {
    const Place on_device{{3, 1, 0}, sides[0] + 7, (sides[0] + 7) * (sides[1] + 1)};
    const Place on_host{{5, 0, 1}, sides[0] + 5, (sides[0] + 5) * sides[1]};
    const Bytes host = patterned(on_host.slice_pitch * (sides[2] + 1));
    Bytes expected(on_device.slice_pitch * sides[2], 255);
    const Id target = buffer_from(expected);
    run(clf_command_queue_write_buffer_rect, queue, target, host, sides, on_device.origin,
        on_host.origin, on_device.row_pitch, on_device.slice_pitch, on_host.row_pitch,
        on_host.slice_pitch);
    copy_box(host, on_host, expected, on_device, sides);
    EXPECT_TRUE(read<uint8_t>(target) == expected) << sides[0];

    Bytes back(host.size(), 254);
    Bytes expected_back = back;
    copy_box(host, on_host, expected_back, on_host, sides);
    run(clf_event_wait, make(clf_command_queue_read_buffer_rect_async, queue, target, back, 0,
                             sides, on_device.origin, on_host.origin, on_device.row_pitch,
                             on_device.slice_pitch, on_host.row_pitch, on_host.slice_pitch));
    EXPECT_TRUE(back == expected_back) << sides[0];
  }
}

TEST_F(HazardOfBoxStaging, AnImagesRegionMovesItsPixelsAndNoOther) {
  for (const clf_image_desc& desc : {clf_image_desc{CL_MEM_OBJECT_IMAGE2D, 1100, 1200},
                                     clf_image_desc{CL_MEM_OBJECT_IMAGE3D, 130, 100, 30},
                                     clf_image_desc{CL_MEM_OBJECT_IMAGE2D_ARRAY, 600, 500, 0, 3}}) {
    const Word slices = std::max<Word>(desc.depth + desc.array_size, 1);
    const Words origin{2, 3, slices > 1 ? 1U : 0U};
    const Words region{desc.width - 3, desc.height - 4, slices - origin[2]};
    const Words sides{4 * region[0], region[1], region[2]};
    const Place in_image{
        {4 * origin[0], origin[1], origin[2]}, 4 * desc.width, 4 * desc.width * desc.height};
    const Place on_host{{0, 0, 0}, sides[0] + 8, (sides[0] + 8) * (sides[1] + 1)};
    const Bytes host = patterned(on_host.slice_pitch * sides[2]);
    Bytes expected(in_image.slice_pitch * slices, 255);
    const Id picture = make(clf_context_image_from, context, &kRgba8, &desc, expected);
    run(clf_event_wait, make(clf_command_queue_write_image_async, queue, picture, host, 0, origin,
                             region, on_host.row_pitch, slices > 1 ? on_host.slice_pitch : 0));
    copy_box(host, on_host, expected, in_image, sides);
    Bytes whole(expected.size());
    run(clf_command_queue_read_image, queue, picture, whole);
    EXPECT_TRUE(whole == expected) << desc.type;
  }
}

TEST_F(HazardOfBoxStaging, AWriteSeesWhatAnEarlierCommandPutInItsMemory) {
  if (on_fake_driver()) fake("run on-wait");
  const Bytes values = patterned(64);
  const Id picture = image(kFourByFour);
  Bytes host(64);
  const Id earlier =
      make(clf_command_queue_read_buffer_async, queue, buffer_from(values), host, 0, 0, kWhole);
  run(clf_command_queue_write_image, queue, picture, host);
  Bytes back(64);
  run(clf_command_queue_read_image, queue, picture, back);
  EXPECT_EQ(back, values);
}

TEST_F(HazardOfBoxStaging, AForbiddenTransferIsRefusedAtOnce) {
  if (on_fake_driver()) GTEST_SKIP() << "this driver does not check the flags";
  const Id locked = make(clf_context_create_buffer, context, 64, CL_MEM_HOST_READ_ONLY);
  const Id hidden =
      make(clf_context_create_image, context, &kRgba8, &kFourByFour, CL_MEM_HOST_NO_ACCESS);
  const Bytes host(64);
  EXPECT_ERROR(
      attempt(clf_command_queue_write_buffer_rect_async, queue, locked, host, 0, Words{8, 8}),
      CL_INVALID_OPERATION, "HOST_READ_ONLY");
  EXPECT_ERROR(attempt(clf_command_queue_read_image, queue, hidden, host), CL_INVALID_OPERATION,
               "HOST_NO_ACCESS");
}

TEST_F(FakeBoxStaging, ATransferGoesInPiecesUnlessADriverMayRefuseItsPitches) {
  const Bytes host(4 << 20);
  const Id target = buffer(8 << 20);
  const Words sides{1024, 1024, 4};
  run(clf_command_queue_write_buffer_rect, queue, target, host, sides);
  // The first byte, and then four pieces.
  EXPECT_EQ(calls("clEnqueueWriteBufferRect"), 5U);
  fake("record");
  attempt(clf_command_queue_write_buffer_rect, queue, target, host, sides, kNone, kNone, 0,
          (1 << 20) + 1);
  EXPECT_HAS(fake("trace"), "buffer_slice_pitch=1048577");
  EXPECT_EQ(calls("clEnqueueWriteBufferRect"), 1U);
}

TEST_F(FakeBoxStaging, AnAsyncTransferIsRefusedAtOnceIfTheDriverWouldRefuseThePlainOne) {
  // The first transfer makes the ring, which takes a command.
  run(clf_command_queue_write_buffer_rect, queue, buffer(64), Bytes(64), Words{8, 8});
  fake("hold; fail clEnqueueWriteBufferRect always -13");
  EXPECT_ERROR(attempt(clf_command_queue_write_buffer_rect_async, queue, buffer(64), Bytes(64), 0,
                       Words{8, 8}),
               CL_MISALIGNED_SUB_BUFFER_OFFSET);
}

}  // namespace
}  // namespace test
