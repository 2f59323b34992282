// Cutting a box of bytes into the pieces of a staged transfer.
#pragma once

#include "base/boxes.hpp"

namespace clframe {

/// Each piece is a box too: a part of a row, whole rows of a slice, or whole slices.
class Pieces {
 public:
  struct Piece {
    [[nodiscard]] std::uint64_t size() const { return sides[0] * sides[1] * sides[2]; }

    Triple origin;
    Triple sides;
  };

  /// No piece has more than `largest` bytes, or splits a pixel of `pixel` bytes.
  Pieces(const Triple& sides, std::uint64_t largest, std::uint64_t pixel);

  [[nodiscard]] std::uint64_t count() const { return counts_[0] * counts_[1] * counts_[2]; }
  /// The size of the largest piece.
  [[nodiscard]] std::uint64_t largest() const { return steps_[0] * steps_[1] * steps_[2]; }
  Piece operator[](std::uint64_t index) const;

 private:
  Triple sides_;
  Triple steps_{};
  Triple counts_{};
};

}  // namespace clframe
