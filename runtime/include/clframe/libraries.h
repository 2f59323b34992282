/*
 * Calls of other C libraries that take OpenCL's handles. Include <clframe/clframe.h>.
 *
 * The modules that `clframe-gen library` writes are built on these two functions. They describe a
 * library and each of its functions as text, and pass arguments as 64-bit words. The runtime trusts
 * a description as C trusts a prototype. docs/c-abi.md has both formats, which only grow.
 */
#ifndef CLFRAME_LIBRARIES_H
#define CLFRAME_LIBRARIES_H

#include <clframe/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library could not be opened. The message says what to install. */
#define CLF_NO_LIBRARY (-20018)
/** The library gave a status of its own. The error has the library's name for it. */
#define CLF_LIBRARY_FAILED (-20019)

/**
 * Opens and sets up the library if this is its first use, and finds one of its functions. The
 * result is a number for clf_library_call, which is never 0 and is valid until the process ends.
 */
CLF_API int32_t clf_library_find(clf_frame* frame, const char* library, uint64_t library_size,
                                 const char* function, uint64_t function_size, uint64_t* result);

/**
 * Checks the arguments, and calls the function. Only a command takes a wait list or gives an event.
 * The result is a list of uint64_t: the event if that is wanted, and otherwise the outputs.
 */
CLF_API int32_t clf_library_call(clf_frame* frame, uint64_t function, const uint64_t* arguments,
                                 uint64_t arguments_count, const clf_event* wait_for,
                                 uint64_t wait_for_count, clf_bool wants_event, clf_list* result);

#ifdef __cplusplus
}
#endif

#endif
