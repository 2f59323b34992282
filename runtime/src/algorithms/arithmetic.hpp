// NumPy's arithmetic operators, with NumPy 2's rules for the types of their results.
#pragma once

#include "algorithms/operands.hpp"

namespace clframe::algorithms {

/// The id of the first array among the operands of a CLF_ARITHMETIC_ operation. Throws if there is
/// none, or no such operation.
clf_id arithmetic_receiver(std::uint32_t operation, const GivenOperand& left,
                           const GivenOperand& right);
Array arithmetic(Job& job, std::uint32_t operation, const GivenOperand& left,
                 const GivenOperand& right, clf_id out);

}  // namespace clframe::algorithms
