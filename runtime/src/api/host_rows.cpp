// The flat functions that tell which host bytes a rectangle's or an image's transfer moves.
#include <clframe/host_rows.h>

#include "call/call.hpp"
#include "memory/formulas.hpp"
#include "memory/image_shape.hpp"

using namespace clframe;

namespace {

Sizes origin_of(const clf_size* origin, std::uint64_t count) {
  return count == 0 ? formula::no_offset() : sizes_of(origin, count, 4, 0, "origin");
}

clf_host_rows rows_of(const Box& box) {
  if (const std::string why = why_slice_pitch(box); !why.empty()) fail(CLF_INVALID_ARGUMENT, why);
  return {box.start,     box.end(),    box.sides[0],   box.sides[1],
          box.row_pitch, box.sides[2], box.slice_pitch};
}

}  // namespace

int32_t clf_rectangle_host_rows(clf_frame* frame, const clf_size* origin, uint64_t origin_count,
                                const clf_size* region, uint64_t region_count, clf_size row_pitch,
                                clf_size slice_pitch, clf_host_rows* result) {
  return compute(frame, __func__, result, [&](Call& /*call*/) {
    require_some(region_count, "region");
    const Sizes sides = sizes_of(region, region_count, 3, 1, "region");
    const Sizes start = origin_of(origin, origin_count);
    return rows_of(
        Box(triple(sides.values.data()), row_pitch, slice_pitch, triple(start.values.data())));
  });
}

int32_t clf_image_host_rows(clf_frame* frame, clf_image image, const clf_size* origin,
                            uint64_t origin_count, const clf_size* region, uint64_t region_count,
                            clf_size row_pitch, clf_size slice_pitch, clf_host_rows* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const Object& object = call.objects.get(image, Kind::Image, "image");
    const ImageShape& shape = shape_of(object);
    if (!shape.pixels.is_known || shape.pixels.is_planar)
      fail(CLF_UNSUPPORTED, "only the driver knows where the rows of this image's format lie");
    if (slice_pitch != 0 && !has_slices(shape.type))
      fail(CLF_INVALID_ARGUMENT, needless_slice_pitch(slice_pitch));
    const Sizes sides = region_count == 0
                            ? formula::rest_of_image(object, origin_of(origin, origin_count))
                            : sizes_of(region, region_count, 3, 1, "region");
    return rows_of(Box(shape.pixels.in_bytes(shape.type, triple(sides.values.data())), row_pitch,
                       slice_pitch));
  });
}
