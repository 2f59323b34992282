/*
 * Typed device arrays, and images that are made from arrays. Include <clframe/clframe.h>. The tags
 * are those of memory.h, and docs/arrays.md has the rules.
 *
 * A device array is a range of a buffer with an element type, a shape and a queue. None of these
 * ever changes. Its elements are contiguous, in C order. Its id is also a kernel argument, as
 * CLF_ARG_OBJECT, and stands for a buffer of exactly its bytes wherever a buffer is wanted.
 *
 * A tagged function of an array takes and returns only arrays of the receiver's element type. The
 * functions that name an element type have no tag, since each language has its own form for one.
 */
#ifndef CLFRAME_ARRAYS_H
#define CLFRAME_ARRAYS_H

#include <clframe/launch.h>
#include <clframe/memory.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The type of an array's elements. It is one of these:
 * - a typed number or vector of launch.h. A vector of three takes the room of four.
 * - the `type` that clf_struct_define gave.
 * - CLF_ARG_STRUCT with the size as its count, for a struct whose fields are not told.
 * - one of the three codes below.
 */
typedef uint64_t clf_element_type;
/** Two floats or two doubles: the real part, and then the imaginary part. */
#define CLF_ELEMENT_COMPLEX_FLOAT 64U
#define CLF_ELEMENT_COMPLEX_DOUBLE 65U
/** One byte that is 0 or 1. Kernels take it as bool, char or uchar. */
#define CLF_ELEMENT_BOOL 66U

/** The most axes that a shape may have. A shape with none stands for one element. */
#define CLF_MOST_AXES 32U

/*
 * Making an array. `flags` are those of its buffer. If `pool` is not 0 the memory comes from that
 * pool, and `flags` must be 0. Each of the three can set CLF_ADVICE_COLLECT.
 */

/** Makes an array whose contents are undefined. */
CLF_API int32_t clf_command_queue_create_array(clf_frame* frame, clf_command_queue queue,
                                               clf_element_type type, const clf_size* shape,
                                               uint64_t shape_count, clf_mem_flags flags,
                                               clf_buffer_pool pool, clf_device_array* result);
/** Makes an array, and fills it as clf_device_array_fill does. */
CLF_API int32_t clf_command_queue_full_array(clf_frame* frame, clf_command_queue queue,
                                             clf_element_type type, const clf_size* shape,
                                             uint64_t shape_count, uint32_t value_type,
                                             uint64_t value, clf_mem_flags flags,
                                             clf_buffer_pool pool, clf_device_array* result);
/** Makes an array that holds a copy of the host memory, which must have exactly its bytes. */
CLF_API int32_t clf_command_queue_array_from(clf_frame* frame, clf_command_queue queue,
                                             const void* host, uint64_t host_size,
                                             clf_element_type type, const clf_size* shape,
                                             uint64_t shape_count, clf_mem_flags flags,
                                             clf_buffer_pool pool, clf_device_array* result);
/**
 * Makes an array over a buffer's bytes from `offset` on, which keeps the buffer alive. If `shape`
 * is null, the array has one axis and takes all those bytes, which must be whole elements.
 */
CLF_API int32_t clf_buffer_as_array(clf_frame* frame, clf_buffer buffer, clf_command_queue queue,
                                    clf_element_type type, const clf_size* shape,
                                    uint64_t shape_count, clf_size offset,
                                    clf_device_array* result);

/** The number of elements. @property @constant */
CLF_API int32_t clf_device_array_size(clf_frame* frame, clf_device_array array, clf_size* result);
/** The size in bytes. @property @constant */
CLF_API int32_t clf_device_array_byte_size(clf_frame* frame, clf_device_array array,
                                           clf_size* result);
/** The length of each axis, outermost first. @property @result clf_size */
CLF_API int32_t clf_device_array_shape(clf_frame* frame, clf_device_array array, clf_list* result);
CLF_API int32_t clf_device_array_element_type(clf_frame* frame, clf_device_array array,
                                              clf_element_type* result);
/** The name of the element type, such as "float4". @property */
CLF_API int32_t clf_device_array_type_name(clf_frame* frame, clf_device_array array,
                                           clf_text* result);
/** The queue that the array's own operations run on, in order. @property */
CLF_API int32_t clf_device_array_queue(clf_frame* frame, clf_device_array array,
                                       clf_command_queue* result);
/**
 * A buffer of exactly the array's bytes, which shares them. An empty array has none, nor has a
 * slice whose start the device can't address.
 * @property
 */
CLF_API int32_t clf_device_array_buffer(clf_frame* frame, clf_device_array array,
                                        clf_buffer* result);

/**
 * Returns a part of the first axis, which shares the memory.
 * @param start The index of the part's first row or element.
 * @param stop The index after its last one. By default the length of the first axis.
 * @method @optional stop
 */
CLF_API int32_t clf_device_array_slice(clf_frame* frame, clf_device_array array, clf_size start,
                                       clf_extent stop, clf_device_array* result);
/**
 * Returns one row or element of the first axis. It shares the memory, and has one axis fewer.
 * @param index The index on the first axis, from 0.
 * @method
 */
CLF_API int32_t clf_device_array_at(clf_frame* frame, clf_device_array array, clf_size index,
                                    clf_device_array* result);
/**
 * Returns the same elements in another shape, which shares the memory.
 * @param shape The length of each axis, outermost first. Their product must be the array's size.
 * @method
 */
CLF_API int32_t clf_device_array_reshape(clf_frame* frame, clf_device_array array,
                                         const clf_size* shape, uint64_t shape_count,
                                         clf_device_array* result);
/** The same bytes as elements of another type. The last axis grows or shrinks, as in NumPy. */
CLF_API int32_t clf_device_array_view(clf_frame* frame, clf_device_array array,
                                      clf_element_type type, clf_device_array* result);
/**
 * Returns the same memory as an array of another queue, which first waits for the commands that
 * this array's queue has now. Order later commands of the two queues yourself, with events.
 * @param queue The queue of the new array.
 * @method
 */
CLF_API int32_t clf_device_array_with_queue(clf_frame* frame, clf_device_array array,
                                            clf_command_queue queue, clf_device_array* result);

/** Returns a copy in memory of its own. The call does not wait for it. @method @allocates */
CLF_API int32_t clf_device_array_copy(clf_frame* frame, clf_device_array array,
                                      clf_device_array* result);
/**
 * Copies another array into this one. The two may overlap.
 * @param source The array to copy, of the same element type and shape.
 * @method @optional wait_for @reads source
 */
CLF_API int32_t clf_device_array_copy_from(clf_frame* frame, clf_device_array array,
                                           clf_device_array source, const clf_event* wait_for,
                                           uint64_t wait_for_count);
/**
 * Starts to copy another array into this one. The two may overlap.
 * @method @optional wait_for @reads source
 */
CLF_API int32_t clf_device_array_copy_from_async(clf_frame* frame, clf_device_array array,
                                                 clf_device_array source, const clf_event* wait_for,
                                                 uint64_t wait_for_count, clf_event* result);

/**
 * Sets every element to a value, which is given like a kernel argument and converted like one. One
 * number sets all lanes of a vector, or the real part of a complex number. A vector of two gives
 * both parts. CLF_ARG_NULL sets every byte to 0.
 */
CLF_API int32_t clf_device_array_fill(clf_frame* frame, clf_device_array array, uint32_t value_type,
                                      uint64_t value, const clf_event* wait_for,
                                      uint64_t wait_for_count);
CLF_API int32_t clf_device_array_fill_async(clf_frame* frame, clf_device_array array,
                                            uint32_t value_type, uint64_t value,
                                            const clf_event* wait_for, uint64_t wait_for_count,
                                            clf_event* result);

/*
 * Reading and writing the whole array. The host memory must have exactly the array's bytes.
 * `host_type` is the type of its elements, or 0 for plain bytes. Nothing is converted, so it must
 * be made of the same numbers as the array's type: float serves for float4 and for complex floats.
 */
CLF_API int32_t clf_device_array_read(clf_frame* frame, clf_device_array array, void* host,
                                      uint64_t host_size, clf_element_type host_type,
                                      const clf_event* wait_for, uint64_t wait_for_count);
CLF_API int32_t clf_device_array_read_async(clf_frame* frame, clf_device_array array, void* host,
                                            uint64_t host_size, clf_token host_token,
                                            clf_element_type host_type, const clf_event* wait_for,
                                            uint64_t wait_for_count, clf_event* result);
CLF_API int32_t clf_device_array_write(clf_frame* frame, clf_device_array array, const void* host,
                                       uint64_t host_size, clf_element_type host_type,
                                       const clf_event* wait_for, uint64_t wait_for_count);
CLF_API int32_t clf_device_array_write_async(clf_frame* frame, clf_device_array array,
                                             const void* host, uint64_t host_size,
                                             clf_token host_token, clf_element_type host_type,
                                             const clf_event* wait_for, uint64_t wait_for_count,
                                             clf_event* result);
/** As clf_transfer_begin, with the checks of clf_device_array_read and clf_device_array_write. */
CLF_API int32_t clf_device_array_begin_transfer(clf_frame* frame, clf_device_array array,
                                                uint32_t direction, uint64_t host_size,
                                                clf_element_type host_type,
                                                const clf_event* wait_for, uint64_t wait_for_count,
                                                clf_id* result);

/**
 * Maps the array's bytes until the mapping is closed. No flags mean reading and writing. The
 * address may lack the element's alignment if the array's offset in its buffer does.
 */
CLF_API int32_t clf_device_array_map(clf_frame* frame, clf_device_array array, clf_map_flags flags,
                                     const clf_event* wait_for, uint64_t wait_for_count,
                                     clf_mapping* result);
CLF_API int32_t clf_device_array_map_async(clf_frame* frame, clf_device_array array,
                                           clf_map_flags flags, const clf_event* wait_for,
                                           uint64_t wait_for_count, clf_mapping* result);

/**
 * Makes an image whose format and sides are those of an array in host memory. The shape is (width),
 * (height, width), (height, width, channels) or (depth, height, width, channels), with 1, 2 or 4
 * channels. The lanes of a vector type are the channels, and then the shape leaves that axis out.
 * If `normalized`, kernels see integers of 8 or 16 bits as floats from 0 or -1 to 1. If `host` is
 * null, the pixels are undefined. It can set CLF_ADVICE_COLLECT.
 */
CLF_API int32_t clf_context_image_from_array(clf_frame* frame, clf_context context,
                                             const void* host, uint64_t host_size,
                                             clf_element_type type, const clf_size* shape,
                                             uint64_t shape_count, clf_mem_flags flags,
                                             clf_bool normalized, clf_image* result);
/**
 * The shape of the array that holds the pixels, such as height, width and channels. One channel has
 * no axis, unless the image is in 3D, has layers, or was made from an array with that axis.
 * @property @result clf_size
 */
CLF_API int32_t clf_image_shape(clf_frame* frame, clf_image image, clf_list* result);
/** The type of that array's numbers. A packed format has one unsigned integer for each pixel. */
CLF_API int32_t clf_image_element_type(clf_frame* frame, clf_image image, clf_element_type* result);
/**
 * Fails, with the cause, unless a host array of this type and shape holds exactly the image's
 * pixels. A shape with one axis only has to have the right size.
 */
CLF_API int32_t clf_image_check_array(clf_frame* frame, clf_image image, clf_element_type type,
                                      const clf_size* shape, uint64_t shape_count);

/**
 * Fills an image, or part of it, with a colour that is converted to the image's format.
 * @param image The image to fill.
 * @param color Red, green, blue and alpha, or only those of them that the image has. An integer
 *     format takes whole numbers in its range, and a normalized one numbers from 0 or -1 to 1.
 * @param origin The first pixel, as x, y and z. By default 0.
 * @param region The width, height and depth in pixels. By default all from the origin on.
 * @method @optional origin region wait_for @writes image
 */
CLF_API int32_t clf_command_queue_fill_image_color(clf_frame* frame, clf_command_queue queue,
                                                   clf_image image, const double* color,
                                                   uint64_t color_count, const clf_size* origin,
                                                   uint64_t origin_count, const clf_size* region,
                                                   uint64_t region_count, const clf_event* wait_for,
                                                   uint64_t wait_for_count);
/**
 * Starts to fill an image with a colour that is converted to the image's format.
 * @method @optional origin region wait_for @writes image
 */
CLF_API int32_t clf_command_queue_fill_image_color_async(
    clf_frame* frame, clf_command_queue queue, clf_image image, const double* color,
    uint64_t color_count, const clf_size* origin, uint64_t origin_count, const clf_size* region,
    uint64_t region_count, const clf_event* wait_for, uint64_t wait_for_count, clf_event* result);

#ifdef __cplusplus
}
#endif

#endif
