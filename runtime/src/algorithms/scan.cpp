#include "algorithms/scan.hpp"

#include <algorithm>

#include "algorithms/pitfalls.hpp"
#include "algorithms/tokens.hpp"
#include "algorithms/types.hpp"

namespace clframe::algorithms {
namespace {

Array scan_output(Job& job, const Array& array, clf_id out, const ElementType& type) {
  const Array result = job.output(out, flat(type, array.count()));
  require_same_or_apart(result, "out", array, "the array");
  return result;
}

/// The fold that counts the accepted elements. Its arrays are still the user's.
Fold counting_fold(Job& job, const Array& array, const Predicate& predicate) {
  require_sound_text("predicate", predicate.text);
  Fold fold = Fold::of(array, ElementType(CLF_ARG_ULONG), "a + b");
  fold.operands.all.front().type = array.type();
  fold.operands.add_named(job, predicate.operands);
  if (const Operand* leader = fold.operands.leader(); leader != fold.operands.all.data()) {
    fail(CLF_INVALID_ARGUMENT, "the array has no axes, but ", leader->name,
         " has. Arrays are not broadcast: reshape one of them");
  }
  fold.operands.settle_bare_numbers(job.device(), {});
  // A vector as the condition is an error, so the user has to choose between any() and all().
  fold.load = users_expression("predicate", predicate.text, true);
  fold.preamble = predicate.preamble;
  fold.element = array.type();
  fold.commutes = true;
  return fold;
}

/// The last of the tiles' ends, which is the number of all the accepted elements.
Array last_of(Job& job, const Array& ends) {
  return job.part(ends, ends.layout().bytes() - ends.type().size(),
                  {ElementType(CLF_ARG_LONG), {}});
}

}  // namespace

Array cumsum(Job& job, const Array& array, clf_id out) {
  const Array result = scan_output(job, array, out, sum_type(array.type()));
  scan(job, sum_fold(job.readable(array), result.type()), result, false);
  return result;
}

Array scan_with(Job& job, const Array& array, const Operator& given, bool is_exclusive,
                clf_id out) {
  const Fold fold = users_fold(job.readable(array), given);
  if (is_exclusive && fold.initial.empty()) {
    fail(CLF_INVALID_ARGUMENT,
         "an exclusive scan needs an initial value for its first result, such as \"0\" for a sum");
  }
  const Array result = scan_output(job, array, out, array.type());
  scan(job, fold, result, is_exclusive);
  return result;
}

Array select(Job& job, const Array& array, const Predicate& predicate) {
  // In Python, this is how an operand and other methods' output are both given.
  if (std::ranges::count(predicate.operands, "out", &GivenOperand::name) != 0 &&
      std::ranges::count(tokens_of(predicate.text), "out") == 0) {
    fail(CLF_INVALID_ARGUMENT, "select makes a new array, and has no out. Use select_on_device");
  }
  Fold fold = counting_fold(job, array, predicate);
  fold.operands.prepare(job);
  const FoldKernels kernels(job, fold, FoldKernels::Use::Select);
  if (fold.count == 0) return job.allocate(flat(array.type(), 0));
  const Array ends = kernels.tile_ends();
  const std::uint64_t count = number_in(job.read(last_of(job, ends)), ends.type()).integer;
  const Array result = job.allocate(flat(array.type(), count));
  if (count != 0) kernels.launch("clf_select", {ends, result});
  return result;
}

Array select_into(Job& job, const Array& array, const Predicate& predicate, const Array& out) {
  if (!out.type().is_like(array.type()) || out.count() < array.count()) {
    fail(CLF_INVALID_ARGUMENT, "out is ", out.layout().text(), ", but must have room for ",
         array.count(), " elements of ", array.type().description());
  }
  Fold fold = counting_fold(job, array, predicate);
  for (const Operand& each : fold.operands.all) {
    if (each.array && overlap_of(out, *each.array) != Overlap::None) {
      fail(CLF_INVALID_ARGUMENT, "out overlaps ", each.name,
           ", so elements would be overwritten before they are read. Give another array");
    }
  }
  fold.operands.prepare(job);
  const FoldKernels kernels(job, fold, FoldKernels::Use::Select);
  if (fold.count == 0) {
    const Array zero = job.allocate({ElementType(CLF_ARG_LONG), {}});
    job.fill_with_zeros(zero);
    return zero;
  }
  const Array target = job.writable(out, true);
  const Array ends = kernels.tile_ends();
  kernels.launch("clf_select", {ends, target});
  return last_of(job, ends);
}

}  // namespace clframe::algorithms
