// The flat functions for images as arrays, and for their fill colours.
#include "memory/image_arrays.hpp"

#include <clframe/clframe.h>

#include "call/call.hpp"

using namespace clframe;

namespace {

int32_t convert_color(clf_frame* frame, const char* name, clf_image image, const double* color,
                      uint64_t color_count, FillColor* result) {
  return compute(frame, name, result, [&](Call& call) {
    return fill_color_for(call.objects.get(image, Kind::Image, "image"),
                          span_of(color, color_count, "color"));
  });
}

}  // namespace

int32_t clf_context_image_from_array(clf_frame* frame, clf_context context, const void* host,
                                     uint64_t host_size, clf_element_type type,
                                     const clf_size* shape, uint64_t shape_count,
                                     clf_mem_flags flags, clf_bool normalized, clf_image* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    const ArrayLayout layout(ElementType(type), span_of(shape, shape_count, "shape"));
    return call.results.give_memory(
        image_from_array(owner, host, host_size, layout, flags, normalized != 0));
  });
}

int32_t clf_image_shape(clf_frame* frame, clf_image image, clf_list* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const Object& receiver = call.objects.get(image, Kind::Image, "the receiver");
    return call.scratch.list_result(array_layout_of(receiver).shape);
  });
}

int32_t clf_image_element_type(clf_frame* frame, clf_image image, clf_element_type* result) {
  return read_property(frame, __func__, image, Kind::Image, result,
                       [](const Object& found) { return array_layout_of(found).type.code(); });
}

int32_t clf_image_check_array(clf_frame* frame, clf_image image, clf_element_type type,
                              const clf_size* shape, uint64_t shape_count) {
  return operation(frame, __func__, [&](Call& call) {
    check_image_array(call.objects.get(image, Kind::Image, "the receiver"),
                      {ElementType(type), span_of(shape, shape_count, "shape")});
  });
}

int32_t clf_command_queue_fill_image_color(clf_frame* frame, clf_command_queue queue,
                                           clf_image image, const double* color,
                                           uint64_t color_count, const clf_size* origin,
                                           uint64_t origin_count, const clf_size* region,
                                           uint64_t region_count, const clf_event* wait_for,
                                           uint64_t wait_for_count) {
  FillColor fill;
  if (const int32_t status = convert_color(frame, __func__, image, color, color_count, &fill))
    return status;
  return clf_command_queue_fill_image(frame, queue, image, fill.bits.data(), fill.size, origin,
                                      origin_count, region, region_count, wait_for, wait_for_count);
}

int32_t clf_command_queue_fill_image_color_async(clf_frame* frame, clf_command_queue queue,
                                                 clf_image image, const double* color,
                                                 uint64_t color_count, const clf_size* origin,
                                                 uint64_t origin_count, const clf_size* region,
                                                 uint64_t region_count, const clf_event* wait_for,
                                                 uint64_t wait_for_count, clf_event* result) {
  FillColor fill;
  if (const int32_t status = convert_color(frame, __func__, image, color, color_count, &fill))
    return status;
  return clf_command_queue_fill_image_async(frame, queue, image, fill.bits.data(), fill.size,
                                            origin, origin_count, region, region_count, wait_for,
                                            wait_for_count, result);
}
