// Stable sorts of all of an array's elements. Each result has one axis.
#pragma once

#include "algorithms/job.hpp"

namespace clframe::algorithms {

struct SortedPairs {
  Array keys;
  Array values;
};

Array sorted(Job& job, const Array& keys);
/// The indices, as long, that put the keys in order.
Array argsort(Job& job, const Array& keys);
SortedPairs sorted_with(Job& job, const Array& keys, const Array& values);

}  // namespace clframe::algorithms
