// Kernels that work out each element of an array by itself.
#pragma once

#include "algorithms/operands.hpp"

namespace clframe::algorithms {

/// How each element of a result follows from the operands.
struct Formula {
  /// The type of the value that `body` returns, which is then stored as the result's.
  ElementType value;
  /// Statements in OpenCL C, over the operands' variables.
  std::string body;
  /// A .cl file with functions that the body calls; empty if it needs none.
  std::string_view file = {};
};

/// A formula that is written only if its program has not been built.
struct LazyFormula {
  /// All that `write` depends on, apart from the preamble, the operands and the result's type.
  ProgramKey key;
  std::function<Formula(Source&)> write;
  std::string_view preamble = {};
};

/// The array for a result in the operands' shape: a new one if `out` is empty, and otherwise the
/// user's, which is checked against them.
Array elementwise_output(Job& job, const Operands& operands, const ElementType& type,
                         const std::optional<Array>& out);
/// Runs the formula for each element of the result. If it assigns to operands, it returns nothing.
void run_elementwise(Job& job, const Operands& operands, LazyFormula formula, const Array& result);

struct Expression {
  std::string_view text;
  std::vector<GivenOperand> operands;
  std::string_view preamble;
};

/// The type and the id of the output may each be 0.
Array elementwise(Job& job, const Expression& expression, std::uint64_t type, clf_id out);
Array astype(Job& job, const Array& array, const ElementType& type);

}  // namespace clframe::algorithms
