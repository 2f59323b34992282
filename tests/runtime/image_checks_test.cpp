// What is refused, explained or worked round for images and samplers.
#include "support/fixtures.hpp"

namespace test {
namespace {

class ImageChecks : public OnDevice {
 protected:
  [[nodiscard]] Error try_image(const clf_image_desc& desc, Word flags = 0,
                                const clf_image_format& format = kRgba8) const {
    return attempt(clf_context_create_image, context, &format, &desc, flags);
  }
  [[nodiscard]] Ints pixels_of(clf_image picture, size_t count, const Words& origin = {}) const {
    Ints pixels(count);
    run(clf_command_queue_read_image, queue, picture, bytes(pixels), origin);
    return pixels;
  }
  /// The last 16 bytes of a buffer whose values count from 0, which hold 1024 to 1027.
  [[nodiscard]] Id sub_buffer() const {
    const clf_buffer_region region{4096, 16};
    return make(clf_buffer_create_sub_buffer, buffer_from(counting<int32_t>(1028)), &region);
  }
  static clf_image_desc row_over(clf_id memory, Word width) {
    return {.type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .width = width, .mem_object = memory};
  }
  static clf_image_desc with_levels(clf_image_desc desc, uint32_t levels) {
    desc.num_mip_levels = levels;
    return desc;
  }
};
using FakeImageChecks = ImageChecks;
using RealImageChecks = ImageChecks;

TEST_F(ImageChecks, APitchMustFitWithOrWithoutHostMemory) {
  EXPECT_ERROR(attempt(clf_context_create_image2d, context, &kRgba8, 1024, 1024, 0, 4),
               CLF_INVALID_ARGUMENT, "row pitch is 4", "4096");
  EXPECT_ERROR(attempt(clf_context_create_image3d, context, &kRgba8, 4, 4, 4, 0, 0, 8),
               CLF_INVALID_ARGUMENT, "slice pitch is 8", "64");
  EXPECT_ERROR(try_image({CL_MEM_OBJECT_IMAGE2D, 4, 4, 0, 0, Word{1} << 63}), CLF_OUT_OF_BOUNDS,
               "overflows");
  EXPECT_ERROR(attempt(clf_context_image2d_from, context, &kRgba8, 4, 4, Bytes(99), 0, 18),
               CL_INVALID_IMAGE_DESCRIPTOR, "row pitch is 18", "pixel's 4");
  EXPECT_ERROR(attempt(clf_context_image3d_from, context, &kRgba8, 4, 4, 2, Bytes(999), 0, 16, 72),
               CL_INVALID_IMAGE_DESCRIPTOR, "slice pitch is 72", "row pitch, 16");
}

TEST_F(ImageChecks, TheGapsInANewImagesHostMemoryAreSkipped) {
  const Ints host = counting<int32_t>(16);
  const auto copied = [&](const clf_image_desc& desc) {
    return pixels_of(make(clf_context_image_from, context, &kRgba8, &desc, bytes(host)), 4);
  };
  EXPECT_EQ(copied({CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 16}), (Ints{0, 1, 4, 5}));
  EXPECT_EQ(copied({CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2, 0, 16}), (Ints{0, 1, 4, 5}));
  EXPECT_EQ(copied({CL_MEM_OBJECT_IMAGE3D, 1, 2, 2, 0, 8, 32}), (Ints{0, 2, 8, 10}));
}

TEST_F(ImageChecks, HostMemoryWithGapsIsKeptRightlyOrRefused) {
  Ints host = counting<int32_t>(8);
  try {
    const Id picture =
        make(clf_context_image2d_using, context, &kRgba8, 2, 2, bytes(host), 7, 0, 16);
    EXPECT_EQ(pixels_of(picture, 4), (Ints{0, 1, 4, 5}));
  } catch (const Failed& failure) {
    EXPECT_HAS(failure.what(), "CLF_UNSUPPORTED", "ignores the pitches");
    return;
  }
  await_last(7);
}

TEST_F(ImageChecks, TheLayersOfA1dArrayAreASlicePitchApart) {
  const Id layers = image({CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2});
  run(clf_command_queue_write_image, queue, layers, bytes(counting<int32_t>(6)), kNone, kNone, 0,
      16);
  EXPECT_EQ(pixels_of(layers, 4), (Ints{0, 1, 4, 5}));
  Ints spread(8, -1);
  run(clf_command_queue_read_image, queue, layers, bytes(spread), kNone, kNone, 0, 24);
  EXPECT_EQ(spread, (Ints{0, 1, -1, -1, -1, -1, 4, 5}));
}

TEST_F(ImageChecks, ADescriptorThatMakesNoSenseNamesItsField) {
  EXPECT_ERROR(try_image({CL_MEM_OBJECT_IMAGE2D, 4, 0}), CL_INVALID_IMAGE_SIZE, "height is 0");
  EXPECT_ERROR(try_image({CL_MEM_OBJECT_IMAGE1D_ARRAY, 4}), CL_INVALID_IMAGE_SIZE,
               "array size is 0");
  EXPECT_ERROR(try_image({CL_MEM_OBJECT_BUFFER, 4}), CLF_INVALID_ARGUMENT, "0x10f0", "IMAGE2D");
  EXPECT_ERROR(try_image({.type = CL_MEM_OBJECT_IMAGE1D, .width = 4, .num_samples = 2}),
               CL_INVALID_IMAGE_DESCRIPTOR, "num_samples is 2");
  EXPECT_ERROR(attempt(clf_context_supported_image_formats, context, CL_MEM_OBJECT_BUFFER),
               CL_INVALID_VALUE, "0x10f0");
}

TEST_F(ImageChecks, ASideOverTheLimitWorksOrGivesTheLimit) {
  const Word limit = get(clf_device_image2d_max_height, device);
  try {
    const Ints column = counting<int32_t>(limit + 1);
    const Id tall = make(clf_context_image2d_from, context, &kRgba8, 1, limit + 1, bytes(column));
    EXPECT_EQ(pixels_of(tall, column.size()), column);
  } catch (const Failed& failure) {
    EXPECT_HAS(failure.what(), "height is " + std::to_string(limit + 1),
               "at most " + std::to_string(limit));
  }
}

TEST_F(ImageChecks, AnUnsupportedFormatIsNamedWithTheChoices) {
  EXPECT_HAS(try_image(kFourByFour, 0, {CL_RGBA, CL_UNORM_SHORT_565}).message,
             "RGBA / UNORM_SHORT_565 is not supported", "types for RGBA", "UNORM_INT8", "FLOAT");
  EXPECT_HAS(try_image(kFourByFour, 0, {0x1234, CL_FLOAT}).message, "0x1234 / FLOAT",
             "orders for FLOAT", "RGBA");
}

TEST_F(FakeImageChecks, ADeviceWithoutImagesIsNeverAsked) {
  fake("reply " + std::to_string(CL_DEVICE_IMAGE_SUPPORT) + " u32 0");
  EXPECT_ERROR(try_image(kFourByFour), CL_INVALID_OPERATION, "images are not supported",
               "Fake device");
  EXPECT_ERROR(attempt(clf_context_create_sampler, context, 0, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST),
               CL_INVALID_OPERATION, "not supported");
  EXPECT_EQ(calls("clCreateImage") + calls("clCreateSampler"), 0U);
}

TEST_F(FakeImageChecks, YuvFormatsNeedExactlyTheirPlanesOfHostMemory) {
  for (const auto& [order, size] : {std::pair{CL_NV12_INTEL, 24}, {CL_YUYV_INTEL, 32}}) {
    const clf_image_format format{static_cast<uint32_t>(order), CL_UNORM_INT8};
    const Id picture = make(clf_context_image_from, context, &format, &kFourByFour, Bytes(size));
    EXPECT_EQ(get(clf_mem_object_size, picture), Word(size));
    EXPECT_ERROR(attempt(clf_context_image_from, context, &format, &kFourByFour, Bytes(size - 1)),
                 CLF_OUT_OF_BOUNDS, "needs " + std::to_string(size));
  }
}

TEST_F(ImageChecks, MipLevelsNeedTheirExtensionAndEachIsHalfTheLast) {
  EXPECT_EQ(get(clf_image_width, image(with_levels(kFourByFour, 1))), 4U);
  const clf_image_desc desc = with_levels({CL_MEM_OBJECT_IMAGE2D, 4, 2}, 3);
  if (!get(clf_device_has_extension, device, "cl_khr_mipmap_image")) {
    EXPECT_ERROR(try_image(desc), CL_INVALID_IMAGE_DESCRIPTOR, "cl_khr_mipmap_image");
    return;
  }
  const Id picture = image(desc);
  run(clf_command_queue_write_image, queue, picture, bytes(Ints{7, 8}), Words{0, 0, 1});
  run(clf_command_queue_copy_image, queue, picture, picture, Words{1, 0, 1}, Words{0, 0, 2});
  EXPECT_EQ(pixels_of(picture, 1, {0, 0, 2}), Ints{8});
  EXPECT_ERROR(
      attempt(clf_command_queue_read_image, queue, picture, Bytes(99), Words{0, 0, 1}, Words{3}),
      CLF_OUT_OF_BOUNDS, "(2, 1, 1) at mip level 1");
  EXPECT_ERROR(attempt(clf_command_queue_read_image, queue, picture, Bytes(99), Words{0, 0, 3}),
               CLF_OUT_OF_BOUNDS, "3 mip levels");
  EXPECT_ERROR(try_image(with_levels(desc, 4)), CL_INVALID_IMAGE_DESCRIPTOR, "at most 3");
  EXPECT_ERROR(attempt(clf_context_image_from, context, &kRgba8, &desc, Bytes(99)),
               CL_INVALID_IMAGE_DESCRIPTOR, "host memory");
}

TEST_F(FakeImageChecks, TheLayersOfAnArrayDoNotShrinkWithItsLevels) {
  const Id layers = image(with_levels({CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 2, 0, 3}, 2));
  run(clf_command_queue_write_image, queue, layers, bytes(Ints{1, 2, 3}), Words{0, 0, 0, 1});
  EXPECT_EQ(pixels_of(layers, 2, {0, 0, 1, 1}), (Ints{2, 3}));
}

TEST_F(ImageChecks, AnImageWithoutLevelsTakesNoLevelInItsOrigin) {
  EXPECT_ERROR(attempt(clf_command_queue_read_image, queue, image({CL_MEM_OBJECT_IMAGE3D, 2, 2, 2}),
                       Bytes(99), Words{0, 0, 0, 1}),
               CLF_OUT_OF_BOUNDS, "element 3 of the origin is 1");
}

TEST_F(ImageChecks, AnImageMustFitTheBufferThatItIsMadeFrom) {
  EXPECT_ERROR(try_image(row_over(buffer(64), 17)), CL_INVALID_IMAGE_SIZE, "has 64", "needs 68");
  EXPECT_ERROR(try_image(row_over(0, 4)), CL_INVALID_IMAGE_DESCRIPTOR, "needs a buffer");
  EXPECT_ERROR(try_image(row_over(image(kFourByFour), 4)), CL_INVALID_IMAGE_DESCRIPTOR,
               "needs a buffer");
  const Id constant = make(clf_context_create_buffer, context, 64, CL_MEM_READ_ONLY);
  EXPECT_ERROR(try_image(row_over(constant, 4), CL_MEM_WRITE_ONLY), CL_INVALID_VALUE, "READ_ONLY");
  const clf_image_desc desc = row_over(constant, 4);
  EXPECT_ERROR(attempt(clf_context_image_from, context, &kRgba8, &desc, Bytes(16)),
               CL_INVALID_VALUE, "host memory");
}

TEST_F(ImageChecks, AnImageOverASubBufferIsRightOrRefused) {
  try {
    EXPECT_EQ(pixels_of(image(row_over(sub_buffer(), 2)), 2), (Ints{1024, 1025}));
  } catch (const Failed& failure) {
    EXPECT_HAS(failure.what(), "sub-buffer", "use a whole buffer");
  }
}

TEST_F(ImageChecks, PixelsAreCopiedFromAndToASubBuffer) {
  const Id part = sub_buffer();
  const Id picture = image({CL_MEM_OBJECT_IMAGE2D, 2, 1});
  run(clf_command_queue_copy_buffer_to_image, queue, part, picture, 8);
  EXPECT_EQ(pixels_of(picture, 2), (Ints{1026, 1027}));
  run(clf_command_queue_copy_image_to_buffer, queue, picture, part, kNone, kNone, 4);
  EXPECT_EQ(read<int32_t>(part), (Ints{1024, 1026, 1027, 1027}));
}

TEST_F(ImageChecks, TheRegionsOfAnImageOverABufferCountPixels) {
  const Id row = image(row_over(buffer_from(Ints{1, 2, 3, 4}), 4));
  run(clf_command_queue_copy_buffer_to_image, queue, buffer_from(Ints{8, 9}), row, 4, Words{3});
  const Id copy = buffer_from(Ints(3));
  run(clf_command_queue_copy_image_to_buffer, queue, row, copy, Words{2}, kNone, 4);
  EXPECT_EQ(read<int32_t>(copy), (Ints{0, 3, 9}));
  run(clf_command_queue_write_image, queue, row, bytes(Ints{6}), Words{1}, Words{1});
  EXPECT_EQ(pixels_of(row, 3, {1}), (Ints{6, 3, 9}));
  const Id plain = image({CL_MEM_OBJECT_IMAGE1D, 2});
  run(clf_command_queue_copy_image, queue, row, plain, Words{2});
  run(clf_command_queue_copy_image, queue, plain, row, kNone, Words{1});
  EXPECT_EQ(pixels_of(row, 4), (Ints{1, 3, 9, 9}));
  const Error filled = attempt(clf_command_queue_fill_image, queue, row, bytes(Ints{5, 0, 0, 0}));
  if (filled.code == CLF_SUCCESS) {
    EXPECT_EQ(pixels_of(row, 4), Ints(4, 5));
  } else {
    EXPECT_ERROR(filled, CLF_UNSUPPORTED, "fill the image's buffer");
  }
}

TEST_F(ImageChecks, AMappingOfA1dImageStartsAtItsOriginOrIsRefused) {
  const Ints host = counting<int32_t>(6);
  const clf_image_desc layers{CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 3};
  const auto expect_start = [&](const Id& picture, const Words& origin, int32_t pixel) {
    try {
      const Id mapping = make(clf_command_queue_map_image, queue, picture, CL_MAP_READ, origin);
      EXPECT_EQ(view_of<int32_t>(mapping)[0], pixel);
    } catch (const Failed& failure) {
      EXPECT_HAS(failure.what(), "CLF_UNSUPPORTED", "map it from its start");
    }
  };
  expect_start(image(row_over(buffer_from(host), 6)), {3}, 3);
  expect_start(make(clf_context_image_from, context, &kRgba8, &layers, bytes(host)), {1, 2}, 5);
  expect_start(make(clf_context_image_from, context, &kRgba8, &layers, bytes(host)), {1, 0}, 1);
}

TEST_F(ImageChecks, ACopyNeedsEqualFormatsAndNoOverlap) {
  const Id picture = image(kFourByFour);
  const clf_image_format floats{CL_RGBA, CL_FLOAT};
  EXPECT_ERROR(attempt(clf_command_queue_copy_image, queue, picture,
                       make(clf_context_create_image, context, &floats, &kFourByFour)),
               CL_IMAGE_FORMAT_MISMATCH, "RGBA / UNSIGNED_INT8", "RGBA / FLOAT");
  EXPECT_ERROR(attempt(clf_command_queue_copy_image, queue, picture, picture, kNone, Words{1, 1},
                       Words{2, 2}),
               CL_MEM_COPY_OVERLAP, "(2, 2, 1)", "(1, 1, 0)");
  run(clf_command_queue_copy_image, queue, picture, picture, kNone, Words{2, 1}, Words{2, 2});
  const Id shared = buffer(32);
  EXPECT_ERROR(
      attempt(clf_command_queue_copy_buffer_to_image, queue, shared, image(row_over(shared, 4)), 4),
      CL_MEM_COPY_OVERLAP);
}

TEST_F(RealImageChecks, AHostAccessFlagIsNamedWhenItForbidsACommand) {
  const Id sealed =
      make(clf_context_create_image, context, &kRgba8, &kFourByFour, CL_MEM_HOST_NO_ACCESS);
  for (const Error& error : {attempt(clf_command_queue_read_image, queue, sealed, Bytes(64)),
                             attempt(clf_command_queue_write_image, queue, sealed, Bytes(64)),
                             attempt(clf_command_queue_map_image, queue, sealed, CL_MAP_READ)}) {
    EXPECT_HAS(error.message, "the memory is HOST_NO_ACCESS");
  }
}

TEST_F(ImageChecks, ASamplersModesMustExistAndMayBeLeftOut) {
  EXPECT_ERROR(attempt(clf_context_create_sampler, context, 0, 7, CL_FILTER_NEAREST),
               CL_INVALID_VALUE, "addressing mode is 0x7", "CLAMP_TO_EDGE");
  EXPECT_ERROR(attempt(clf_context_create_sampler, context, 0, CL_ADDRESS_CLAMP, 7),
               CL_INVALID_VALUE, "filter mode is 0x7", "LINEAR");
  const Error listed = attempt(clf_context_create_sampler_with_properties, context,
                               Words{CL_SAMPLER_FILTER_MODE, 1, 7});
  if (has(listed.message, {"needs OpenCL 2.0"})) return;
  EXPECT_ERROR(listed, CL_INVALID_VALUE, "filter mode is 0x7");
  const Id defaults = make(clf_context_create_sampler_with_properties, context, kNone);
  EXPECT_EQ(get(clf_sampler_addressing_mode, defaults), unsigned{CL_ADDRESS_CLAMP});
}

}  // namespace
}  // namespace test
