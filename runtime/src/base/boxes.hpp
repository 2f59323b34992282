// Boxes of bytes in linear memory: their pitches, how far they reach, and whether two overlap.
// Every sum and product is checked for overflow.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace clframe {

/// The sides or the origin of a box.
using Triple = std::array<std::uint64_t, 3>;

inline Triple triple(const std::size_t* values) { return {values[0], values[1], values[2]}; }
/// Formats the values for a message, such as "(4, 4, 1)".
std::string listed(const Triple& values);

/// A box whose width is in bytes.
struct Box {
  /// A pitch of 0 stands for the tightest one. Throws if a side is 0 or a pitch is too small.
  Box(const Triple& sides, std::uint64_t row_pitch, std::uint64_t slice_pitch,
      const Triple& origin = {});

  /// The offset just past the box's last byte.
  [[nodiscard]] std::uint64_t end() const;
  /// Whether the two share a byte. Boxes whose rows interleave do not.
  [[nodiscard]] bool overlaps(const Box& other) const;

  Triple sides;
  std::uint64_t row_pitch;
  std::uint64_t slice_pitch;
  /// The offset of the box's first byte.
  std::uint64_t start;
};

/// A message if the slice pitch is not the multiple of the row pitch that OpenCL asks for, or else
/// an empty string.
std::string why_slice_pitch(const Box& box);

}  // namespace clframe
