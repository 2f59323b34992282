// Converts clang's types to those of the model.
#pragma once

#include <optional>
#include <stdexcept>
#include <unordered_map>

#include "model/c_api.hpp"
#include "parse/unit.hpp"

namespace clframe::gen::parse {

/// The model can't describe a declaration. The message says what about it.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The name of a declaration. Throws `Unsupported` unless every language could spell it.
std::string portable_name(CXCursor cursor);

/// Knows the names of the types that have been declared so far. A typedef that it doesn't know,
/// such as one of a pointer or one from a system header, is looked through.
class TypeReader {
 public:
  explicit TypeReader(const Unit& unit) : unit_(&unit) {}

  /// Makes every later use of this typedef or record read as `type`.
  void define(CXCursor declaration, CType type);
  [[nodiscard]] const CType* find(CXCursor declaration) const;

  /// `owner` is the declaration that has the type, and holds the names of a callback's parameters.
  [[nodiscard]] CType read(CXType type, CXCursor owner) const;
  [[nodiscard]] Signature signature(CXType function, CXCursor owner) const;

 private:
  struct Hash {
    std::size_t operator()(CXCursor cursor) const { return clang_hashCursor(cursor); }
  };
  struct Equal {
    bool operator()(CXCursor a, CXCursor b) const { return clang_equalCursors(a, b) != 0; }
  };

  [[nodiscard]] CType read_unqualified(CXType type, CXCursor owner) const;
  [[nodiscard]] CType pointer_to(CXType pointee, CXCursor owner) const;
  [[nodiscard]] CType read_typedef(CXCursor declaration) const;

  const Unit* unit_;
  std::unordered_map<CXCursor, CType, Hash, Equal> known_;
};

/// The type without the `struct` or `union` keyword that it was written with.
CXType unelaborated(CXType type);

}  // namespace clframe::gen::parse
