// What reductions, scans and selections share: a value for each element, and an associative way to
// combine two values. Each launch gives a tile of elements to each work-group, and work-groups
// never wait for each other, so a longer array takes another launch for the tiles' totals.
#pragma once

#include "algorithms/operands.hpp"

namespace clframe::algorithms {

struct Fold {
  /// The fold of an array's own elements, which kernels see as `value`.
  static Fold of(const Array& array, ElementType value, std::string combine);
  /// The fold of the totals of this one's tiles.
  [[nodiscard]] Fold over(const Array& totals) const;

  Operands operands;
  std::uint64_t count;
  /// The type of the values in kernels. An array for them only needs elements of its size.
  ElementType value;
  // These are expressions in OpenCL C.
  /// An element's value, from the operands.
  std::string load;
  /// The combination of `a` and the later `b`.
  std::string combine;
  /// A value that comes before the first; empty if there is none.
  std::string initial = {};
  std::string_view preamble = {};
  /// The type that the expressions know as `T`, if they are a user's.
  std::optional<ElementType> element = {};
  bool commutes = false;
  /// Whether the result is the same however the values are grouped, as it is for integers.
  bool is_exact = false;
  /// Whether the fold commutes, and its expressions also work on vectors of 16 numbers. Of such
  /// folds, only sums can be scanned, and only inclusively.
  bool is_wide = false;
};

/// The kernels of a fold.
class FoldKernels {
 public:
  enum class Use : std::uint8_t { Reduce, Scan, Select };

  FoldKernels(Job& job, const Fold& fold, Use use);

  /// It is 1 for an empty array.
  [[nodiscard]] std::uint64_t tiles() const { return grid_.groups; }
  /// Runs a kernel on each tile, with the operands and then these arguments.
  void launch(std::string_view kernel, std::initializer_list<Argument> others) const;
  /// For each tile, the combination of all the values up to its end, without the initial one.
  [[nodiscard]] Array tile_ends() const;

 private:
  Job& job_;
  const Fold& fold_;
  Grid grid_{};
  Program program_;
};

/// Combines all the values, into an array with no axes. An empty fold needs an initial value.
Array reduce(Job& job, const Fold& fold, ElementType result);
/// Writes the running combinations. An exclusive scan needs an initial value.
void scan(Job& job, const Fold& fold, const Array& out, bool is_exclusive);

}  // namespace clframe::algorithms
