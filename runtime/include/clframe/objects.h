/* Objects, and the notifications that outlive a call. Include <clframe/clframe.h>. */
#ifndef CLFRAME_OBJECTS_H
#define CLFRAME_OBJECTS_H

#include <clframe/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * An object: its kind, a generation and a slot. It is never 0 or negative, and never used twice.
 * Each id that an operation returns is the caller's to close. Platforms and root devices always
 * have the same id, and closing them does nothing.
 */
typedef uint64_t clf_id;
#define CLF_ID_KIND_SHIFT 56
#define CLF_ID_KIND(id) ((uint32_t)((id) >> CLF_ID_KIND_SHIFT))

/* The kinds that the runtime knows. Those of extensions follow, and have no fixed number. */
#define CLF_KIND_PLATFORM 1U
#define CLF_KIND_DEVICE 2U
#define CLF_KIND_CONTEXT 3U
#define CLF_KIND_COMMAND_QUEUE 4U
#define CLF_KIND_MEM_OBJECT 5U
#define CLF_KIND_BUFFER 6U
#define CLF_KIND_IMAGE 7U
#define CLF_KIND_PIPE 8U
#define CLF_KIND_SAMPLER 9U
#define CLF_KIND_PROGRAM 10U
#define CLF_KIND_KERNEL 11U
#define CLF_KIND_EVENT 12U
#define CLF_KIND_HOST_MEMORY 13U
#define CLF_KIND_SVM_MEMORY 14U
#define CLF_KIND_MAPPING 15U
#define CLF_KIND_BUFFER_POOL 16U
#define CLF_KIND_DEVICE_ARRAY 17U

typedef clf_id clf_platform;
typedef clf_id clf_device;
typedef clf_id clf_context;
typedef clf_id clf_command_queue;
typedef clf_id clf_mem_object;
typedef clf_id clf_buffer;
typedef clf_id clf_image;
typedef clf_id clf_pipe;
typedef clf_id clf_sampler;
typedef clf_id clf_program;
typedef clf_id clf_kernel;
typedef clf_id clf_event;
typedef clf_id clf_host_memory;
typedef clf_id clf_svm_memory;
typedef clf_id clf_mapping;
typedef clf_id clf_buffer_pool;
typedef clf_id clf_device_array;

/**
 * Closes an id, from any thread. The object is released at once, or when the calls, children and
 * queued work that use it are done. Closing 0 or a closed id does nothing. It never waits.
 */
CLF_API void clf_object_close(clf_id object);
/** As clf_object_close, for a collector: the leak report counts the object as never closed. */
CLF_API void clf_object_collect(clf_id object);
/** Makes a second id for the same object, to be closed on its own. */
CLF_API int32_t clf_object_share(clf_frame* frame, clf_id object, clf_id* result);
/** A number that two open ids have in common exactly when they stand for the same object. */
CLF_API int32_t clf_object_identity(clf_frame* frame, clf_id object, uint64_t* result);
/** Whether CLFRAME_DEBUG asks for the leak report, and so for clf_object_set_origin. */
CLF_API int32_t clf_debug_reports_leaks(clf_frame* frame, clf_bool* result);
/** Tells the leak report which line of the user's program made an object. */
CLF_API int32_t clf_object_set_origin(clf_frame* frame, clf_id object, const char* origin,
                                      uint64_t origin_size);

/**
 * The caller's own number, not 0, for a closure or for host memory that it keeps alive. Register
 * it before the operation, and forget it if the operation fails. Ignore a notification for a token
 * that is unknown. Memory lent to a command may also be let go once its event is seen to have
 * ended.
 */
typedef uint64_t clf_token;
typedef clf_token clf_callback;
typedef clf_token clf_status_callback;
typedef clf_token clf_message_callback;

/** Call the token's closure, with the status or the message if it takes one. */
#define CLF_NOTIFY_CALL 1U
/** The token will not be seen again: drop its closure or let go of its memory. */
#define CLF_NOTIFY_LAST 2U

typedef struct clf_notification {
  clf_token token;
  uint32_t flags;
  /** For an event's callback, or for memory that was lent to a command: the command's status. */
  int32_t status;
  clf_text message;
} clf_notification;

/**
 * Waits until there are notifications, or for the timeout, and returns them in order: a list of
 * clf_notification. One thread drains them. Fails with CLF_EXITING after clf_shut_down.
 */
CLF_API int32_t clf_notifications_take(clf_frame* frame, uint64_t timeout_milliseconds,
                                       clf_list* result);

/**
 * Waits for the commands of all queues, other than those behind an unset user event, for at most
 * five seconds. Drivers crash if the process exits while they work. The runtime does this by itself
 * when the main thread exits and in clf_shut_down; call it before exiting from another thread.
 */
CLF_API void clf_prepare_for_exit(void);

/**
 * Tells the runtime that the process is about to exit; it also notices by itself, but later than a
 * language starts to tear down. It first does as clf_prepare_for_exit. From then on nothing is
 * released or notified, so memory that is lent to the driver must stay valid to the end. Other
 * operations still work.
 */
CLF_API void clf_shut_down(void);

#ifdef __cplusplus
}
#endif

#endif
