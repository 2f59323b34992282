// The named arrays and scalars that a kernel's function `clf_load` works out one value from.
#pragma once

#include <optional>

#include "algorithms/source.hpp"

namespace clframe::algorithms {

/// An operand as the flat functions take it.
struct GivenOperand {
  std::string name;
  std::uint32_t type;
  std::uint64_t value;
};

struct Operand {
  /// Checks the type and the value. An array is pinned.
  static Operand of(Job& job, const GivenOperand& given);
  static Operand of(std::string name, const Array& array) {
    return {std::move(name), array.type(), array};
  }

  /// Converts a scalar, and says whether the type can hold it. A floating-point type always can.
  bool try_convert(const ElementType& to);
  /// Whether a scalar's numbers can be converted to the typed number of launch.h.
  [[nodiscard]] bool fits(std::uint32_t number) const;
  /// Whether it has one value for all the elements.
  [[nodiscard]] bool is_uniform() const { return !array || array->layout().shape.empty(); }

  std::string name;
  /// The type that kernels see. For an array, it has the size of the array's own.
  ElementType type;
  std::optional<Array> array = {};
  /// A scalar's bytes.
  std::string bytes = {};
  /// Whether it is a number that was given without a type, and so yields to the arrays' type.
  bool is_bare = false;
  bool is_assigned = false;
};

class Operands {
 public:
  Operands() = default;
  explicit Operands(std::vector<Operand> all) : all(std::move(all)) {}

  /// Adds users' operands. Throws for a name that can't be a variable's, or that comes twice.
  void add_named(Job& job, const std::vector<GivenOperand>& given);
  /// The first array that has axes, or else the first array; null if there is none. Throws if two
  /// arrays have axes, and different ones.
  [[nodiscard]] const Operand* leader() const;
  /// The widest floating-point type among the typed operands and `also`, or else the widest integer
  /// type. Vectors and complex numbers count as their parts.
  [[nodiscard]] std::optional<ElementType> widest_number(std::optional<ElementType> also) const;
  /// Gives each bare number the type that it has in a user's text. Throws for an integer that no
  /// type would let the text compare with the typed operands.
  void settle_bare_numbers(const DeviceTraits& device, std::optional<ElementType> result);
  /// Throws if the output overlaps one of the arrays other than by having the same elements.
  void require_safe_output(const Array& output, std::string_view name) const;
  /// Replaces each array with one that kernels can use. Call it after the checks of overlap.
  void prepare(Job& job);

  /// Adds all that `declare`, `loads` and `stores` depend on.
  void add_to(ProgramKey& key) const;
  /// Defines CLF_PARAMETERS and CLF_ARGUMENTS, which start with `clf_count`.
  void declare(Source& source) const;
  /// The statements that give each operand a variable, for the element at `clf_index`.
  [[nodiscard]] std::string loads(Source& source) const;
  /// As `loads`, for 16 elements of arrays of plain numbers.
  [[nodiscard]] std::string wide_loads() const;
  /// The statements that write the assigned variables back.
  [[nodiscard]] std::string stores(Source& source) const;
  /// The arguments for CLF_PARAMETERS, and then the others.
  [[nodiscard]] std::vector<Argument> arguments(std::uint64_t count,
                                                std::initializer_list<Argument> others) const;

  std::vector<Operand> all;
};

/// OpenCL C that stores a held value in an array, which is named like a CLF_ARRAY.
std::string store_text(const ElementType& type, std::string_view type_name, std::string_view array,
                       std::string_view index, std::string_view value);

}  // namespace clframe::algorithms
