/*
 * Building with defines and headers, and what a kernel declares. Include <clframe/clframe.h>. The
 * tags are those of operations.h. In addition, @record marks a struct of the object layer, whose
 * fields are described by its @param lines.
 */
#ifndef CLFRAME_PROGRAMS_H
#define CLFRAME_PROGRAMS_H

#include <clframe/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t clf_kernel_arg_access_qualifier;
typedef uint32_t clf_kernel_arg_address_qualifier;

/**
 * As clf_context_build, with macros and headers. Each list of names is as long as the list after
 * it. A define's name is an identifier, and its value is one line of OpenCL C, which may be empty.
 * An include is looked for among the headers, then beside the file that includes it, then in the
 * folders that the options name. The source itself counts as a file of the current folder.
 */
CLF_API int32_t clf_context_build_text(clf_frame* frame, clf_context context, const char* source,
                                       uint64_t source_size, const char* options,
                                       uint64_t options_size, const clf_text* define_names,
                                       uint64_t define_names_count, const clf_text* define_values,
                                       uint64_t define_values_count, const clf_text* header_names,
                                       uint64_t header_names_count, const clf_text* header_texts,
                                       uint64_t header_texts_count, clf_program* result);
/**
 * As clf_context_build_text, for the source in a file. The path is the system's own bytes, and
 * UTF-8 on Windows. A file that can't be read as text fails with CLF_INVALID_ARGUMENT.
 */
CLF_API int32_t clf_context_build_file(clf_frame* frame, clf_context context, const char* path,
                                       uint64_t path_size, const char* options,
                                       uint64_t options_size, const clf_text* define_names,
                                       uint64_t define_names_count, const clf_text* define_values,
                                       uint64_t define_values_count, const clf_text* header_names,
                                       uint64_t header_names_count, const clf_text* header_texts,
                                       uint64_t header_texts_count, clf_program* result);

/**
 * A parameter of a kernel. What is not known is empty or zero.
 * @param name The parameter's name.
 * @param declared_type The type as the source names it, without qualifiers, such as "real*".
 * @param resolved_type The type behind any typedef or enum, such as "float*". A struct or a union
 *     keeps its declared name, and a pointer to arrays is one to their elements.
 * @param size The size in bytes of the value, or of one element under a pointer. It is 0 for void,
 *     images, samplers, pipes and queues.
 * @param alignment The alignment in bytes of the value, or of the elements under a pointer.
 * @param address_space The address space that a pointer points into. It is GLOBAL for an image or a
 *     pipe, and PRIVATE for any other value.
 * @param access The access qualifier of an image or a pipe, and NONE for any other parameter.
 * @param is_const Whether a pointer's elements are const, as those in constant memory are.
 * @record
 */
typedef struct clf_kernel_parameter {
  clf_text name;
  clf_text declared_type;
  clf_text resolved_type;
  clf_size size;
  clf_size alignment;
  clf_kernel_arg_address_qualifier address_space;
  clf_kernel_arg_access_qualifier access;
  clf_bool is_const;
} clf_kernel_parameter;

/**
 * The kernel's parameters, in order. If one has a typedef, an enum or a struct for its type, the
 * first call on a program can take as long as building it.
 * @property @result clf_kernel_parameter
 */
CLF_API int32_t clf_kernel_parameters(clf_frame* frame, clf_kernel kernel, clf_list* result);

#ifdef __cplusplus
}
#endif

#endif
