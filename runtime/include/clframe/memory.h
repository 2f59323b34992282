/*
 * Host memory, transfers, mappings and pools. Include <clframe/clframe.h>.
 *
 * A function tagged @method, @property or @static is also in the object layer, and @optional lists
 * the parameters that may be zero. @allocates marks one that can set CLF_ADVICE_COLLECT, and @steps
 * one that the transfer in steps below can replace. @reads and @writes name the device memory that
 * a command only reads or may change, and @effect says that it maps or unmaps. A map counts as a
 * write, since its flags may ask for one. @constant marks a property whose value never changes.
 *
 * An _async function has the parameters of its plain form. `wait_for` lists events that must end
 * before the command starts, and `flags` are OpenCL's flags of that type. Such recurring parameters
 * need no description here, because the generator has one for them.
 */
#ifndef CLFRAME_MEMORY_H
#define CLFRAME_MEMORY_H

#include <clframe/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t clf_mem_flags;
typedef uint64_t clf_map_flags;
typedef uint64_t clf_mem_migration_flags;

/**
 * Allocates zeroed host memory, aligned to a page unless told otherwise.
 * @param size The size in bytes.
 * @param alignment The alignment in bytes, which is a power of two. By default that of a page.
 * @static @optional alignment @allocates
 */
CLF_API int32_t clf_host_memory_allocate(clf_frame* frame, clf_size size, clf_size alignment,
                                         clf_host_memory* result);
/**
 * Allocates zeroed, pinned host memory, which the context's devices transfer at full speed.
 * @param context The context whose devices will transfer the memory.
 * @param size The size in bytes.
 * @static @allocates
 */
CLF_API int32_t clf_host_memory_allocate_pinned(clf_frame* frame, clf_context context,
                                                clf_size size, clf_host_memory* result);
/** The bytes of host memory that clframe holds for its users now. @static */
CLF_API int32_t clf_host_memory_total_size(clf_frame* frame, clf_size* result);
/** The size in bytes. @property @constant */
CLF_API int32_t clf_host_memory_size(clf_frame* frame, clf_host_memory memory, clf_size* result);
/** Whether the memory is pinned, so that devices transfer it at full speed. @property @constant */
CLF_API int32_t clf_host_memory_pinned(clf_frame* frame, clf_host_memory memory, clf_bool* result);

/** Memory that the host may touch while the id that it came from is open. */
typedef struct clf_view {
  void* data;
  uint64_t size;
  clf_bool writable;
} clf_view;

/**
 * The bytes of host memory or of a mapping; for a mapping that is still on its way, this waits.
 * When they, or part of them, are lent to a command, the runtime itself keeps them until it ends.
 */
CLF_API int32_t clf_object_view(clf_frame* frame, clf_id object, clf_view* result);

/**
 * Makes a buffer that holds a copy of the host memory, or of its first `size` bytes.
 * @param host The host memory to copy.
 * @param size The size of the buffer in bytes. By default that of the host memory.
 * @method @optional flags size @allocates @steps new_buffer
 */
CLF_API int32_t clf_context_buffer_from(clf_frame* frame, clf_context context, const void* host,
                                        uint64_t host_size, clf_mem_flags flags, clf_extent size,
                                        clf_buffer* result);
/** The size in bytes. @property @constant */
CLF_API int32_t clf_mem_object_size(clf_frame* frame, clf_mem_object memory, clf_size* result);

/**
 * Reads from a buffer into host memory: all of that memory, unless a size is given.
 * @param buffer The buffer to read from.
 * @param host The host memory to read into.
 * @param offset Where to start in the buffer, in bytes. By default 0.
 * @param size How many bytes to read. By default the size of the host memory.
 * @method @optional offset size wait_for @steps read @reads buffer
 */
CLF_API int32_t clf_command_queue_read_buffer(clf_frame* frame, clf_command_queue queue,
                                              clf_buffer buffer, void* host, uint64_t host_size,
                                              clf_size offset, clf_extent size,
                                              const clf_event* wait_for, uint64_t wait_for_count);
/**
 * Starts to read from a buffer into host memory, which is kept until the command ends.
 * @method @optional offset size wait_for @reads buffer
 */
CLF_API int32_t clf_command_queue_read_buffer_async(clf_frame* frame, clf_command_queue queue,
                                                    clf_buffer buffer, void* host,
                                                    uint64_t host_size, clf_token host_token,
                                                    clf_size offset, clf_extent size,
                                                    const clf_event* wait_for,
                                                    uint64_t wait_for_count, clf_event* result);
/**
 * Writes host memory to a buffer: all of that memory, unless a size is given.
 * @param buffer The buffer to write to.
 * @param host The host memory to write from.
 * @param offset Where to start in the buffer, in bytes. By default 0.
 * @param size How many bytes to write. By default the size of the host memory.
 * @method @optional offset size wait_for @steps write @writes buffer
 */
CLF_API int32_t clf_command_queue_write_buffer(clf_frame* frame, clf_command_queue queue,
                                               clf_buffer buffer, const void* host,
                                               uint64_t host_size, clf_size offset, clf_extent size,
                                               const clf_event* wait_for, uint64_t wait_for_count);
/**
 * Starts to write host memory to a buffer. The memory is kept until the command ends.
 * @method @optional offset size wait_for @writes buffer
 */
CLF_API int32_t clf_command_queue_write_buffer_async(clf_frame* frame, clf_command_queue queue,
                                                     clf_buffer buffer, const void* host,
                                                     uint64_t host_size, clf_token host_token,
                                                     clf_size offset, clf_extent size,
                                                     const clf_event* wait_for,
                                                     uint64_t wait_for_count, clf_event* result);

/*
 * A transfer in steps, for memory that has no fixed address, such as a Java array. Begin it, then
 * call clf_transfer_next until the view is empty, and fill or drain each view in turn. The views
 * together have `size` bytes. Close the id at the end, or to give up.
 */
#define CLF_TRANSFER_READ 0U
#define CLF_TRANSFER_WRITE 1U

/** Checks as clf_command_queue_read_buffer and clf_command_queue_write_buffer do. */
CLF_API int32_t clf_transfer_begin(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                   uint32_t direction, uint64_t host_size, clf_size offset,
                                   clf_extent size, const clf_event* wait_for,
                                   uint64_t wait_for_count, clf_id* result);
/** As clf_transfer_begin, to fill the new buffer that clf_context_buffer_from would make. */
CLF_API int32_t clf_transfer_begin_buffer(clf_frame* frame, clf_context context, uint64_t host_size,
                                          clf_mem_flags flags, clf_extent size, clf_buffer* buffer,
                                          clf_id* result);
/** Is done with the last view, and gives the next. */
CLF_API int32_t clf_transfer_next(clf_frame* frame, clf_id transfer, clf_view* result);
/** Copies between separate ranges, on several threads if that is faster. It never calls a driver.
 */
CLF_API void clf_memory_copy(void* destination, const void* source, uint64_t size);

/**
 * Maps a buffer, or part of it, until the mapping is closed. No flags mean reading and writing.
 * @param buffer The buffer to map.
 * @param offset Where to start in the buffer, in bytes. By default 0.
 * @param size How many bytes to map. By default all from the offset on.
 * @method @optional flags offset size wait_for @writes buffer @effect map
 */
CLF_API int32_t clf_command_queue_map_buffer(clf_frame* frame, clf_command_queue queue,
                                             clf_buffer buffer, clf_map_flags flags,
                                             clf_size offset, clf_extent size,
                                             const clf_event* wait_for, uint64_t wait_for_count,
                                             clf_mapping* result);
/**
 * Starts to map a buffer. The mapping's event ends when it is ready.
 * @method @optional flags offset size wait_for @writes buffer @effect map
 */
CLF_API int32_t clf_command_queue_map_buffer_async(clf_frame* frame, clf_command_queue queue,
                                                   clf_buffer buffer, clf_map_flags flags,
                                                   clf_size offset, clf_extent size,
                                                   const clf_event* wait_for,
                                                   uint64_t wait_for_count, clf_mapping* result);
/**
 * Maps an image, or part of it, until the mapping is closed. No flags mean reading and writing.
 * @param image The image to map.
 * @param origin The first pixel, as x, y and z. By default 0.
 * @param region The width, height and depth in pixels. By default all from the origin on.
 * @method @optional flags origin region wait_for @writes image @effect map
 */
CLF_API int32_t clf_command_queue_map_image(clf_frame* frame, clf_command_queue queue,
                                            clf_image image, clf_map_flags flags,
                                            const clf_size* origin, uint64_t origin_count,
                                            const clf_size* region, uint64_t region_count,
                                            const clf_event* wait_for, uint64_t wait_for_count,
                                            clf_mapping* result);
/**
 * Starts to map an image. The mapping's event ends when it is ready.
 * @method @optional flags origin region wait_for @writes image @effect map
 */
CLF_API int32_t clf_command_queue_map_image_async(clf_frame* frame, clf_command_queue queue,
                                                  clf_image image, clf_map_flags flags,
                                                  const clf_size* origin, uint64_t origin_count,
                                                  const clf_size* region, uint64_t region_count,
                                                  const clf_event* wait_for,
                                                  uint64_t wait_for_count, clf_mapping* result);
/**
 * Maps SVM memory until the mapping is closed. No flags mean reading and writing.
 * @param memory The shared virtual memory to map. Pass a slice of it to map only a part.
 * @method @optional flags wait_for @writes memory @effect map
 */
CLF_API int32_t clf_command_queue_svm_map(clf_frame* frame, clf_command_queue queue,
                                          clf_svm_memory memory, clf_map_flags flags,
                                          const clf_event* wait_for, uint64_t wait_for_count,
                                          clf_mapping* result);
/**
 * Starts to map SVM memory. The mapping's event ends when it is ready.
 * @method @optional flags wait_for @writes memory @effect map
 */
CLF_API int32_t clf_command_queue_svm_map_async(clf_frame* frame, clf_command_queue queue,
                                                clf_svm_memory memory, clf_map_flags flags,
                                                const clf_event* wait_for, uint64_t wait_for_count,
                                                clf_mapping* result);
/** The size in bytes. @property @constant */
CLF_API int32_t clf_mapping_size(clf_frame* frame, clf_mapping mapping, clf_size* result);
/** The bytes from one row of a mapped image to the next; otherwise 0. @property @constant */
CLF_API int32_t clf_mapping_row_pitch(clf_frame* frame, clf_mapping mapping, clf_size* result);
/**
 * The bytes from one slice or layer of a mapped image to the next; otherwise 0.
 * @property @constant
 */
CLF_API int32_t clf_mapping_slice_pitch(clf_frame* frame, clf_mapping mapping, clf_size* result);
/** The event of the command that maps. @property */
CLF_API int32_t clf_mapping_event(clf_frame* frame, clf_mapping mapping, clf_event* result);
/**
 * Unmaps on the queue that mapped, and closes the id. Closing alone unmaps too; this also reports
 * errors, takes a wait list, and gives an event unless `result` is null. @effect unmap
 */
CLF_API int32_t clf_mapping_unmap(clf_frame* frame, clf_mapping mapping, const clf_event* wait_for,
                                  uint64_t wait_for_count, clf_event* result);

/** The size in bytes. @property @constant */
CLF_API int32_t clf_svm_memory_size(clf_frame* frame, clf_svm_memory memory, clf_size* result);
/** The address that kernels see, for building linked structures. @property @constant */
CLF_API int32_t clf_svm_memory_address(clf_frame* frame, clf_svm_memory memory,
                                       clf_address* result);
/**
 * Returns a part of this memory, which keeps the whole alive.
 * @param offset Where the part starts, in bytes.
 * @param size The size of the part in bytes. By default all from the offset on.
 * @method @optional size
 */
CLF_API int32_t clf_svm_memory_slice(clf_frame* frame, clf_svm_memory memory, clf_size offset,
                                     clf_extent size, clf_svm_memory* result);

/**
 * Moves SVM memory to the queue's device, or to the host. Needs OpenCL 2.1.
 * @param memories The ranges of shared virtual memory to move.
 * @method @optional flags wait_for @reads memories
 */
CLF_API int32_t clf_command_queue_svm_migrate_mem(clf_frame* frame, clf_command_queue queue,
                                                  const clf_svm_memory* memories,
                                                  uint64_t memories_count,
                                                  clf_mem_migration_flags flags,
                                                  const clf_event* wait_for,
                                                  uint64_t wait_for_count);
/**
 * Starts to move SVM memory to the queue's device, or to the host. Needs OpenCL 2.1.
 * @method @optional flags wait_for @reads memories
 */
CLF_API int32_t clf_command_queue_svm_migrate_mem_async(clf_frame* frame, clf_command_queue queue,
                                                        const clf_svm_memory* memories,
                                                        uint64_t memories_count,
                                                        clf_mem_migration_flags flags,
                                                        const clf_event* wait_for,
                                                        uint64_t wait_for_count, clf_event* result);

/** Makes a pool that reuses the memory of closed buffers. @method @optional flags */
CLF_API int32_t clf_context_create_buffer_pool(clf_frame* frame, clf_context context,
                                               clf_mem_flags flags, clf_buffer_pool* result);
/**
 * Gives a buffer with undefined contents. Closing it gives it back, even if commands are queued.
 * @param size The size of the buffer in bytes.
 * @method @allocates
 */
CLF_API int32_t clf_buffer_pool_take(clf_frame* frame, clf_buffer_pool pool, clf_size size,
                                     clf_buffer* result);
/** Releases the memory that waits to be reused. @method */
CLF_API int32_t clf_buffer_pool_trim(clf_frame* frame, clf_buffer_pool pool);
/** The bytes that wait to be reused. @property */
CLF_API int32_t clf_buffer_pool_idle_size(clf_frame* frame, clf_buffer_pool pool, clf_size* result);
/**
 * The most bytes that wait to be reused. At first it is a quarter of the device's memory, or the
 * size of its largest buffer if that is more.
 * @property
 */
CLF_API int32_t clf_buffer_pool_limit(clf_frame* frame, clf_buffer_pool pool, clf_size* result);
/**
 * Sets how much memory may wait to be reused. Beyond that, what has waited longest is released.
 * @param size The limit in bytes.
 * @method
 */
CLF_API int32_t clf_buffer_pool_set_limit(clf_frame* frame, clf_buffer_pool pool, clf_size size);

#ifdef __cplusplus
}
#endif

#endif
