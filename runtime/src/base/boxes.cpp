#include "base/boxes.hpp"

#include "base/failure.hpp"

namespace clframe {
namespace {

std::uint64_t offset_in(const Box& box, const Triple& place) {
  return checked_sum(place[0], checked_sum(checked_product(place[1], box.row_pitch),
                                           checked_product(place[2], box.slice_pitch)));
}

/// Rows are numbered through all slices, so their offsets rise with their numbers.
std::uint64_t start_of_row(const Box& box, std::uint64_t row) {
  return box.start + (row % box.sides[1] * box.row_pitch) + (row / box.sides[1] * box.slice_pitch);
}

}  // namespace

std::string listed(const Triple& values) {
  return text_of("(", values[0], ", ", values[1], ", ", values[2], ")");
}

Box::Box(const Triple& sides, std::uint64_t row_pitch, std::uint64_t slice_pitch,
         const Triple& origin)
    : sides(sides), row_pitch(row_pitch != 0 ? row_pitch : sides[0]), slice_pitch(slice_pitch) {
  if (sides[0] == 0 || sides[1] == 0 || sides[2] == 0)
    fail(CLF_INVALID_ARGUMENT, "no side of a region or an image may be 0");
  if (this->row_pitch < sides[0]) {
    fail(CLF_INVALID_ARGUMENT, "the row pitch is ", row_pitch, " bytes, but a row has ", sides[0],
         ": give at least that, or 0 for rows without gaps");
  }
  const std::uint64_t slice = checked_product(this->row_pitch, sides[1]);
  if (slice_pitch == 0) this->slice_pitch = slice;
  if (this->slice_pitch < slice) {
    fail(CLF_INVALID_ARGUMENT, "the slice pitch is ", slice_pitch, " bytes, but a slice has ",
         slice, ": give at least that, or 0 for slices without gaps");
  }
  start = offset_in(*this, origin);
}

std::uint64_t Box::end() const {
  return checked_sum(start, offset_in(*this, {sides[0], sides[1] - 1, sides[2] - 1}));
}

bool Box::overlaps(const Box& other) const {
  if (end() <= other.start || other.end() <= start) return false;
  std::uint64_t own_row = 0;
  std::uint64_t other_row = 0;
  while (own_row < sides[1] * sides[2] && other_row < other.sides[1] * other.sides[2]) {
    const std::uint64_t own_start = start_of_row(*this, own_row);
    const std::uint64_t other_start = start_of_row(other, other_row);
    if (own_start + sides[0] <= other_start) {
      ++own_row;
    } else if (other_start + other.sides[0] <= own_start) {
      ++other_row;
    } else {
      return true;
    }
  }
  return false;
}

std::string why_slice_pitch(const Box& box) {
  if (box.slice_pitch % box.row_pitch == 0) return {};
  return text_of("the slice pitch is ", box.slice_pitch,
                 " bytes, but must be a multiple of the row pitch, ", box.row_pitch);
}

}  // namespace clframe
