/*
 * What every language binding needs and would otherwise write for itself: the layout of structs,
 * the `info` and `doctor` commands, the loader for a raw layer, and packed calls.
 * Include <clframe/clframe.h>.
 */
#ifndef CLFRAME_SUPPORT_H
#define CLFRAME_SUPPORT_H

#include <clframe/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where OpenCL C puts the fields of a struct. All figures are in bytes. */
typedef struct clf_struct_layout {
  /**
   * The number that stands for the struct until the process ends. Equal definitions get the same
   * number, and it differs from every CLF_ARG_ type.
   */
  uint64_t type;
  uint64_t size;
  uint64_t alignment;
  /** A list of uint64_t with the offset of each field. */
  clf_list offsets;
} clf_struct_layout;

/**
 * Defines a struct and lays it out as OpenCL C does. Needs no loader.
 *
 * For each field name, `field_types` has an entry of several words: the type, the number of array
 * dimensions, and the length of each dimension, outermost first. The type is that of a typed number
 * or vector in launch.h, or that of a struct which was defined earlier.
 *
 * Every name must be a C identifier. With `allow_reserved_names`, it may be a word that OpenCL C
 * reserves, for a struct that a kernel declares for itself under other names.
 */
CLF_API int32_t clf_struct_define(clf_frame* frame, const char* name, uint64_t name_size,
                                  const clf_text* field_names, uint64_t field_names_count,
                                  const uint64_t* field_types, uint64_t field_types_count,
                                  clf_bool allow_reserved_names, clf_struct_layout* result);

/**
 * Gives OpenCL C source with the typedef of a struct, after those of the structs inside it. Fails
 * if two of these differ but have one name, or if a name is one that the compiler would misread.
 *
 * Several declarations may go into one program. A struct that comes twice is declared once, and two
 * different structs of one name stop the build with an error that names them.
 */
CLF_API int32_t clf_struct_declaration(clf_frame* frame, uint64_t type, clf_text* result);

/**
 * Reports every platform and device with each query that its driver answers, as JSON or as text for
 * people. The text is empty if there is no platform.
 */
CLF_API int32_t clf_info_report(clf_frame* frame, clf_bool as_json, clf_text* result);

/**
 * Runs clframe's command-line tool, which has `info` and `doctor`. It prints to the process's
 * standard output and error, and gives the exit status. `arguments` follow the program's name.
 *
 * `name` is how a user starts the tool, such as "python -m clframe". `host` describes the language
 * and its version in the report of `doctor`.
 *
 * `doctor` tries each driver in a new process, by running `command` with further arguments. That
 * command must pass those arguments to this function, which then ends the process. An empty command
 * stands for this process's own program.
 */
CLF_API int32_t clf_tool_run(clf_frame* frame, const char* name, uint64_t name_size,
                             const char* host, uint64_t host_size, const clf_text* command,
                             uint64_t command_count, const clf_text* arguments,
                             uint64_t arguments_count, int32_t* result);

/**
 * Gives the address of a function in the ICD loader that this library uses, or 0 if the loader does
 * not export it. This opens the loader, but starts no driver.
 */
CLF_API int32_t clf_loader_function(clf_frame* frame, const char* name, uint64_t name_size,
                                    clf_address* result);

/*
 * Packed calls, for a language that pays for each argument of a foreign call.
 *
 * An operation whose result is an integer, or that has none, also has an entry of the type
 * `uint64_t (*)(uint64_t record)`. The record is the address of 8 bytes for each parameter other
 * than the frame and the result, each of which starts with that parameter's value. If there is only
 * one such parameter, the record is those 8 bytes themselves. The entry supplies the frame. It
 * returns the result, sign-extended if it is signed, or 0 if there is none, or CLF_PACKED_FAILED.
 */
#define CLF_PACKED_FAILED 0x3C1FA11DU

/** Gives the address of the entry for the operation of this name. Needs no loader. */
CLF_API int32_t clf_packed_find(clf_frame* frame, const char* name, uint64_t name_size,
                                clf_address* result);

/**
 * Call this on the same thread each time that an entry returns CLF_PACKED_FAILED. It returns the
 * operation's status, which is 0 if that number is its true result. `result` gets the stack that
 * holds the error, for the caller to release, or null. Other packed calls may come in between, as
 * from a signal handler: the newest failure is given first.
 */
CLF_API int32_t clf_packed_take_failure(clf_frame** result);

/** Gives the address of the uint64_t that takes the place of a frame's advice in packed calls. */
CLF_API int32_t clf_packed_advice(clf_frame* frame, clf_address* result);

#ifdef __cplusplus
}
#endif

#endif
