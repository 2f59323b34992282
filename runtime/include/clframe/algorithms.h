/*
 * Algorithms on device arrays. Include <clframe/clframe.h>. The tags are those of memory.h, and
 * docs/algorithms.md has the rules.
 *
 * An algorithm works on all the elements of its array, whatever the shape, and runs in order on the
 * array's queue. Its kernels are built on first use. A function that gives an array does not wait,
 * except for clf_device_array_select, and can set CLF_ADVICE_COLLECT. One that gives a value waits
 * for it, and has an _on_device form, which gives an array with no axes instead.
 *
 * `out` is 0, or an array of the result's type and shape to hold the result, which is then a new id
 * for it. It may be an input itself, but must not overlap one in any other way.
 *
 * Operators, predicates and expressions are OpenCL C. A `preamble` is OpenCL C that comes before
 * them, for functions and macros, and may be empty. A struct of clf_struct_define is declared for
 * them. For a struct whose fields are not told, the preamble declares the type: as `T` for the
 * receiver's elements, as `NAME_type` for the operand NAME, and as `result_type` for the result of
 * clf_command_queue_elementwise. A struct whose only field is an array of uchar named `bytes` or
 * `bytes_...` counts as such a one, and the preamble may also declare it under its own name.
 *
 * Two more tags carry element types to the languages. @needs says that a method works only on
 * `numbers`, on `ordered` ones, or on the `keys` of a sort. `@elements RULE NAME...` gives the
 * element type of parameters and of `result`: that of the `receiver`, which is the default, that of
 * its `sum`, an `index`, or the one that is `chosen` by the method's clf_element_type.
 */
#ifndef CLFRAME_ALGORITHMS_H
#define CLFRAME_ALGORITHMS_H

#include <clframe/arrays.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A number that an algorithm has worked out. */
typedef struct clf_number {
  /** A typed number of launch.h, CLF_ELEMENT_BOOL, or one of the two complex types. */
  clf_element_type type;
  /** An integer, extended to 64 bits by its sign or with zeros. 0 for other numbers. */
  uint64_t integer;
  /** A floating-point number, or the two parts of a complex one. 0 for integers. */
  double real;
  double imaginary;
} clf_number;

/**
 * The pool from which the algorithms take their results and their temporary memory. Trim it, or set
 * its limit, to leave more memory to other libraries.
 * @property
 */
CLF_API int32_t clf_context_algorithm_pool(clf_frame* frame, clf_context context,
                                           clf_buffer_pool* result);

/*
 * Sums. Signed integers and bools add up as long, and unsigned ones as ulong. Floating-point and
 * complex numbers keep their type, and are added pairwise, in an order that is the same on each
 * run.
 */
/**
 * Waits for the sum of all elements. Integers add up in 64 bits, and floats pairwise.
 * @method @needs numbers @elements sum result
 */
CLF_API int32_t clf_device_array_sum(clf_frame* frame, clf_device_array array, clf_number* result);
/**
 * Returns the sum of all elements, as an array with no axes. The call does not wait for it.
 * @method @allocates @needs numbers @elements sum result
 */
CLF_API int32_t clf_device_array_sum_on_device(clf_frame* frame, clf_device_array array,
                                               clf_device_array* result);
/**
 * Returns the running sums, with one axis. Integers add up in 64 bits. The call does not wait for
 * it.
 * @param out The array to hold the result, which may be this one. By default a new one.
 * @method @optional out @allocates @needs numbers @elements sum out result
 */
CLF_API int32_t clf_device_array_cumsum(clf_frame* frame, clf_device_array array,
                                        clf_device_array out, clf_device_array* result);

/**
 * Waits for the sum of the products with another array's elements. As in NumPy, it has the
 * elements' type, so integers can overflow.
 * @param other An array of the same element type and shape.
 * @method @needs numbers
 */
CLF_API int32_t clf_device_array_dot(clf_frame* frame, clf_device_array array,
                                     clf_device_array other, clf_number* result);
/**
 * Returns the sum of the products with another array's elements, as an array with no axes. The call
 * does not wait for it.
 * @param other An array of the same element type and shape.
 * @method @allocates @needs numbers
 */
CLF_API int32_t clf_device_array_dot_on_device(clf_frame* frame, clf_device_array array,
                                               clf_device_array other, clf_device_array* result);

/* Extremes. An empty array has none. A NaN wins over every number, and -0 is less than +0. */
/**
 * Waits for the least element, which is NaN if there is one. An empty array has none.
 * @method @needs ordered
 */
CLF_API int32_t clf_device_array_min(clf_frame* frame, clf_device_array array, clf_number* result);
/**
 * Waits for the greatest element, which is NaN if there is one. An empty array has none.
 * @method @needs ordered
 */
CLF_API int32_t clf_device_array_max(clf_frame* frame, clf_device_array array, clf_number* result);
/**
 * Returns the least element, as an array with no axes. The call does not wait for it.
 * @method @allocates @needs ordered
 */
CLF_API int32_t clf_device_array_min_on_device(clf_frame* frame, clf_device_array array,
                                               clf_device_array* result);
/**
 * Returns the greatest element, as an array with no axes. The call does not wait for it.
 * @method @allocates @needs ordered
 */
CLF_API int32_t clf_device_array_max_on_device(clf_frame* frame, clf_device_array array,
                                               clf_device_array* result);
/**
 * Waits for the index, among all elements, of the first NaN or else the first least one.
 * @method @needs ordered
 */
CLF_API int32_t clf_device_array_argmin(clf_frame* frame, clf_device_array array, clf_size* result);
/**
 * Waits for the index, among all elements, of the first NaN or else the first greatest one.
 * @method @needs ordered
 */
CLF_API int32_t clf_device_array_argmax(clf_frame* frame, clf_device_array array, clf_size* result);
/**
 * Returns the index of the first NaN or else the first least element, as an array with no axes. The
 * call does not wait for it.
 * @method @allocates @needs ordered @elements index result
 */
CLF_API int32_t clf_device_array_argmin_on_device(clf_frame* frame, clf_device_array array,
                                                  clf_device_array* result);
/**
 * Returns the index of the first NaN or else the first greatest element, as an array with no axes.
 * The call does not wait for it.
 * @method @allocates @needs ordered @elements index result
 */
CLF_API int32_t clf_device_array_argmax_on_device(clf_frame* frame, clf_device_array array,
                                                  clf_device_array* result);

/**
 * Combines all elements into one, and waits for it.
 * @param operation An expression in OpenCL C over `a` and `b`, of the element type `T`, such as
 *     "max(a, b)". It must be associative. It need not commute: `a` comes before `b`.
 * @param initial An expression for a value that comes before the first element, such as "0". An
 *     empty array needs one. By default there is none.
 * @param preamble OpenCL C with functions and macros for the expressions. By default none.
 * @method @optional initial preamble @elements receiver result
 * @safety The OpenCL C must be free of undefined behaviour, such as a stray pointer or an index out
 *     of range.
 */
CLF_API int32_t clf_device_array_reduce(clf_frame* frame, clf_device_array array,
                                        const char* operation, uint64_t operation_size,
                                        const char* initial, uint64_t initial_size,
                                        const char* preamble, uint64_t preamble_size,
                                        clf_bytes* result);
/**
 * Combines all elements into one, and returns that as an array with no axes. The call does not wait
 * for it.
 * @param operation An expression in OpenCL C over `a` and `b`, of the element type `T`, such as
 *     "max(a, b)". It must be associative. It need not commute: `a` comes before `b`.
 * @param initial An expression for a value that comes before the first element, such as "0". An
 *     empty array needs one. By default there is none.
 * @param preamble OpenCL C with functions and macros for the expressions. By default none.
 * @method @optional initial preamble @allocates
 * @safety The OpenCL C must be free of undefined behaviour, such as a stray pointer or an index out
 *     of range.
 */
CLF_API int32_t clf_device_array_reduce_on_device(clf_frame* frame, clf_device_array array,
                                                  const char* operation, uint64_t operation_size,
                                                  const char* initial, uint64_t initial_size,
                                                  const char* preamble, uint64_t preamble_size,
                                                  clf_device_array* result);
/**
 * Returns, for each element, the combination of all the elements up to it. The result has one axis.
 * The call does not wait for it.
 * @param operation An expression in OpenCL C over `a` and `b`, of the element type `T`, such as
 *     "max(a, b)". It must be associative. It need not commute: `a` comes before `b`.
 * @param initial An expression for a value that comes before the first element, such as "0". An
 *     exclusive scan needs one. By default there is none.
 * @param exclusive Whether each result leaves its own element out. By default not.
 * @param preamble OpenCL C with functions and macros for the expressions. By default none.
 * @param out The array to hold the result, which may be this one. By default a new one.
 * @method @optional initial exclusive preamble out @allocates
 * @safety The OpenCL C must be free of undefined behaviour, such as a stray pointer or an index out
 *     of range.
 */
CLF_API int32_t clf_device_array_scan(clf_frame* frame, clf_device_array array,
                                      const char* operation, uint64_t operation_size,
                                      const char* initial, uint64_t initial_size,
                                      clf_bool exclusive, const char* preamble,
                                      uint64_t preamble_size, clf_device_array out,
                                      clf_device_array* result);

/*
 * Named operands are three lists of `operand_count` entries: names, and types and values as for
 * kernel arguments. An operand is an array (CLF_ARG_OBJECT), a number, a vector or a struct. As a
 * type, CLF_ELEMENT_BOOL has 0 or 1 for its value, and the two complex types have the address of
 * both parts. The arrays have one shape, or no axes, which makes them scalars.
 *
 * In the text, an array's name stands for one element, and `i` for its index among all elements. A
 * bare number takes the arrays' type, if that is of its kind and can hold it.
 */

/** The type of a bare complex operand. Its value is the address of two doubles. */
#define CLF_OPERAND_COMPLEX 63U

/**
 * Returns the elements that a predicate accepts, in order and with one axis. The call waits until
 * their number is known.
 * @param predicate An expression in OpenCL C over the element `x`, its index `i` and the operands,
 *     such as "x > 0".
 * @param operands Values, and arrays of this one's shape or with no axes, by their names in the
 *     predicate. By default there are none.
 * @param preamble OpenCL C with functions and macros for the expressions. By default none.
 * @method @optional operands preamble @allocates
 * @safety The OpenCL C must be free of undefined behaviour, such as a stray pointer or an index out
 *     of range.
 */
CLF_API int32_t clf_device_array_select(clf_frame* frame, clf_device_array array,
                                        const char* predicate, uint64_t predicate_size,
                                        const clf_text* names, const uint32_t* types,
                                        const uint64_t* values, uint64_t operand_count,
                                        const char* preamble, uint64_t preamble_size,
                                        clf_device_array* result);
/**
 * Writes the elements that a predicate accepts to the start of an array, in order. Returns their
 * number, as an array with no axes. The call does not wait for it.
 * @param predicate An expression in OpenCL C over the element `x`, its index `i` and the operands,
 *     such as "x > 0".
 * @param out The array for the elements. It has at least as many as this one, and overlaps no
 *     input.
 * @param operands Values, and arrays of this one's shape or with no axes, by their names in the
 *     predicate. By default there are none.
 * @param preamble OpenCL C with functions and macros for the expressions. By default none.
 * @method @optional operands preamble @allocates @elements index result
 * @safety The OpenCL C must be free of undefined behaviour, such as a stray pointer or an index out
 *     of range.
 */
CLF_API int32_t clf_device_array_select_on_device(clf_frame* frame, clf_device_array array,
                                                  const char* predicate, uint64_t predicate_size,
                                                  clf_device_array out, const clf_text* names,
                                                  const uint32_t* types, const uint64_t* values,
                                                  uint64_t operand_count, const char* preamble,
                                                  uint64_t preamble_size, clf_device_array* result);

/**
 * Works out an expression for each element, in one kernel, and returns an array of the operands'
 * shape. The call does not wait for it.
 * @param expression OpenCL C over the operands and the element's index `i`, such as "a * x + y". It
 *     may instead be statements that assign to arrays among the operands, such as "v += dt * f; x
 *     += dt * v". The result is then the first array that it assigns to.
 * @param operands Values, and arrays of one shape or with no axes, by their names in the
 *     expression.
 * @param type The result's element type. By default that of `out`, or else the widest among the
 *     operands, where any floating-point type is wider than every integer.
 * @param preamble OpenCL C with functions and macros for the expressions. By default none.
 * @param out The array to hold an expression's result, which may be an operand. By default a new
 *     one.
 * @method @optional type preamble out @allocates @elements chosen out result
 * @safety The OpenCL C must be free of undefined behaviour, such as a stray pointer or an index out
 *     of range.
 */
CLF_API int32_t clf_command_queue_elementwise(clf_frame* frame, clf_command_queue queue,
                                              const char* expression, uint64_t expression_size,
                                              const clf_text* names, const uint32_t* types,
                                              const uint64_t* values, uint64_t operand_count,
                                              clf_element_type type, const char* preamble,
                                              uint64_t preamble_size, clf_device_array out,
                                              clf_device_array* result);

/**
 * Returns a copy whose elements are converted to another type, as C converts them. A floating-point
 * number beyond an integer type's range becomes the nearest end of it, and NaN becomes 0. The call
 * does not wait for it.
 * @param type The new element type.
 * @method @allocates @elements chosen result
 */
CLF_API int32_t clf_device_array_astype(clf_frame* frame, clf_device_array array,
                                        clf_element_type type, clf_device_array* result);

/* The operations of clf_device_array_arithmetic. The last two use only the left operand. */
#define CLF_ARITHMETIC_ADD 1U
#define CLF_ARITHMETIC_SUBTRACT 2U
#define CLF_ARITHMETIC_MULTIPLY 3U
#define CLF_ARITHMETIC_DIVIDE 4U
#define CLF_ARITHMETIC_FLOOR_DIVIDE 5U
#define CLF_ARITHMETIC_REMAINDER 6U
#define CLF_ARITHMETIC_POWER 7U
#define CLF_ARITHMETIC_NEGATIVE 8U
#define CLF_ARITHMETIC_ABSOLUTE 9U

/**
 * One of NumPy's operators, with the types and the results of NumPy 2. Each operand is a type and a
 * value, like a named one, and at least one is an array. It runs on the queue of the first array.
 * `out` may have another type of the result's kind, as for NumPy's `+=`.
 */
CLF_API int32_t clf_device_array_arithmetic(clf_frame* frame, uint32_t operation,
                                            uint32_t left_type, uint64_t left, uint32_t right_type,
                                            uint64_t right, clf_device_array out,
                                            clf_device_array* result);

#ifdef __cplusplus
}
#endif

#endif
