/*
 * What every language binding needs and would otherwise write for itself: the layout of structs,
 * the report of the `info` command, and the loader for a raw layer. Include <clframe/clframe.h>.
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
 * Gives the address of a function in the ICD loader that this library uses, or 0 if the loader does
 * not export it. This opens the loader, but starts no driver.
 */
CLF_API int32_t clf_loader_function(clf_frame* frame, const char* name, uint64_t name_size,
                                    clf_address* result);

#ifdef __cplusplus
}
#endif

#endif
