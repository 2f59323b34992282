// Images that are made from arrays, and colours that follow an image's format.
#include "support/arrays.hpp"

namespace test {
namespace {

using Doubles = std::vector<double>;

class ImageArray : public WithArrays {
 protected:
  template <class T>
  [[nodiscard]] Id image_from(const std::vector<T>& values, clf_element_type type,
                              const Words& shape, bool is_normalized = false) const {
    return make(clf_context_image_from_array, context, bytes(values), type, shape, 0,
                is_normalized ? 1 : 0);
  }
  [[nodiscard]] Error attempt_image(clf_element_type type, const Words& shape,
                                    bool is_normalized = false) const {
    return attempt(clf_context_image_from_array, context, kNone, type, shape, 0,
                   is_normalized ? 1 : 0);
  }
  template <class T>
  [[nodiscard]] std::vector<T> pixels(clf_image image, size_t count) const {
    std::vector<T> values(count);
    run(clf_command_queue_read_image, queue, image, bytes(values));
    return values;
  }
};
using RealImageArray = ImageArray;

TEST_F(ImageArray, TakesItsFormatAndSidesFromTheArray) {
  const Id image = image_from(counting<float>(24), CLF_ARG_FLOAT, {2, 3, 4});
  EXPECT_EQ(get(clf_image_height, image), 2U);
  EXPECT_EQ(get(clf_image_width, image), 3U);
  EXPECT_EQ(get(clf_image_get_format, image).channel_order, CL_RGBA);
  EXPECT_EQ(get(clf_image_element_type, image), CLF_ARG_FLOAT);
  EXPECT_EQ(pixels<float>(image, 24), counting<float>(24));
}

TEST_F(ImageArray, GivesBackTheShapeThatItWasMadeWith) {
  for (const Words& shape : {Words{24}, {4, 6}, {4, 6, 1}, {2, 3, 4}, {2, 3, 4, 1}, {3, 2, 1, 4}}) {
    const Id image = image_from(counting<uint8_t>(24), CLF_ARG_UCHAR, shape);
    EXPECT_EQ(get_list(clf_image_shape, image), shape);
    EXPECT_EQ(pixels<uint8_t>(image, 24), counting<uint8_t>(24));
  }
  const Id of_vectors = image_from(counting<uint8_t>(24), vector_of(CLF_ARG_UCHAR, 4), {2, 3});
  EXPECT_EQ(get_list(clf_image_shape, of_vectors), (Words{2, 3, 4}));
}

TEST_F(RealImageArray, AKernelFindsTheWidthOnTheLastAxisBeforeTheChannels) {
  const Id out = zeros(CLF_ARG_FLOAT, {1});
  const Id sample = kernel(R"(kernel void k(read_only image2d_t in, global float* out) {
    *out = read_imagef(in, (int2)(2, 1)).y;
  })");
  Launch{
      sample, queue, {1}, {image_from(counting<uint8_t>(24), CLF_ARG_UCHAR, {2, 3, 4}, true), out}}
      .run();
  EXPECT_NEAR(contents<float>(out)[0], ((((1 * 3) + 2) * 4) + 1) / 255.0, 1e-6);
}

TEST_F(ImageArray, AnArrayThatNoImageCanHoldIsRefused) {
  EXPECT_ERROR(attempt_image(CLF_ARG_UCHAR, {4, 5, 3}), CLF_INVALID_ARGUMENT, "3 channels",
               "alpha");
  EXPECT_ERROR(attempt_image(vector_of(CLF_ARG_FLOAT, 3), {4, 5}), CLF_INVALID_ARGUMENT,
               "3 channels");
  EXPECT_ERROR(attempt_image(CLF_ARG_UCHAR, {4, 8, 8}), CLF_INVALID_ARGUMENT, "the last axis");
  EXPECT_ERROR(attempt_image(CLF_ARG_DOUBLE, {4, 5}), CLF_INVALID_ARGUMENT, "holds double");
  EXPECT_ERROR(attempt_image(CLF_ARG_UINT, {4, 5}, true), CLF_INVALID_ARGUMENT, "normalized");
  EXPECT_ERROR(attempt_image(CLF_ARG_FLOAT, {0, 5}), CLF_INVALID_ARGUMENT, "length of 0");
  EXPECT_ERROR(
      attempt(clf_context_image_from_array, context, bytes(Floats(19)), CLF_ARG_FLOAT, Words{4, 5}),
      CLF_OUT_OF_BOUNDS, "80 bytes", "76");
}

TEST_F(ImageArray, HostMemoryWithSwappedAxesOrAnotherTypeIsRefused) {
  const Id image = image_from(counting<float>(24), CLF_ARG_FLOAT, {2, 3, 4});
  const auto check = [&](clf_element_type type, const Words& shape) {
    return attempt(clf_image_check_array, image, type, shape);
  };
  EXPECT_EQ(check(CLF_ARG_FLOAT, {2, 3, 4}).code, 0);
  EXPECT_EQ(check(CLF_ARG_FLOAT, {24}).code, 0);
  EXPECT_EQ(check(vector_of(CLF_ARG_FLOAT, 4), {2, 3}).code, 0);
  EXPECT_ERROR(check(CLF_ARG_FLOAT, {3, 2, 4}), CLF_INVALID_ARGUMENT, "(2, 3, 4)", "swapped");
  EXPECT_ERROR(check(CLF_ARG_FLOAT, {2, 3, 3}), CLF_INVALID_ARGUMENT, "(2, 3, 3)");
  EXPECT_ERROR(check(CLF_ARG_INT, {2, 3, 4}), CLF_INVALID_ARGUMENT, "holds float", "holds int");
}

TEST_F(RealImageArray, AColourFollowsTheFormat) {
  const Id floats = image_from(Floats(4), CLF_ARG_FLOAT, {1, 1, 4});
  const Id integers = image_from(std::vector<int16_t>(4), CLF_ARG_SHORT, {1, 1, 4});
  const Id fractions = image_from(Bytes(4), CLF_ARG_UCHAR, {1, 1, 4}, true);
  const Id gray = image_from(Floats(2), CLF_ARG_FLOAT, {1, 2});
  for (const Id* image : {&floats, &integers, &fractions})
    run(clf_command_queue_fill_image_color, queue, *image, Doubles{1, 0, 0, 1});
  run(clf_command_queue_fill_image_color, queue, gray, Doubles{-2.5}, Words{1, 0});
  EXPECT_EQ(pixels<float>(floats, 4), (Floats{1, 0, 0, 1}));
  EXPECT_EQ(pixels<int16_t>(integers, 4), (std::vector<int16_t>{1, 0, 0, 1}));
  EXPECT_EQ(pixels<uint8_t>(fractions, 4), (Bytes{255, 0, 0, 255}));
  EXPECT_EQ(pixels<float>(gray, 2), (Floats{0, -2.5}));

  const auto fill_with = [&](const Id& image, const Doubles& color) {
    return attempt(clf_command_queue_fill_image_color, queue, image, color);
  };
  EXPECT_ERROR(fill_with(fractions, {255, 0, 0, 1}), CLF_INVALID_ARGUMENT, "255", "from 0 to 1");
  EXPECT_ERROR(fill_with(integers, {0.5, 0, 0, 1}), CLF_INVALID_ARGUMENT, "-32768 to 32767");
  EXPECT_ERROR(fill_with(floats, {1, 0, 0}), CLF_INVALID_ARGUMENT, "3 numbers", "takes 4");
}

}  // namespace
}  // namespace test
