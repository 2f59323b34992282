// Arrays of random numbers, which are the same on every device.
#pragma once

#include "algorithms/job.hpp"

namespace clframe::algorithms {

/// The arguments of clf_command_queue_random that choose the numbers.
struct RandomDraw {
  std::uint32_t distribution;
  std::uint64_t seed;
  std::uint64_t stream;
  std::uint64_t counter;
};

/// Fills `out`, or a new array if that is 0.
Array random_array(Job& job, ArrayLayout layout, const RandomDraw& draw, clf_id out);

}  // namespace clframe::algorithms
