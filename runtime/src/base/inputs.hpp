// Checks and conversions of the arguments that are plain values: arrays, sizes, counts and structs.
#pragma once

#include <clframe/base.h>

#include <array>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <span>
#include <string_view>

#include "base/failure.hpp"

namespace clframe {

inline void require_result(const void* result) {
  if (result == nullptr) fail(CLF_INVALID_ARGUMENT, "the pointer for the result is null");
}
void require_some(std::uint64_t count, const char* name);

/// The caller's array as OpenCL takes it: null if it is empty. Throws if the pointer is null but
/// the count is not 0.
inline void* array_of(const void* data, std::uint64_t count, const char* name) {
  if (count == 0) return nullptr;
  if (data == nullptr) fail(CLF_INVALID_ARGUMENT, name, " is null");
  // Some of OpenCL's input arrays lack their const.
  return const_cast<void*>(data);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

template <class T>
std::span<const T> span_of(const T* data, std::uint64_t count, const char* name) {
  return {static_cast<const T*>(array_of(data, count, name)), count};
}

inline std::string_view bytes_of(const void* data, std::uint64_t size, const char* name) {
  return {static_cast<const char*>(array_of(data, size, name)), size};
}

/// A copy of the caller's struct, which needs no alignment.
template <class Record>
Record record_of(const void* flat, const char* name) {
  Record copy;
  std::memcpy(&copy, array_of(flat, 1, name), sizeof copy);
  return copy;
}

/// An origin or a region. It always has four elements, since the driver may read a mip level from
/// the last.
struct Sizes {
  std::array<std::size_t, 4> values{};
  bool is_given = true;

  [[nodiscard]] const std::size_t* data() const { return is_given ? values.data() : nullptr; }
  std::size_t operator[](std::size_t i) const { return values.at(i); }
};

/// The caller's `count` sizes, followed by `fill` up to `length`.
Sizes sizes_of(const std::uint64_t* data, std::uint64_t count, std::uint64_t length,
               std::uint64_t fill, const char* name);

/// One of the arrays that share a count in an OpenCL function.
struct Counted {
  std::uint64_t count;
  const char* name;
  bool is_optional;
};

std::uint64_t common_count(std::initializer_list<Counted> arrays, std::uint64_t scale,
                           std::uint64_t most);

/// The arrays' common length times `scale`. Throws if they differ, or if it does not fit a `Count`.
template <class Count>
Count count_of(std::initializer_list<Counted> arrays, std::uint64_t scale = 1) {
  constexpr std::uint64_t kMost = std::numeric_limits<Count>::max();
  if (arrays.size() == 1 && arrays.begin()->count <= kMost / scale)
    return static_cast<Count>(arrays.begin()->count * scale);
  return static_cast<Count>(common_count(arrays, scale, kMost));
}

}  // namespace clframe
