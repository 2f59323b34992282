// Inside the library a failure is an exception. `operation` turns it into a status and a clf_error.
#pragma once

#include <clframe/base.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/tables.hpp"

namespace clframe {

struct Failure {
  std::int32_t code = CLF_INTERNAL_ERROR;
  std::string detail;          ///< What is wrong, and what to change.
  const char* call = nullptr;  ///< The OpenCL function, if one failed.
  std::string log;
  std::int32_t command_status = 0;
  /// False if trying the call again could repeat a command, or hide that one has failed.
  bool may_retry = true;
};

void append(std::string& text, std::string_view part);
void append(std::string& text, const Version& version);
void append(std::string& text, double number);
template <std::integral Integer>
void append(std::string& text, Integer number) {
  text += std::to_string(number);
}

/// Joins texts, numbers and versions.
template <class... Parts>
std::string text_of(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

[[noreturn]] void raise(Failure failure);

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(std::int32_t code, const Parts&... parts) {
  raise({code, text_of(parts...)});
}

/// A driver's error, with the usual cause of its code unless a detail is given.
Failure driver_failure(std::int32_t code, Fn function, std::string detail = {});
[[noreturn, gnu::cold]] void raise_driver_failure(std::int32_t code, Fn function);
/// The failure of a command that ended with this status.
Failure command_failure(std::int32_t status);

inline void check(std::int32_t status, Fn function) {
  if (status != 0) raise_driver_failure(status, function);
}

/// As `check`, for a flush or a finish. A second try of those would succeed and hide the failure.
void check_final(std::int32_t status, Fn function);

/// The code's name, such as "CL_INVALID_VALUE", or "error -9999".
std::string error_name(std::int32_t code);

/// Sums and products of sizes, which fail with CLF_OUT_OF_BOUNDS instead of wrapping.
std::uint64_t checked_sum(std::uint64_t a, std::uint64_t b);
std::uint64_t checked_product(std::uint64_t a, std::uint64_t b);

/// Gives the result of `ask`, or `fallback` if that throws. Use it for facts that are optional.
template <class T, class Ask>
T or_else(T fallback, const Ask& ask) {
  try {
    return ask();
  } catch (const Failure&) {
    return fallback;
  }
}

/// Runs a step whose failure no one could be told of, as in a destructor. Says whether it
/// succeeded.
template <class Step>
bool attempt(const Step& step) noexcept {
  try {
    step();
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace clframe
