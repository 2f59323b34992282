#include "memory/pieces.hpp"

#include <algorithm>

namespace clframe {

Pieces::Pieces(const Triple& sides, std::uint64_t largest, std::uint64_t pixel) : sides_(sides) {
  if (sides[0] == 0) return;
  // How many bytes fit, then how many rows, and then how many slices.
  std::uint64_t room = largest - (largest % pixel);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    steps_.at(i) = std::clamp<std::uint64_t>(room, 1, sides.at(i));
    counts_.at(i) = ((sides.at(i) - 1) / steps_.at(i)) + 1;
    room /= sides.at(i);
  }
}

Pieces::Piece Pieces::operator[](std::uint64_t index) const {
  Piece piece{};
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    piece.origin.at(i) = index % counts_.at(i) * steps_.at(i);
    piece.sides.at(i) = std::min(steps_.at(i), sides_.at(i) - piece.origin.at(i));
    index /= counts_.at(i);
  }
  return piece;
}

}  // namespace clframe
