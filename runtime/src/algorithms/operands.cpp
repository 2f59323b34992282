#include "algorithms/operands.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "algorithms/types.hpp"
#include "base/identifiers.hpp"
#include "base/numbers.hpp"
#include "base/strings.hpp"

namespace clframe::algorithms {
namespace {

std::string bytes_at(const GivenOperand& given, std::uint64_t size) {
  if (given.value == 0) fail(CLF_INVALID_ARGUMENT, "the address of ", given.name, " is null");
  return {reinterpret_cast<const char*>(given.value), size};
}

/// The type that holds every bare number of this code; any other code stays.
std::uint32_t typed_code(std::uint32_t code) {
  if (!numbers::is_bare(code)) return code;
  return code == CLF_ARG_REAL ? CLF_ARG_DOUBLE : CLF_ARG_LONG + (code - CLF_ARG_INTEGER);
}

/// As in NumPy, a number too large for a floating-point type becomes infinite.
std::optional<std::uint64_t> convert_or_overflow(std::uint32_t from, std::uint64_t bits,
                                                 std::uint32_t to) {
  const auto result = numbers::convert(from, bits, to);
  if (result || !numbers::is_real(to)) return result;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const auto value =
      std::bit_cast<double>(numbers::convert(from, bits, CLF_ARG_DOUBLE).value_or(0));
  return numbers::convert(CLF_ARG_DOUBLE,
                          std::bit_cast<std::uint64_t>(value < 0 ? -kInfinity : kInfinity), to);
}

std::string parameter_name(std::size_t index) { return text_of("clf_", index); }

std::string type_name_of(Source& source, const Operand& operand) {
  return source.type(held_type(operand.type), operand.name + "_type");
}

/// The suffix of the built-in functions that load and store a type made of halves.
std::string half_suffix(const ElementType& type) {
  return type.lanes() == 1 ? "_half" : text_of("a_half", type.lanes());
}

/// Where a signed and an unsigned integer meet, OpenCL C may make both unsigned, so that -1 is the
/// greater. A bare integer gets a type with which that can't happen.
void settle_bare_integer(Operand& bare, const std::vector<Operand>& all,
                         const ElementType& widest) {
  const bool is_negative = !bare.fits(CLF_ARG_ULONG);
  bool meets_signed = false;
  bool meets_uint = false;
  for (const Operand& each : all) {
    if (each.is_bare || !is_integer(each.type)) continue;
    const bool is_signed = number_kind(each.type) == NumberKind::Signed;
    if (is_signed ? !bare.fits(CLF_ARG_LONG) : is_negative && each.type.number() == CLF_ARG_ULONG) {
      fail(CLF_INVALID_ARGUMENT, bare.name, " is ", is_signed ? "too large for long" : "negative",
           ", but ", each.name, " has the type ", each.type.name(),
           ", and no integer type holds both. Give ", bare.name, " a type of its own");
    }
    meets_signed = meets_signed || is_signed;
    meets_uint = meets_uint || each.type.number() == CLF_ARG_UINT;
  }
  // It stays a long.
  if (is_negative && meets_uint) return;
  // Each signed code is even, and the unsigned one follows it.
  const std::uint32_t preferred = meets_signed ? widest.number() & ~1U : widest.number();
  if (is_integer(widest) && bare.try_convert(with_lanes(preferred, bare.type))) return;
  if (!bare.try_convert(with_lanes(CLF_ARG_INT, bare.type)))
    bare.try_convert(with_lanes(CLF_ARG_LONG, bare.type));
}

/// A bool's byte is true if it is not 0, as in NumPy.
std::string as_element(const ElementType& type, const std::string& loaded) {
  return number_kind(type) == NumberKind::Bool ? text_of("min(", loaded, ", (uchar)1)") : loaded;
}

}  // namespace

Operand Operand::of(Job& job, const GivenOperand& given) {
  const std::uint32_t code = numbers::code_of(given.type);
  const std::uint32_t count = numbers::count_of(given.type);
  if (given.type == CLF_ARG_OBJECT)
    return of(given.name, job.array(given.value, given.name.c_str()));
  if (given.type == CLF_ELEMENT_BOOL)
    return {
        given.name, ElementType(given.type), {}, std::string(1, given.value != 0 ? '\1' : '\0')};
  const bool is_bare = given.type == CLF_OPERAND_COMPLEX;
  if (is_bare || given.type == CLF_ELEMENT_COMPLEX_FLOAT ||
      given.type == CLF_ELEMENT_COMPLEX_DOUBLE || (code == CLF_ARG_STRUCT && count != 0)) {
    const ElementType type(is_bare ? CLF_ELEMENT_COMPLEX_DOUBLE : given.type);
    return {given.name, type, {}, bytes_at(given, type.size()), is_bare};
  }
  if (!numbers::is_typed(typed_code(code)) || (count != 0 && !numbers::is_lane_count(count))) {
    fail(CLF_INVALID_ARGUMENT, given.name,
         " must be a DeviceArray, a number, a vector or a struct, but its type is ", given.type);
  }
  const ElementType type(typed_code(code) | (count << CLF_ARG_COUNT_SHIFT));
  std::string bytes = count != 0
                          ? bytes_at(given, count * numbers::size_of(code))
                          : std::string(reinterpret_cast<const char*>(&given.value), type.size());
  bytes.resize(type.size());
  return {given.name, type, {}, std::move(bytes), numbers::is_bare(code)};
}

bool Operand::try_convert(const ElementType& to) {
  const std::size_t from_size = numbers::size_of(type.number());
  const std::size_t to_size = numbers::size_of(to.number());
  std::string result(to.size(), '\0');
  for (std::size_t lane = 0; lane < std::min(type.lanes(), to.lanes()); ++lane) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes[lane * from_size], from_size);
    const auto number = convert_or_overflow(type.number(), bits, to.number());
    if (!number) return false;
    std::memcpy(&result[lane * to_size], &*number, to_size);
  }
  type = to;
  bytes = std::move(result);
  return true;
}

bool Operand::fits(std::uint32_t number) const {
  return Operand(*this).try_convert(with_lanes(number, type));
}

void Operands::add_named(Job& job, const std::vector<GivenOperand>& given) {
  // An array takes a pointer and an offset. The kernels have up to this much of their own.
  constexpr std::uint64_t kArrayBytes = 16;
  std::uint64_t bytes = 4 * kArrayBytes;
  for (const GivenOperand& each : given) {
    if (!is_identifier(each.name) || is_keyword(each.name) || is_type_name(each.name) ||
        folded(each.name).starts_with("clf_")) {
      fail(CLF_INVALID_ARGUMENT, "an operand can't have the name \"", each.name,
           "\": it needs an identifier that is no word of OpenCL C and does not start with clf_");
    }
    if (std::ranges::count(all, each.name, &Operand::name) != 0)
      fail(CLF_INVALID_ARGUMENT, "two operands have the name ", each.name);
    all.push_back(Operand::of(job, each));
    bytes += std::max<std::uint64_t>(all.back().bytes.size(), kArrayBytes);
    if (bytes > job.device().argument_bytes) {
      fail(CLF_INVALID_ARGUMENT, "the operands up to ", each.name, " take more than the ",
           job.device().argument_bytes, " bytes that the device allows for a kernel's arguments");
    }
  }
}

const Operand* Operands::leader() const {
  const Operand* found = nullptr;
  for (const Operand& each : all) {
    if (!each.array) continue;
    if (found == nullptr || (found->is_uniform() && !each.is_uniform())) found = &each;
    const ArrayLayout& leading = found->array.value_or(*each.array).layout();
    if (!each.is_uniform() && each.array->layout().shape != leading.shape) {
      fail(CLF_INVALID_ARGUMENT, found->name, " is ", leading.text(), ", but ", each.name, " is ",
           each.array->layout().text(), ". Arrays are not broadcast: slice or reshape one of them");
    }
  }
  return found;
}

std::optional<ElementType> Operands::widest_number(std::optional<ElementType> also) const {
  // The codes rise with the width, and those of floating-point numbers come last.
  std::uint32_t widest = also ? also->number() : 0;
  for (const Operand& each : all) {
    if (!each.is_bare && number_kind(each.type) != NumberKind::Bool)
      widest = std::max(widest, each.type.number());
  }
  return widest != 0 ? std::optional(ElementType(widest)) : std::nullopt;
}

void Operands::settle_bare_numbers(const DeviceTraits& device, std::optional<ElementType> result) {
  const ElementType widest = widest_number(result).value_or(ElementType(CLF_ARG_INT));
  for (Operand& each : all) {
    if (!each.is_bare) continue;
    if (is_integer(each.type)) {
      settle_bare_integer(each, all, widest);
    } else if (widest.number() != CLF_ARG_DOUBLE && (!is_integer(widest) || !device.has_double)) {
      each.try_convert(each.type.is_complex() ? ElementType(CLF_ELEMENT_COMPLEX_FLOAT)
                                              : with_lanes(CLF_ARG_FLOAT, each.type));
    }
  }
}

void Operands::require_safe_output(const Array& output, std::string_view name) const {
  for (const Operand& each : all) {
    if (each.array) require_same_or_apart(output, name, *each.array, each.name);
  }
}

void Operands::prepare(Job& job) {
  for (Operand& each : all) {
    if (each.array) {
      each.array = each.is_assigned ? job.writable(*each.array, true) : job.readable(*each.array);
    } else if (each.type.number() == CLF_ARG_HALF) {
      each.try_convert(held_type(each.type));
    }
  }
}

void Operands::add_to(ProgramKey& key) const {
  for (const Operand& each : all)
    key.add(each.name, each.type.code(), each.array.has_value(), each.is_uniform(),
            each.is_assigned);
}

void Operands::declare(Source& source) const {
  std::string parameters = "ulong clf_count";
  std::string arguments = "clf_count";
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string name = parameter_name(i);
    if (all[i].array) {
      parameters += text_of(", CLF_ARRAY(", name, ")");
      arguments += text_of(", ", name, "_buffer, ", name, "_offset");
    } else {
      parameters += text_of(", ", type_name_of(source, all[i]), " ", name);
      arguments += text_of(", ", name);
    }
  }
  source.define("CLF_PARAMETERS", parameters);
  source.define("CLF_ARGUMENTS", arguments);
}

std::string Operands::loads(Source& source) const {
  std::string text;
  if (std::ranges::count(all, "i", &Operand::name) == 0) text = "const long i = clf_index;\n";
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Operand& each = all[i];
    const std::string type = type_name_of(source, each);
    const char* index = each.is_uniform() ? "0" : "clf_index";
    std::string value = parameter_name(i);
    if (each.type.number() == CLF_ARG_HALF) {
      value = text_of("vload", half_suffix(each.type), "(", index, ", CLF_ELEMENTS(half, ", value,
                      "))");
    } else if (each.array) {
      value = as_element(each.type, text_of("CLF_ELEMENTS(", type, ", ", value, ")[", index, "]"));
    }
    text += text_of(each.is_assigned ? "" : "const ", type, " ", each.name, " = ", value, ";\n");
  }
  return text;
}

std::string Operands::wide_loads() const {
  std::string text;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string type = c_name(all[i].type);
    const std::string loaded =
        text_of("vload16(0, CLF_ELEMENTS(", type, ", ", parameter_name(i), ") + clf_index)");
    text +=
        text_of("const ", type, "16 ", all[i].name, " = ", as_element(all[i].type, loaded), ";\n");
  }
  return text;
}

std::string Operands::stores(Source& source) const {
  std::string text;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Operand& each = all[i];
    if (!each.is_assigned) continue;
    text += store_text(each.type, type_name_of(source, each), parameter_name(i), "clf_index",
                       each.name) +
            ";\n";
  }
  return text;
}

std::vector<Argument> Operands::arguments(std::uint64_t count,
                                          std::initializer_list<Argument> others) const {
  std::vector<Argument> list;
  list.reserve(1 + all.size() + others.size());
  list.emplace_back(count);
  for (const Operand& each : all)
    list.push_back(each.array ? Argument(*each.array) : Argument(each.bytes));
  list.insert(list.end(), others);
  return list;
}

std::string store_text(const ElementType& type, std::string_view type_name, std::string_view array,
                       std::string_view index, std::string_view value) {
  if (type.number() == CLF_ARG_HALF) {
    return text_of("vstore", half_suffix(type), "_rte(", value, ", ", index,
                   ", CLF_ELEMENTS(half, ", array, "))");
  }
  return text_of("CLF_ELEMENTS(", type_name, ", ", array, ")[", index, "] = ", value,
                 number_kind(type) == NumberKind::Bool ? " != 0" : "");
}

}  // namespace clframe::algorithms
