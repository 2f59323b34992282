/*
 * Sorting device arrays, and filling them with random numbers. Include <clframe/clframe.h>. The
 * rules at the top of algorithms.h hold here too.
 *
 * The keys of a sort are integers, bool, half, float or double, and at most 2^32 - 1 of them. A
 * sort is stable, the two zeros are equal, and NaN comes last. Each key keeps its bits.
 */
#ifndef CLFRAME_SORTING_H
#define CLFRAME_SORTING_H

#include <clframe/algorithms.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Returns all the elements in ascending order, with one axis. The sort is stable, and NaN comes
 * last. The call does not wait for it.
 * @method @allocates @needs keys
 */
CLF_API int32_t clf_device_array_sorted(clf_frame* frame, clf_device_array array,
                                        clf_device_array* result);
/**
 * Returns the indices, among all elements, that sort them stably with NaN last. The call does not
 * wait for it.
 * @method @allocates @needs keys @elements index result
 */
CLF_API int32_t clf_device_array_argsort(clf_frame* frame, clf_device_array array,
                                         clf_device_array* result);

typedef struct clf_sorted_pairs {
  clf_device_array keys;
  clf_device_array values;
} clf_sorted_pairs;

/** Sorts the keys, and moves the values with them. The values have the keys' shape and any type. */
CLF_API int32_t clf_device_array_sorted_with(clf_frame* frame, clf_device_array keys,
                                             clf_device_array values, clf_sorted_pairs* result);

/** Floats or doubles from 0 up to but not including 1, or integers of their whole range. */
#define CLF_RANDOM_UNIFORM 0U
/** Floats or doubles with the mean 0 and the standard deviation 1. */
#define CLF_RANDOM_NORMAL 1U

/**
 * Makes an array of random numbers, which are the same on every device. Each number of a vector or
 * of a complex number is drawn by itself.
 *
 * The generator is Philox4x32-10, and `seed` is its key. The array's first 16 bytes come from the
 * 128-bit counter whose high half is `stream` and whose low half is `counter`. The low half goes up
 * by one for each further 16 bytes, and wraps round, so two streams never meet.
 */
CLF_API int32_t clf_command_queue_random(clf_frame* frame, clf_command_queue queue,
                                         clf_element_type type, const clf_size* shape,
                                         uint64_t shape_count, uint32_t distribution, uint64_t seed,
                                         uint64_t stream, uint64_t counter, clf_device_array out,
                                         clf_device_array* result);

#ifdef __cplusplus
}
#endif

#endif
