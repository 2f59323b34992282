#include "algorithms/elementwise.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/assignments.hpp"
#include "algorithms/generated/elementwise.hpp"
#include "algorithms/pitfalls.hpp"
#include "algorithms/types.hpp"

namespace clframe::algorithms {
namespace {

/// The type of an expression's result where the user gives none. Bare numbers have their types.
ElementType usual_type(const Operands& operands) {
  std::optional<ElementType> arrays;
  bool are_alike = true;
  bool are_numbers = true;
  std::uint32_t bare_real = 0;
  const Operand* bare_integer = nullptr;
  for (const Operand& each : operands.all) {
    if (each.is_bare && number_kind(each.type) == NumberKind::Real) bare_real = each.type.number();
    if (each.is_bare && is_integer(each.type) &&
        (bare_integer == nullptr || !each.fits(CLF_ARG_INT)))
      bare_integer = &each;
    if (!each.array) continue;
    are_alike = are_alike && (!arrays || arrays->is_like(each.type));
    are_numbers = are_numbers && each.type.lanes() == 1 && !each.type.is_struct();
    arrays = each.type;
  }
  if (!arrays || (!are_numbers && !are_alike))
    fail(CLF_INVALID_ARGUMENT, "the operands do not settle the result's type: give it, or out");
  if (!are_numbers) return *arrays;
  const ElementType widest = operands.widest_number({}).value_or(*arrays);
  if (number_kind(widest) >= NumberKind::Real) return widest;
  if (bare_real != 0) return ElementType(bare_real);
  if (bare_integer == nullptr) return widest;
  if (number_kind(widest) == NumberKind::Bool) return ElementType(CLF_ARG_LONG);
  if (!bare_integer->fits(CLF_ARG_INT) && !bare_integer->fits(widest.number())) {
    fail(CLF_INVALID_ARGUMENT, bare_integer->name, " is out of the range of ", widest.name(),
         ", which the result would have: give the result's type, or out");
  }
  return widest;
}

Operand* array_named(Operands& operands, std::string_view name) {
  const auto found = std::ranges::find(operands.all, name, &Operand::name);
  return found != operands.all.end() && found->array ? &*found : nullptr;
}

/// Marks the arrays that the text assigns to, or may through a pointer. Gives the first; null if
/// there is none, so that the text is an expression.
Operand* mark_assigned(Operands& operands, const TextTokens& tokens) {
  Operand* first = nullptr;
  const auto mark = [&](Operand& array) {
    array.is_assigned = true;
    if (first == nullptr) first = &array;
  };
  for (const std::string_view name : assigned_variables(tokens)) {
    if (Operand* array = array_named(operands, name)) mark(*array);
  }
  const bool is_expression = first == nullptr && std::ranges::count(tokens, ";") == 0;
  for (const std::string_view name : addressed_variables(tokens)) {
    Operand* array = array_named(operands, name);
    if (array == nullptr || (array->is_uniform() && !operands.leader()->is_uniform())) continue;
    if (is_expression) {
      fail(CLF_INVALID_ARGUMENT, "the expression takes the address of ", name, ", but only ",
           "statements store what is written there. End it with a semicolon, or pass the value");
    }
    mark(*array);
  }
  return first;
}

void require_safe_assignments(const Operands& operands) {
  const Operand* leader = operands.leader();
  for (const Operand& each : operands.all) {
    if (!each.is_assigned || !each.array) continue;
    if (each.is_uniform() && !leader->is_uniform()) {
      fail(CLF_INVALID_ARGUMENT, "the expression assigns to ", each.name, " for each element of ",
           leader->name, ", but it is an array with no axes. Use reduce() to combine elements");
    }
    operands.require_safe_output(*each.array, each.name);
    for (const Operand& other : operands.all) {
      if (&other != &each && other.is_assigned && other.array &&
          overlap_of(*each.array, *other.array) != Overlap::None) {
        fail(CLF_INVALID_ARGUMENT, "the expression assigns to both ", each.name, " and ",
             other.name, ", which are the same memory");
      }
    }
  }
}

/// The statement that returns the user's expression as an element of the type.
std::string returning(std::string_view text, const ElementType& type) {
  const std::string value =
      users_expression("expression", text, number_kind(type) == NumberKind::Bool);
  if (!type.is_complex()) return text_of("return ", value, ";");
  // OpenCL C would put a real number into both parts.
  return text_of("CLF_VALUE clf_result = ", value, ";\nif (vec_step", value,
                 " == 1) clf_result.y = 0;\nreturn clf_result;");
}

Array run_statements(Job& job, const Expression& expression, Operands& operands,
                     const Operand& first) {
  require_safe_assignments(operands);
  operands.settle_bare_numbers(job.device(), {});
  operands.prepare(job);
  const auto write = [&](Source& source) {
    return Formula{ElementType(CLF_ARG_INT), text_of("{", users_text("expression", expression.text),
                                                     ";}\n", operands.stores(source), "return 0;")};
  };
  const Array result = first.array.value();  // NOLINT(bugprone-unchecked-optional-access)
  run_elementwise(job, operands,
                  {ProgramKey("statements", expression.text), write, expression.preamble}, result);
  return result;
}

}  // namespace

Array elementwise_output(Job& job, const Operands& operands, const ElementType& type,
                         const std::optional<Array>& out) {
  job.require_support(type);
  const Operand* leader = operands.leader();
  const ArrayLayout* leading =
      leader != nullptr && leader->array ? &leader->array->layout() : nullptr;
  if (!out) {
    if (leading == nullptr)
      fail(CLF_INVALID_ARGUMENT, "no operand is an array, so the result has no shape: give out");
    return job.allocate({type, leading->shape});
  }
  if (!out->type().is_like(type)) {
    fail(CLF_INVALID_ARGUMENT, "out is ", out->layout().text(), ", but the result's type is ",
         type.description());
  }
  if (leading != nullptr && !leading->shape.empty() && leading->shape != out->layout().shape) {
    fail(CLF_INVALID_ARGUMENT, "out is ", out->layout().text(), ", but ", leader->name, " is ",
         leading->text(), ". Slice or reshape one of them");
  }
  operands.require_safe_output(*out, "out");
  return job.writable(*out, false);
}

void run_elementwise(Job& job, const Operands& operands, LazyFormula formula, const Array& result) {
  // A CPU's compiler turns the work-items of a group into a loop over vectors. A GPU needs several
  // loads under way in each work-item to keep its memory busy.
  constexpr std::uint64_t kCpuGroup = 4096;
  constexpr std::uint64_t kGpuGroup = 256;
  constexpr std::uint64_t kGpuBytes = 16;
  const DeviceTraits& device = job.device();
  const std::uint64_t size = result.type().size();
  // A CPU's driver may keep each work-item's variables on one thread's stack.
  const std::uint64_t wanted =
      device.is_cpu ? std::bit_floor(kCpuGroup / divide_up(size, kGpuBytes)) : kGpuGroup;
  const std::uint64_t group = std::clamp<std::uint64_t>(wanted, 1, device.largest_group);
  const std::uint64_t items = device.is_cpu ? 1 : std::clamp<std::uint64_t>(kGpuBytes / size, 1, 8);

  formula.key.add(formula.preamble, result.type().code(), group);
  operands.add_to(formula.key);
  const Program program = job.program(formula.key, [&] {
    Source source(job, formula.preamble);
    const Formula written = formula.write(source);
    source.define("CLF_VALUE", source.type(written.value, "result_type"));
    source.define("CLF_GROUP", group);
    source.define("CLF_ITEMS", items);
    source.define("CLF_SPARES_BOUNDS", device.masks_bounds_checks ? "false" : "true");
    source.define("CLF_STORE(index, value)",
                  std::ranges::any_of(operands.all, &Operand::is_assigned)
                      ? "(void)(value)"
                      : store_text(result.type(), "CLF_VALUE", "out", "index", "value"));
    operands.declare(source);
    source.add_function("CLF_VALUE clf_load(ulong clf_index, CLF_PARAMETERS)",
                        operands.loads(source) + written.body);
    std::vector<std::string_view> files{kElementwiseSource};
    if (!written.file.empty()) files.push_back(written.file);
    return source.text(std::move(files));
  });
  job.launch(program, "clf_elementwise", {divide_up(result.count(), group * items), group},
             operands.arguments(result.count(), {result}));
}

Array elementwise(Job& job, const Expression& expression, std::uint64_t type, clf_id out) {
  const TextTokens tokens = require_sound_text("expression", expression.text);
  Operands operands;
  operands.add_named(job, expression.operands);
  std::optional<ElementType> wanted = type != 0 ? std::optional(ElementType(type)) : std::nullopt;
  if (const Operand* first = mark_assigned(operands, tokens)) {
    if (out != 0 || (wanted && !wanted->is_like(first->type))) {
      fail(CLF_INVALID_ARGUMENT, "the expression assigns to ", first->name, ", an array of ",
           first->type.name(), ", which is then the result: give no ",
           out != 0 ? "out" : "other type");
    }
    return run_statements(job, expression, operands, *first);
  }
  const auto given = out != 0 ? std::optional(job.array(out, "out")) : std::nullopt;
  if (given && !wanted) wanted = given->type();
  operands.settle_bare_numbers(job.device(), wanted);
  if (!wanted && operands.leader() == nullptr) wanted = ElementType(CLF_ARG_INT);
  const Array result =
      elementwise_output(job, operands, wanted ? *wanted : usual_type(operands), given);
  operands.prepare(job);
  const auto write = [&](Source& /*source*/) {
    return Formula{held_type(result.type()), returning(expression.text, result.type())};
  };
  run_elementwise(job, operands,
                  {ProgramKey("expression", expression.text), write, expression.preamble}, result);
  return result;
}

Array astype(Job& job, const Array& array, const ElementType& type) {
  const ElementType& from = array.type();
  if (from.is_like(type)) {
    const Array copy = job.allocate({type, array.layout().shape});
    job.copy(array, copy);
    return copy;
  }
  if (from.is_struct() || type.is_struct() || is_vector(from) != is_vector(type) ||
      (is_vector(from) && from.lanes() != type.lanes())) {
    fail(CLF_INVALID_ARGUMENT, "an array of ", from.description(), " can't be converted to ",
         type.description(), ". Use view() for the same bytes, or elementwise()");
  }
  Operands operands({Operand::of("x", array)});
  const Array result = elementwise_output(job, operands, type, {});
  operands.prepare(job);
  const auto write = [&](Source& /*source*/) {
    // A double that became a float on its way to half would be rounded twice.
    const bool stays_double = type.number() == CLF_ARG_HALF && from.number() == CLF_ARG_DOUBLE;
    const ElementType value = stays_double ? with_lanes(CLF_ARG_DOUBLE, type) : held_type(type);
    return Formula{value, text_of("return ", converted("x", held_type(from), value), ";")};
  };
  run_elementwise(job, operands, {ProgramKey("astype"), write}, result);
  return result;
}

}  // namespace clframe::algorithms
