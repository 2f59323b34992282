#include "algorithms/reductions.hpp"

#include "algorithms/pitfalls.hpp"
#include "algorithms/types.hpp"
#include "base/strings.hpp"
#include "base/struct_types.hpp"

namespace clframe::algorithms {
namespace {

void refuse_halves(const ElementType& type) {
  if (type.number() != CLF_ARG_HALF) return;
  fail(CLF_INVALID_ARGUMENT, "elements of ", type.name(), " can't be combined, since most devices ",
       "can only store them. Convert them to ", held_type(type).name(), " with astype()");
}

void require_numbers(const ElementType& type, std::string_view what) {
  refuse_halves(type);
  if (is_number(type)) return;
  fail(CLF_INVALID_ARGUMENT, "an array of ", type.name(), " has no ", what,
       ". Use reduce() or scan() with an operation, or view() it as numbers");
}

void require_extreme(const Array& array, Extreme which) {
  const char* what = which == Extreme::Least ? "minimum" : "maximum";
  require_numbers(array.type(), what);
  if (array.type().is_complex()) {
    fail(CLF_INVALID_ARGUMENT, "an array of ", array.type().name(), " has no ", what,
         ", since complex numbers have no order");
  }
  if (array.count() == 0)
    fail(CLF_INVALID_ARGUMENT, array.layout().text(), " is empty, so it has no ", what);
}

/// Signed integers are added and multiplied as unsigned ones, whose overflow is defined.
ElementType wrapping_type(const ElementType& type) {
  return is_integer(type) ? unsigned_type(type) : type;
}

Fold commuting_fold(const Array& array, const ElementType& value, std::string combine) {
  Fold fold = Fold::of(array, value, std::move(combine));
  fold.commutes = true;
  fold.is_wide = is_number(value) && !value.is_complex();
  return fold;
}

}  // namespace

ElementType sum_type(const ElementType& type) {
  require_numbers(type, "sum");
  if (number_kind(type) >= NumberKind::Real) return type;
  return ElementType(number_kind(type) == NumberKind::Unsigned ? CLF_ARG_ULONG : CLF_ARG_LONG);
}

Fold sum_fold(const Array& array, const ElementType& type) {
  Fold fold = commuting_fold(array, wrapping_type(type), "a + b");
  if (array.type().size() != type.size()) fold.operands.all.front().type = array.type();
  return fold;
}

Fold users_fold(const Array& array, const Operator& given) {
  refuse_halves(array.type());
  require_sound_text("operation", given.operation);
  const bool is_bool = number_kind(array.type()) == NumberKind::Bool;
  Fold fold =
      Fold::of(array, array.type(), users_expression("operation", given.operation, is_bool));
  if (given.initial.find_first_not_of(kBlanks) != std::string_view::npos)
    fold.initial = users_expression("initial", given.initial, is_bool);
  fold.preamble = given.preamble;
  fold.element = array.type();
  return fold;
}

Array sum(Job& job, const Array& array) {
  const ElementType type = sum_type(array.type());
  Fold fold = sum_fold(job.readable(array), type);
  // NumPy's sum of negative zeros is +0. Mesa's compiler would drop the addition of a constant 0.
  fold.initial = "(CLF_VALUE)get_global_offset(0)";
  return reduce(job, fold, type);
}

Array dot(Job& job, const Array& array, const Array& other) {
  const ElementType& type = array.type();
  require_numbers(type, "dot product");
  if (other.type().code() != type.code() || other.layout().shape != array.layout().shape) {
    fail(CLF_INVALID_ARGUMENT, array.layout().text(), " has no dot product with ",
         other.layout().text(),
         other.type().code() != type.code() ? ". Convert one of them with astype()"
                                            : ". Slice or reshape one of them");
  }
  const bool is_bool = number_kind(type) == NumberKind::Bool;
  Fold fold = commuting_fold(job.readable(array), wrapping_type(type), is_bool ? "a | b" : "a + b");
  fold.operands.all.push_back({"y", fold.value, job.readable(other)});
  fold.load = "x * y";
  if (type.is_complex()) fold.load = "(CLF_VALUE)(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x)";
  fold.initial = "0";
  return reduce(job, fold, type);
}

Array extreme(Job& job, const Array& array, Extreme which) {
  require_extreme(array, which);
  const bool is_least = which == Extreme::Least;
  const char* combine = is_least ? "min(a, b)" : "max(a, b)";
  if (number_kind(array.type()) == NumberKind::Real) {
    combine = is_least ? "(a < b) | (a != a) | ((a == b) & signbit(a)) ? a : b"
                       : "(a > b) | (a != a) | ((a == b) & signbit(b)) ? a : b";
  }
  return reduce(job, commuting_fold(job.readable(array), array.type(), combine), array.type());
}

Array index_of_extreme(Job& job, const Array& array, Extreme which) {
  require_extreme(array, which);
  const ElementType pair(
      structs::define("clf_indexed",
                      {{"index", CLF_ARG_LONG, {}}, {"value", array.type().number(), {}}}, false)
          .type);
  const char* beats = which == Extreme::Least ? " < " : " > ";
  // What is left after the first two tests is a tie, or a NaN on either side.
  const char* has_one_nan = number_kind(array.type()) == NumberKind::Real
                                ? "isnan(a.value) != isnan(b.value) ? (isnan(a.value) ? a : b) : "
                                : "";
  Fold fold = commuting_fold(job.readable(array), pair,
                             text_of("a.value", beats, "b.value ? a : b.value", beats,
                                     "a.value ? b : ", has_one_nan, "a.index < b.index ? a : b"));
  fold.is_exact = true;
  fold.operands.all.front().type = array.type();
  fold.load = "(clf_indexed){i, x}";
  return job.part(reduce(job, fold, pair), 0, {ElementType(CLF_ARG_LONG), {}});
}

Array reduce_with(Job& job, const Array& array, const Operator& given) {
  const Fold fold = users_fold(job.readable(array), given);
  if (fold.count == 0 && fold.initial.empty()) {
    fail(CLF_INVALID_ARGUMENT, array.layout().text(),
         " is empty, so it can only be reduced with an initial value");
  }
  return reduce(job, fold, array.type());
}

}  // namespace clframe::algorithms
