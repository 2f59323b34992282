// Reductions. Each takes users' arrays as `Job::array` gives them, and gives an array with no axes.
#pragma once

#include "algorithms/fold.hpp"

namespace clframe::algorithms {

/// A user's operator, as OpenCL C. Only the operation must be there.
struct Operator {
  std::string_view operation;
  std::string_view initial;
  std::string_view preamble;
};

enum class Extreme : std::uint8_t { Least, Greatest };

/// The type of NumPy's sum of such elements.
ElementType sum_type(const ElementType& type);
/// The fold that adds up a readable array's elements in this type.
Fold sum_fold(const Array& array, const ElementType& type);
/// The fold of a readable array with a user's operator.
Fold users_fold(const Array& array, const Operator& given);

Array sum(Job& job, const Array& array);
Array dot(Job& job, const Array& array, const Array& other);
Array extreme(Job& job, const Array& array, Extreme which);
Array index_of_extreme(Job& job, const Array& array, Extreme which);
Array reduce_with(Job& job, const Array& array, const Operator& given);

}  // namespace clframe::algorithms
