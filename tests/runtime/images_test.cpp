// Images and samplers.
#include <algorithm>

#include "support/fixtures.hpp"

namespace test {
namespace {

using Images = OnDevice;
using RealImages = OnDevice;

struct Shape {
  clf_image_desc desc;
  size_t pixels;
};

constexpr Shape kShapes[] = {{{CL_MEM_OBJECT_IMAGE1D, 5}, 5},
                             {{CL_MEM_OBJECT_IMAGE1D_ARRAY, 5, 0, 0, 3}, 15},
                             {{CL_MEM_OBJECT_IMAGE2D, 5, 3}, 15},
                             {{CL_MEM_OBJECT_IMAGE2D_ARRAY, 5, 3, 0, 2}, 30},
                             {{CL_MEM_OBJECT_IMAGE3D, 5, 3, 2}, 30}};

TEST_F(Images, EveryShapeNeedsExactlyItsPixelsOfHostMemory) {
  for (const auto& [desc, pixels] : kShapes) {
    SCOPED_TRACE(desc.type);
    const Ints source = counting<int32_t>(pixels);
    const Bytes too_few(4 * pixels - 1);
    const Id picture = make(clf_context_image_from, context, &kRgba8, &desc, bytes(source));
    Ints copy(pixels);
    run(clf_command_queue_read_image, queue, picture, bytes(copy));
    EXPECT_EQ(copy, source);
    EXPECT_ERROR(attempt(clf_context_image_from, context, &kRgba8, &desc, too_few),
                 CLF_OUT_OF_BOUNDS);
    EXPECT_ERROR(attempt(clf_command_queue_read_image, queue, picture, too_few), CLF_OUT_OF_BOUNDS);
    EXPECT_ERROR(attempt(clf_command_queue_write_image, queue, picture, too_few),
                 CLF_OUT_OF_BOUNDS);
  }
}

TEST_F(Images, RegionsDefaultToTheRestAndPitchesSpreadTheRows) {
  const Id picture =
      make(clf_context_image_from, context, &kRgba8, &kFourByFour, bytes(counting<int32_t>(16)));
  Ints rest(4);
  run(clf_command_queue_read_image, queue, picture, bytes(rest), Words{2, 2});
  EXPECT_EQ(rest, (Ints{10, 11, 14, 15}));
  Ints spread(6);
  run(clf_command_queue_read_image, queue, picture, bytes(spread), Words{1}, Words{2, 2}, 12);
  EXPECT_EQ(spread, (Ints{1, 2, 0, 5, 6, 0}));
  EXPECT_NE(
      attempt(clf_command_queue_read_image, queue, picture, Bytes(999), Words{3}, Words{2}).code,
      CLF_SUCCESS);
}

TEST_F(Images, AreFilledAndCopiedToImagesAndBuffers) {
  const Id first = image(kFourByFour);
  const Id second = image(kFourByFour);
  run(clf_command_queue_fill_image, queue, first, bytes(Ints{1, 0, 0, 0}));
  run(clf_command_queue_copy_buffer_to_image, queue, buffer_from(Ints{7, 8}), first, 4, Words{1, 0},
      Words{1, 1});
  run(clf_command_queue_copy_image, queue, first, second);
  const Id row = buffer(16);
  run(clf_command_queue_copy_image_to_buffer, queue, second, row, kNone, Words{4, 1});
  EXPECT_EQ(read<int32_t>(row), (Ints{1, 8, 1, 1}));
  EXPECT_NE(attempt(clf_command_queue_fill_image, queue, first, bytes(Ints{1, 2, 3})).code,
            CLF_SUCCESS);
}

TEST_F(Images, AreMappedWithTheirPitch) {
  const Id picture =
      make(clf_context_image_from, context, &kRgba8, &kFourByFour, bytes(counting<int32_t>(16)));
  const Id mapping = make(clf_command_queue_map_image, queue, picture, CL_MAP_READ, Words{1, 2});
  const Word stride = get(clf_mapping_row_pitch, mapping) / 4;
  const auto pixels = view_of<int32_t>(mapping);
  ASSERT_EQ(pixels.size(), stride + 3);
  EXPECT_EQ(pixels.front(), 9);
  EXPECT_EQ(pixels.back(), 15);
}

TEST_F(Images, TellTheirFormatAndTheBufferThatTheyAreMadeFrom) {
  const Id pixels = buffer_from(Ints{4, 5});
  const Id picture =
      image({.type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .width = 2, .mem_object = pixels});
  EXPECT_EQ(get(clf_image_get_format, picture).channel_order, unsigned{CL_RGBA});
  EXPECT_EQ(get(clf_object_identity, make(clf_image_buffer, picture)),
            get(clf_object_identity, pixels));
  EXPECT_EQ(get(clf_image_buffer, image(kFourByFour)), 0U);
  const auto formats = get_list<clf_image_format>(clf_context_supported_image_formats, context,
                                                  CL_MEM_OBJECT_IMAGE2D);
  EXPECT_GT(std::ranges::count(formats, unsigned{CL_RGBA}, &clf_image_format::channel_order), 0);
}

using FakeImageOverBuffer = OnDevice;

TEST_F(FakeImageOverBuffer, SharesTheBuffersMappingsThoughItsPropertiesNameADevice) {
  const Id pixels = buffer(8);
  const clf_image_desc desc{.type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .width = 2, .mem_object = pixels};
  const Id picture = make(clf_context_create_image_with_properties, context, &kRgba8, &desc,
                          Words{CL_MEM_DEVICE_HANDLE_LIST_KHR, 1, device});
  const Id mapping = make(clf_command_queue_map_buffer, queue, pixels, 0, 0, kWhole);
  Bytes host(8);
  EXPECT_ERROR(attempt(clf_command_queue_read_image, queue, picture, host), CLF_STILL_MAPPED);
  EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, make(clf_image_buffer, picture), host,
                       0, kWhole),
               CLF_STILL_MAPPED);
}

TEST_F(RealImages, AKernelReadsThroughASampler) {
  const Id sample =
      kernel(R"(kernel void k(read_only image2d_t in, sampler_t how, global int* out) {
    out[0] = read_imageui(in, how, (int2)(1, 2)).x;
    out[1] = read_imageui(in, how, (int2)(99, 0)).x;
  })");
  const Id picture =
      make(clf_context_image_from, context, &kRgba8, &kFourByFour, bytes(counting<int32_t>(16)));
  const Id sampler =
      make(clf_context_create_sampler, context, 0, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  const Id out = buffer(8);
  Launch{sample, queue, {1}, {picture, sampler, out}}.run();
  EXPECT_EQ(read<int32_t>(out), (Ints{9, 3}));
}

}  // namespace
}  // namespace test
