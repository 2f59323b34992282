// The stack behind a clf_frame, as operations use it.
#pragma once

#include <clframe/base.h>

#include <string_view>

#include "base/failure.hpp"

namespace clframe {

/// Takes an empty stack from a pool that all threads share, or makes one.
clf_frame& acquire_stack();
void release_stack(clf_frame& frame);
/// Opens a frame inside the current one, and gives the mark that closes it.
std::uint64_t open_frame(clf_frame& frame);
/// Throws unless the mark is that of the innermost frame.
void close_frame(clf_frame& frame, std::uint64_t mark);

/// Allocates in the frame, and throws if there is no memory. The alignment is a power of two.
void* allocate_in(clf_frame& frame, std::uint64_t size, std::uint64_t alignment);
/// Copies the text into the frame, with a NUL after it.
clf_text copy_in(clf_frame& frame, std::string_view text);
/// Frees all that was allocated since the stack had this cursor. Gives false, and frees nothing, if
/// the cursor is not in the part of the stack that is in use.
bool rewind_to(clf_frame& frame, std::uint64_t cursor) noexcept;

/// In a catch block: places the exception in the frame as its error, and gives its status.
std::int32_t report_exception(clf_frame& frame, const char* operation) noexcept;

/// Runs the body of a flat function, and turns an exception into a status and an error in the
/// frame.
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

}  // namespace clframe
