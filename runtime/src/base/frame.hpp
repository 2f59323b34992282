// The stack behind a clf_frame, as operations use it.
#pragma once

#include <clframe/base.h>

#include <string_view>

#include "base/failure.hpp"

namespace clframe {

/// Throws if there is no memory. The alignment is a power of two.
void* allocate_in(clf_frame& frame, std::uint64_t size, std::uint64_t alignment);
/// A copy with a NUL after it.
clf_text copy_in(clf_frame& frame, std::string_view text);
/// Says whether the cursor is one that the stack has had, and still holds.
bool rewind_to(clf_frame& frame, std::uint64_t cursor) noexcept;

/// In a catch block: places the exception in the frame as its error, and gives its status.
std::int32_t report_exception(clf_frame& frame, const char* operation) noexcept;

/// Runs a body that needs no `Call`, and leaves the frame as the body does.
template <class Body>
std::int32_t guarded(clf_frame* frame, const char* operation, const Body& body) noexcept {
  if (frame == nullptr) return CLF_INVALID_ARGUMENT;
  try {
    body();
    return CLF_SUCCESS;
  } catch (...) {
    return report_exception(*frame, operation);
  }
}

void require_result(const void* result);

}  // namespace clframe
