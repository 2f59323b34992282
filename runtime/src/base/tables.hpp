// What the generator knows, as tables. generated/tables.cpp defines them.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string_view>

#include "cl.hpp"

namespace clframe {

struct Version {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;
  auto operator<=>(const Version&) const = default;
};

/// What a platform needs to have an OpenCL function. A version of 0.0.0 means "no limit".
struct FunctionInfo {
  const char* name;
  Version since;
  Version until;
  std::string_view instead;
  std::string_view extension;
  Version oldest;      ///< Of the extension.
  Version next_break;  ///< The extension's first version with other signatures.
};

struct KindInfo {
  Kind kind;
  const char* name;
  Kind base;
  std::array<Fn, 2> retain;  ///< The first that the platform has is used.
  std::array<Fn, 2> release;
};

struct ErrorInfo {
  std::int32_t code;
  const char* name;
};

struct KeyInfo {
  std::uint64_t key;
  const char* name;
  Kind kind;  ///< If its values are objects.
  bool is_list;
  std::uint64_t end;
};

struct ListInfo {
  std::span<const KeyInfo> keys;
};

/// One entry for each OpenCL function, indexed by `Fn`.
std::span<const FunctionInfo> function_table();
std::span<const KindInfo> kind_table();
std::span<const ErrorInfo> error_table();
/// The requirements of api.json that this library meets, in sorted order.
std::span<const std::string_view> offered_requirements();

inline const FunctionInfo& info_of(Fn function) {
  return function_table()[static_cast<std::size_t>(function)];
}

}  // namespace clframe
