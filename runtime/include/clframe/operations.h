/*
 * Devices, programs and events: operations that are more than one OpenCL call. Include
 * <clframe/clframe.h>. The tags are those of memory.h. In addition, @result gives the type of a
 * list's elements, and @awaits_events marks a function that only waits for events to end.
 */
#ifndef CLFRAME_OPERATIONS_H
#define CLFRAME_OPERATIONS_H

#include <clframe/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t clf_device_type;
typedef int32_t clf_execution_status;

/** Every platform; none if no driver is installed. @static @result clf_platform */
CLF_API int32_t clf_platform_all(clf_frame* frame, clf_list* result);
/**
 * The platform's devices, or those of one type; there may be none.
 * @param device_type The types of device to list, such as GPU. By default all types.
 * @method @optional device_type @result clf_device
 */
CLF_API int32_t clf_platform_devices(clf_frame* frame, clf_platform platform,
                                     clf_device_type device_type, clf_list* result);
/**
 * The device that CLFRAME_DEVICE names, or else the first GPU, accelerator or CPU, in that order.
 * @static
 */
CLF_API int32_t clf_device_preferred(clf_frame* frame, clf_device* result);
/**
 * Whether the device lists an extension.
 * @param name The whole name of the extension, such as cl_khr_fp64.
 * @method
 */
CLF_API int32_t clf_device_has_extension(clf_frame* frame, clf_device device, const char* name,
                                         uint64_t name_size, clf_bool* result);

/**
 * Builds OpenCL C source for every device of the context. A failure carries the compiler's log.
 * @param source The text of the OpenCL C source.
 * @param options Options for the compiler, such as "-D N=4 -cl-std=CL2.0". By default there are
 *     none.
 * @method @optional options
 */
CLF_API int32_t clf_context_build(clf_frame* frame, clf_context context, const char* source,
                                  uint64_t source_size, const char* options, uint64_t options_size,
                                  clf_program* result);
/**
 * Makes a program from OpenCL C source, without building it.
 * @param source The text of the OpenCL C source.
 * @method
 */
CLF_API int32_t clf_context_create_program_with_source(clf_frame* frame, clf_context context,
                                                       const char* source, uint64_t source_size,
                                                       clf_program* result);
/**
 * Makes a program from one binary for each device, without building it.
 * @param binaries The bytes of one binary for each device, in the same order.
 * @param devices The devices that the binaries are for. By default all of the context's.
 * @method @optional devices @safety Drivers trust binaries: each must be one that its driver made.
 */
CLF_API int32_t clf_context_create_program_with_binary(clf_frame* frame, clf_context context,
                                                       const clf_bytes* binaries,
                                                       uint64_t binaries_count,
                                                       const clf_device* devices,
                                                       uint64_t devices_count, clf_program* result);
/** The binary for each of the program's devices. @property @result clf_bytes */
CLF_API int32_t clf_program_binaries(clf_frame* frame, clf_program program, clf_list* result);
/**
 * Builds the program. With a callback, the driver may return before the build has finished.
 * @param options Options for the compiler, such as "-D N=4 -cl-std=CL2.0". By default there are
 *     none.
 * @param devices The devices to build for. By default all of the program's.
 * @param callback Called when the build has ended, also if it failed. By default the call waits for
 *     that.
 * @method @optional options devices callback
 */
CLF_API int32_t clf_program_build(clf_frame* frame, clf_program program, const char* options,
                                  uint64_t options_size, const clf_device* devices,
                                  uint64_t devices_count, clf_callback callback);
/**
 * Compiles the program for linking. Its source can include each header by the matching name.
 * @param options Options for the compiler, such as "-D N=4 -cl-std=CL2.0". By default there are
 *     none.
 * @param headers Programs whose source serves as header files. By default there are none.
 * @param header_names The name by which the source includes each header. By default there are none.
 * @param devices The devices to compile for. By default all of the program's.
 * @param callback Called when the compilation has ended, also if it failed. By default the call
 *     waits for that.
 * @method @optional options headers header_names devices callback
 */
CLF_API int32_t clf_program_compile(clf_frame* frame, clf_program program, const char* options,
                                    uint64_t options_size, const clf_program* headers,
                                    uint64_t headers_count, const clf_text* header_names,
                                    uint64_t header_names_count, const clf_device* devices,
                                    uint64_t devices_count, clf_callback callback);
/**
 * Links compiled programs into a new one.
 * @param programs The compiled programs and libraries to link.
 * @param options Options for the linker, such as "-create-library". By default there are none.
 * @param devices The devices to link for. By default all of the context's.
 * @param callback Called when the link has ended, also if it failed. By default the call waits for
 *     that.
 * @method @optional options devices callback
 */
CLF_API int32_t clf_context_link_program(clf_frame* frame, clf_context context,
                                         const clf_program* programs, uint64_t programs_count,
                                         const char* options, uint64_t options_size,
                                         const clf_device* devices, uint64_t devices_count,
                                         clf_callback callback, clf_program* result);

/**
 * Makes an event that gates commands until its status is set. If it is closed while unset, the
 * commands that wait for it fail.
 * @method
 */
CLF_API int32_t clf_context_create_user_event(clf_frame* frame, clf_context context,
                                              clf_event* result);
/**
 * Ends a user event: with 0 to let commands run, or a negative code to fail them.
 * @param status 0 for success, or a negative error code. It can be set only once.
 * @method
 */
CLF_API int32_t clf_event_set_status(clf_frame* frame, clf_event event, int32_t status);
/** Waits for the command to end, and fails with its status if it failed. @method @awaits_events */
CLF_API int32_t clf_event_wait(clf_frame* frame, clf_event event);
/**
 * Waits for all the commands to end, and fails with the status of the first that failed.
 * @param events The events of the commands to wait for.
 * @static @awaits_events
 */
CLF_API int32_t clf_event_wait_all(clf_frame* frame, const clf_event* events,
                                   uint64_t events_count);
/** As clf_event_wait_all, but gives up after the timeout. The result says whether all have ended.
 */
CLF_API int32_t clf_event_wait_within(clf_frame* frame, const clf_event* events,
                                      uint64_t events_count, uint64_t timeout_milliseconds,
                                      clf_bool* result);
/**
 * Flushes, and calls back exactly once: when the command completes or reaches the given status, or
 * with a negative status when it fails.
 * @param callback Called with the status, on the thread that takes clframe's notifications.
 * @param status The status to wait for: submitted, running or complete. By default complete.
 * @method @optional status
 */
CLF_API int32_t clf_event_set_callback(clf_frame* frame, clf_event event,
                                       clf_status_callback callback, clf_execution_status status);
/**
 * Posts the token's last notification once the command has ended. A caller that will wait for a
 * transfer may lend its memory with token 0, which is cheaper, and call this if it gives up.
 */
CLF_API int32_t clf_event_notify_end(clf_frame* frame, clf_event event, clf_token token);
/** Always fails, with the error of a command that ended with this status. For futures. */
CLF_API int32_t clf_event_describe_failure(clf_frame* frame, int32_t status);

#ifdef __cplusplus
}
#endif

#endif
