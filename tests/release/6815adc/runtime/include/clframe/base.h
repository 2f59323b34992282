/* The types, statuses and frames of clframe's flat ABI. Include <clframe/clframe.h>. */
#ifndef CLFRAME_BASE_H
#define CLFRAME_BASE_H

#include <stdint.h>

#ifndef CLF_API
#if defined(_WIN32)
#define CLF_API
#else
#define CLF_API __attribute__((visibility("default")))
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A status is 0, one of OpenCL's error codes, or one of these. */
#define CLF_SUCCESS 0
#define CLF_NO_LOADER (-20001)
#define CLF_NO_DEVICE (-20002)
#define CLF_UNSUPPORTED (-20003)
#define CLF_CLOSED_OBJECT (-20004)
#define CLF_WRONG_KIND (-20005)
#define CLF_FOREIGN_OBJECT (-20006)
#define CLF_INVALID_ARGUMENT (-20007)
#define CLF_OUT_OF_BOUNDS (-20008)
#define CLF_INVALID_KERNEL_ARGUMENT (-20009)
#define CLF_STILL_MAPPED (-20010)
#define CLF_ABANDONED_EVENT (-20011)
#define CLF_FORKED (-20012)
#define CLF_FRAME_ORDER (-20013)
#define CLF_BAD_DRIVER_REPLY (-20014)
#define CLF_LIBRARY_MISMATCH (-20015)
#define CLF_EXITING (-20016)
#define CLF_INTERNAL_ERROR (-20017)

/** A size in bytes, or a count of pixels or work-items. */
typedef uint64_t clf_size;
/** A size in bytes, or CLF_WHOLE for all there is. */
typedef uint64_t clf_extent;
#define CLF_WHOLE 0x7FFFFFFFFFFFFFFFULL
/** An address that clframe does not follow. */
typedef uint64_t clf_address;
typedef uint32_t clf_bool;

/** A run of elements. One that an operation returns lives in the frame. */
typedef struct clf_span {
  const void* data;
  uint64_t count;
} clf_span;
/** UTF-8. One that an operation returns is followed by a NUL, which is not counted. */
typedef clf_span clf_text;
typedef clf_span clf_bytes;
typedef clf_span clf_list;

/** Why an operation failed. It lives in the frame. */
typedef struct clf_error {
  int32_t code;
  /** The status of the command that failed, if that is the cause; otherwise 0. */
  int32_t command_status;
  /** Of the code, such as "CL_INVALID_VALUE". */
  clf_text name;
  /** The OpenCL function that failed, or else the flat one. */
  clf_text call;
  /** All that a user needs, the name and the call included. */
  clf_text message;
  /** The compiler's output, for a failed build. The message ends with it too. */
  clf_text log;
} clf_error;

/**
 * A stack of nested frames, used by one thread at a time; operations use the innermost.
 *
 * A caller may work on it without a call. To open a frame, remember the cursor and the limit. To
 * allocate, align the cursor and move it, if it then stays within the limit; otherwise call
 * clf_frame_allocate. To close, put the cursor back if the limit is unchanged; otherwise call
 * clf_frame_rewind. An operation that succeeds moves the cursor only if its result has a span.
 */
typedef struct clf_frame {
  uint64_t cursor;
  uint64_t limit;
  /** Set by an operation that fails, and valid until that frame closes. */
  const clf_error* error;
  /** CLF_ADVICE_ bits. Operations set them, and the caller clears them. */
  uint64_t advice;
} clf_frame;

/**
 * Live buffers and host memory have grown by much since this was last advised. A language with a
 * collector looks for it after an operation that allocates, and collects forgotten objects. It
 * also collects, and tries once more, when such an operation or a launch fails with
 * CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES or CL_OUT_OF_HOST_MEMORY.
 */
#define CLF_ADVICE_COLLECT 1ULL

/** Takes an empty stack from a shared pool, or makes one. */
CLF_API int32_t clf_frame_acquire(clf_frame** result);
/** Closes every frame of the stack and gives it back to the pool. */
CLF_API void clf_frame_release(clf_frame* frame);
/** Opens a frame inside the current one, with a mark that clf_frame_close checks. */
CLF_API int32_t clf_frame_open(clf_frame* frame, uint64_t* mark);
/** Closes a frame. Unless it is the innermost, fails with CLF_FRAME_ORDER and closes nothing. */
CLF_API int32_t clf_frame_close(clf_frame* frame, uint64_t mark);
/** Allocates uninitialised memory, growing if need be. The alignment is a power of two. */
CLF_API int32_t clf_frame_allocate(clf_frame* frame, uint64_t size, uint64_t alignment,
                                   void** result);
/** Frees all that was allocated since the cursor had this value. */
CLF_API int32_t clf_frame_rewind(clf_frame* frame, uint64_t cursor);

/**
 * Fails with CLF_LIBRARY_MISMATCH, naming the functions, unless this library has all that a binding
 * needs. The text is the "requirements" of api.json, joined by spaces. Needs no loader.
 */
CLF_API int32_t clf_abi_check(clf_frame* frame, const char* requirements,
                              uint64_t requirements_size);

#ifdef __cplusplus
}
#endif

#endif
