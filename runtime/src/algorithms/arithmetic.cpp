#include "algorithms/arithmetic.hpp"

#include <algorithm>
#include <array>

#include "algorithms/elementwise.hpp"
#include "algorithms/generated/arithmetic.hpp"
#include "algorithms/types.hpp"

namespace clframe::algorithms {
namespace {

/// An operator's OpenCL C over `a` and `b`, for each kind of type. It is empty if the kind lacks
/// it.
struct Spelling {
  std::string_view name;
  std::string_view for_bool;
  std::string_view for_integer;
  std::string_view for_real;
  std::string_view for_complex;
  /// Whether vectors have it too, spelt as for real numbers.
  bool has_lanes;
};

constexpr std::string_view kComplexProduct =
    "(CLF_NUMBER)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x)";

/// In the order of the CLF_ARITHMETIC_ codes.
constexpr std::array<Spelling, CLF_ARITHMETIC_ABSOLUTE> kSpellings{{
    {"addition", "a | b", "(CLF_WRAPPING)a + (CLF_WRAPPING)b", "a + b", "a + b", true},
    {"subtraction", "", "(CLF_WRAPPING)a - (CLF_WRAPPING)b", "a - b", "a - b", true},
    {"multiplication", "a & b", "(CLF_WRAPPING)a * (CLF_WRAPPING)b", "a * b", kComplexProduct,
     true},
    {"division", "", "", "a / b", "clf_divide(a, b)", true},
    {"floor division", "", "clf_floor_divide(a, b)", "clf_floor_divide(a, b)", "", false},
    {"remainder", "", "clf_remainder(a, b)", "clf_remainder(a, b)", "", false},
    {"power", "", "clf_power(a, b)", "clf_power(a, b)", "", false},
    {"negation", "", "-(CLF_WRAPPING)a", "-a", "-a", true},
    {"absolute value", "a", "a < 0 ? -(CLF_WRAPPING)a : a", "fabs(a)", "hypot(a.x, a.y)", false},
}};

bool is_unary(std::uint32_t operation) { return operation >= CLF_ARITHMETIC_NEGATIVE; }

/// A bare number changes the other operand's type only if it is of a later kind.
ElementType with_bare(const ElementType& typed, const ElementType& bare) {
  const NumberKind kind = number_kind(typed);
  if (is_integer(bare)) return kind == NumberKind::Bool ? ElementType(CLF_ARG_LONG) : typed;
  if (kind < NumberKind::Real) return promoted(bare, ElementType(CLF_ARG_DOUBLE));
  return bare.is_complex() ? promoted(typed, ElementType(CLF_ELEMENT_COMPLEX_FLOAT)) : typed;
}

/// A vector goes with one of its own type, or with a number that its lanes can take.
ElementType common_vector(const Operand& a, const Operand& b) {
  const bool is_first = is_vector(a.type) && !a.is_bare;
  const Operand& vector = is_first ? a : b;
  const Operand& other = is_first ? b : a;
  const bool has_lanes = other.type.lanes() == 1 || other.type.lanes() == vector.type.lanes();
  const bool has_numbers = other.is_bare ? is_integer(other.type) || !is_integer(vector.type)
                                         : other.type.number() == vector.type.number();
  if (vector.is_bare || other.type.is_complex() || !has_lanes || !has_numbers) {
    fail(CLF_INVALID_ARGUMENT, "there is no arithmetic between ", a.type.name(), " and ",
         b.type.name(), ". Convert one of them with astype(), or use elementwise()");
  }
  return vector.type;
}

/// The type that both operands are converted to.
ElementType common_type(std::uint32_t operation, const Operand& a, const Operand& b) {
  if (a.type.is_struct() || b.type.is_struct()) return a.type.is_struct() ? a.type : b.type;
  if (is_vector(a.type) || is_vector(b.type)) return common_vector(a, b);
  ElementType type = promoted(a.type, b.type);
  if (a.is_bare) type = with_bare(b.type, a.type);
  if (b.is_bare) type = with_bare(a.type, b.type);
  if (operation == CLF_ARITHMETIC_DIVIDE && number_kind(type) < NumberKind::Real)
    return ElementType(CLF_ARG_DOUBLE);
  const bool needs_integers = operation > CLF_ARITHMETIC_DIVIDE && !is_unary(operation);
  return needs_integers && number_kind(type) == NumberKind::Bool ? ElementType(CLF_ARG_CHAR) : type;
}

std::string_view spelling_for(std::uint32_t operation, const ElementType& type) {
  const Spelling& all = kSpellings.at(operation - 1);
  const std::array by_kind{all.for_bool, all.for_integer, all.for_integer,
                           all.for_real, all.for_complex, std::string_view()};
  std::string_view text = by_kind.at(static_cast<std::size_t>(number_kind(type)));
  if (is_vector(type) && !text.empty()) text = all.has_lanes ? all.for_real : "";
  if (text.empty()) {
    fail(CLF_INVALID_ARGUMENT, "an array of ", type.name(), " has no ", all.name,
         ". Use elementwise() with an expression for it");
  }
  return text;
}

/// As in NumPy, a square and a square root are exact, and integers have no negative powers.
std::string_view power_spelling(const Operand& exponent, const ElementType& type) {
  if (exponent.array || !is_number(type) || exponent.type.is_complex())
    return spelling_for(CLF_ARITHMETIC_POWER, type);
  const clf_number number = number_in(exponent.bytes, exponent.type);
  if (is_integer(type) && number_kind(exponent.type) == NumberKind::Signed &&
      static_cast<std::int64_t>(number.integer) < 0) {
    fail(CLF_INVALID_ARGUMENT, "an integer has no negative power. Convert the array to a ",
         "floating-point type with astype()");
  }
  if (number.integer == 2 || number.real == 2) {
    if (type.is_complex()) return "(CLF_NUMBER)(a.x * a.x - a.y * a.y, 2 * a.x * a.y)";
    if (!is_integer(type)) return "a * a";
  }
  if (number.real == 0.5 && !type.is_complex()) return "sqrt(a)";
  return spelling_for(CLF_ARITHMETIC_POWER, type);
}

/// Scalars are converted here, so that one kernel serves them all, and needs no double for them.
void convert_scalar(Operand& operand, const ElementType& type) {
  const bool sets_all_lanes = is_vector(type) && operand.type.lanes() == 1;
  if (operand.array || operand.try_convert(sets_all_lanes ? ElementType(type.number()) : type))
    return;
  const clf_number number = number_in(operand.bytes, operand.type);
  fail(CLF_INVALID_ARGUMENT, "the number ",
       number_kind(operand.type) == NumberKind::Signed
           ? text_of(static_cast<std::int64_t>(number.integer))
           : text_of(number.integer),
       " is out of the range of ", type.name(),
       ". Convert the array to a wider type with astype()");
}

void define_number(Source& source, const ElementType& type) {
  source.define("CLF_NUMBER", source.type(type, ""));
  if (is_vector(type)) return;
  if (is_integer(type)) {
    source.define("CLF_INTEGER");
    source.define("CLF_WRAPPING", type.size() == sizeof(std::uint64_t) ? "ulong" : "uint");
  } else if (type.is_complex()) {
    source.define("CLF_COMPLEX");
    source.define("CLF_PART", c_name(ElementType(type.number())));
  } else if (number_kind(type) == NumberKind::Real) {
    source.define("CLF_REAL");
  }
}

/// As with NumPy's `+=`, the output may have any type of the result's kind or of a later one.
void require_room_for(const ElementType& result, const Array& out) {
  const ElementType& type = out.type();
  if (is_number(result) ? is_number(type) && number_kind(type) >= number_kind(result)
                        : type.is_like(result)) {
    return;
  }
  fail(CLF_INVALID_ARGUMENT, "the result has the type ", result.name(), ", so ",
       out.layout().text(), " can't hold it. Make a new array, or convert with astype()");
}

}  // namespace

clf_id arithmetic_receiver(std::uint32_t operation, const GivenOperand& left,
                           const GivenOperand& right) {
  if (operation == 0 || operation > kSpellings.size())
    fail(CLF_INVALID_ARGUMENT, "the operation, ", operation, ", is no CLF_ARITHMETIC_ code");
  if (left.type == CLF_ARG_OBJECT) return left.value;
  if (right.type == CLF_ARG_OBJECT && !is_unary(operation)) return right.value;
  fail(CLF_INVALID_ARGUMENT, "one of the operands must be a DeviceArray");
}

Array arithmetic(Job& job, std::uint32_t operation, const GivenOperand& left,
                 const GivenOperand& right, clf_id out) {
  Operands operands({Operand::of(job, left)});
  if (!is_unary(operation)) operands.all.push_back(Operand::of(job, right));
  const ElementType type = common_type(operation, operands.all.front(), operands.all.back());
  const std::string_view text = operation == CLF_ARITHMETIC_POWER
                                    ? power_spelling(operands.all.back(), type)
                                    : spelling_for(operation, type);
  job.require_support(type);
  for (Operand& each : operands.all) convert_scalar(each, type);

  const bool is_length = operation == CLF_ARITHMETIC_ABSOLUTE && type.is_complex();
  const ElementType natural = is_length ? ElementType(type.number()) : type;
  const auto given = out != 0 ? std::optional(job.array(out, "out")) : std::nullopt;
  if (given) require_room_for(natural, *given);
  const Array result = elementwise_output(job, operands, given ? given->type() : natural, given);
  operands.prepare(job);

  const auto write = [&](Source& source) {
    define_number(source, held_type(type));
    std::string body;
    for (const Operand& each : operands.all) {
      const ElementType from = held_type(each.type);
      const bool sets_all_lanes = is_vector(type) && !is_vector(from);
      body +=
          text_of("const CLF_NUMBER ", body.empty() ? "a" : "b", " = ",
                  sets_all_lanes ? each.name : converted(each.name, from, held_type(type)), ";\n");
    }
    const ElementType value = held_type(result.type());
    body += text_of("const ", c_name(held_type(natural)), " c = ", text, ";\nreturn ",
                    converted("c", held_type(natural), value), ";");
    return Formula{value, body, kArithmeticSource};
  };
  run_elementwise(job, operands,
                  {ProgramKey("arithmetic", text, type.code(), natural.code()), write}, result);
  return result;
}

}  // namespace clframe::algorithms
