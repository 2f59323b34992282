/* Kernel arguments and launches. Include <clframe/clframe.h>. */
#ifndef CLFRAME_LAUNCH_H
#define CLFRAME_LAUNCH_H

#include <clframe/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * An argument is a 32-bit type and a 64-bit value. The type is one of the codes below, plus a count
 * shifted by CLF_ARG_COUNT_SHIFT where the code asks for one.
 */
#define CLF_ARG_COUNT_SHIFT 8
#define CLF_ARG_CODE_MASK 0xFFU

/**
 * The id of an array, a buffer, an image, a pipe, a sampler, SVM memory, a device queue or an
 * extension's object.
 */
#define CLF_ARG_OBJECT 1U
/** A null pointer. */
#define CLF_ARG_NULL 2U
/** That many bytes of local memory. */
#define CLF_ARG_LOCAL 3U
/*
 * Bare numbers: an int64_t, a uint64_t, and the bits of a double. They are converted to the
 * parameter's type, and refused if the driver does not tell what that is.
 */
#define CLF_ARG_INTEGER 4U
#define CLF_ARG_UNSIGNED 5U
#define CLF_ARG_REAL 6U
/** A struct. The count is its size, and the value is the address of its bytes. */
#define CLF_ARG_STRUCT 7U
/*
 * Typed numbers. With no count, the value's low bytes are the number, and the others are ignored.
 * It is converted like a bare one where the parameter's type is known, and otherwise passed as it
 * is. With a count of 2, 3, 4, 8 or 16 it is a vector, and the value is the address of that many
 * elements. A vector is converted lane by lane; one of bare numbers has 8-byte elements.
 */
#define CLF_ARG_CHAR 8U
#define CLF_ARG_UCHAR 9U
#define CLF_ARG_SHORT 10U
#define CLF_ARG_USHORT 11U
#define CLF_ARG_INT 12U
#define CLF_ARG_UINT 13U
#define CLF_ARG_LONG 14U
#define CLF_ARG_ULONG 15U
#define CLF_ARG_HALF 16U
#define CLF_ARG_FLOAT 17U
#define CLF_ARG_DOUBLE 18U
/**
 * Added to an element type of arrays.h, this means local memory of that many elements. The type is
 * checked against the parameter like an array's. A struct is CLF_ARG_STRUCT with its size.
 */
#define CLF_ARG_LOCAL_ARRAY 0x80U

/* A launch's shape is its number of dimensions, 1 to 3, plus a bit for each optional part. */
#define CLF_LAUNCH_DIMENSIONS_MASK 0xFFU
#define CLF_LAUNCH_LOCAL_SIZE 0x100U
#define CLF_LAUNCH_OFFSET 0x200U
#define CLF_LAUNCH_WAIT 0x400U
/**
 * Rounds each side of the global size up to a multiple of the local size, which is the given one or
 * the one that the kernel requires. The kernel must let the extra work-items return.
 */
#define CLF_LAUNCH_ROUND_UP 0x800U

/**
 * A launch, followed at once by a uint64_t value for each argument. It needs no alignment. Unused
 * dimensions, and parts whose bit is not in the shape, are not read.
 */
typedef struct clf_launch {
  clf_kernel kernel;
  clf_command_queue queue;
  uint32_t shape;
  uint32_t argument_count;
  const uint32_t* argument_types;
  uint64_t global_size[3];
  uint64_t local_size[3];
  uint64_t offset[3];
  const clf_event* wait_for;
  uint64_t wait_for_count;
} clf_launch;

/** Checks and sets every argument that has changed, and enqueues, under the kernel's lock. */
CLF_API int32_t clf_kernel_launch(clf_frame* frame, const clf_launch* launch);
/** As clf_kernel_launch, with an event. */
CLF_API int32_t clf_kernel_launch_async(clf_frame* frame, const clf_launch* launch,
                                        clf_event* result);

/** Checks and sets the arguments from `first` on, for a command that takes the kernel as it is. */
CLF_API int32_t clf_kernel_set_arguments(clf_frame* frame, clf_kernel kernel, uint32_t first,
                                         const uint32_t* types, const uint64_t* values,
                                         uint64_t count);

/**
 * A list of uint32_t: the argument type that each parameter takes without conversion, which is
 * CLF_ARG_OBJECT, CLF_ARG_LOCAL, a typed number or vector, or 0 where the driver does not tell.
 */
CLF_API int32_t clf_kernel_parameter_types(clf_frame* frame, clf_kernel kernel, clf_list* result);

/**
 * Always fails, with the error for an argument that a language can't encode, such as
 * "kernel add, argument 3 (float scale): got a str". `got` is the part after "got".
 */
CLF_API int32_t clf_kernel_refuse_argument(clf_frame* frame, clf_kernel kernel, uint32_t index,
                                           const char* got, uint64_t got_size);

#ifdef __cplusplus
}
#endif

#endif
