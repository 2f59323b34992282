// The flat functions for frames, and the check that a binding makes when it loads the library.
#include <clframe/base.h>

#include <bit>
#include "base/frame.hpp"
#include "base/inputs.hpp"
#include "base/requirements.hpp"
#include "call/lifecycle.hpp"

using namespace clframe;

int32_t clf_frame_acquire(clf_frame** result) {
  if (result == nullptr) return CLF_INVALID_ARGUMENT;
  const bool has_stack = attempt([&] {
    lifecycle::start();
    *result = &acquire_stack();
  });
  return has_stack ? CLF_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

void clf_frame_release(clf_frame* frame) {
  if (frame != nullptr) release_stack(*frame);
}

int32_t clf_frame_open(clf_frame* frame, uint64_t* mark) {
  return guarded(frame, __func__, [&] {
    require_result(mark);
    *mark = open_frame(*frame);
  });
}

int32_t clf_frame_close(clf_frame* frame, uint64_t mark) {
  return guarded(frame, __func__, [&] { close_frame(*frame, mark); });
}

int32_t clf_frame_allocate(clf_frame* frame, uint64_t size, uint64_t alignment, void** result) {
  return guarded(frame, __func__, [&] {
    require_result(static_cast<const void*>(result));
    if (!std::has_single_bit(alignment))
      fail(CLF_INVALID_ARGUMENT, "the alignment must be a power of two, not ", alignment);
    *result = allocate_in(*frame, size, alignment);
  });
}

int32_t clf_frame_rewind(clf_frame* frame, uint64_t cursor) {
  return guarded(frame, __func__, [&] {
    if (!rewind_to(*frame, cursor))
      fail(CLF_FRAME_ORDER, "this cursor is of a frame that is not open");
  });
}

int32_t clf_abi_check(clf_frame* frame, const char* requirements, uint64_t requirements_size) {
  return guarded(frame, __func__, [&] {
    check_requirements(bytes_of(requirements, requirements_size, "the list of requirements"));
  });
}
