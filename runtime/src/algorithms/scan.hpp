// Scans, and the selections that are made with them.
#pragma once

#include "algorithms/reductions.hpp"

namespace clframe::algorithms {

// These take users' arrays as `Job::array` gives them, and the id of an output or 0.
Array cumsum(Job& job, const Array& array, clf_id out);
Array scan_with(Job& job, const Array& array, const Operator& given, bool is_exclusive, clf_id out);

struct Predicate {
  std::string_view text;
  std::vector<GivenOperand> operands;
  std::string_view preamble;
};

/// Waits for the number of the accepted elements, and gives those.
Array select(Job& job, const Array& array, const Predicate& predicate);
/// Writes them to the start of `out`, and gives their number.
Array select_into(Job& job, const Array& array, const Predicate& predicate, const Array& out);

}  // namespace clframe::algorithms
