/* Prints the lines of header-facts.tsv, for the program that write_lister.py writes. */
#ifndef HEADER_FACTS_H
#define HEADER_FACTS_H

#include <CL/cl_egl.h>
#include <CL/opencl.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>

static inline void print_signed(const char* name, long long value, size_t size) {
  printf("integer\t%s\t%lld\t%zu\tsigned\n", name, value, size);
}

static inline void print_unsigned(const char* name, unsigned long long value, size_t size) {
  printf("integer\t%s\t%llu\t%zu\tunsigned\n", name, value, size);
}

static inline void print_real(const char* name, double value, size_t size) {
  printf("real\t%s\t%.17g\t%zu\n", name, isnan(value) ? fabs(value) : value, size);
}

static inline void print_string(const char* name, const char* text, size_t size) {
  printf("string\t%s\t%.*s\n", name, (int)size, text);
}

/* clang-format off */
#define CONSTANT(name)                                                                       \
  _Generic((name), int: print_signed, long: print_signed, long long: print_signed,           \
           float: print_real, double: print_real, char*: print_string,                       \
           default: print_unsigned)(#name, name, sizeof(name))
#define SCALAR(type)                                                                         \
  printf("scalar\t" #type "\t%zu\t%s\n", sizeof(type),                                       \
         _Generic((type)0, float: "real", double: "real",                                    \
                  default: (type)-1 < 0 ? "signed" : "unsigned"))
/* clang-format on */
#define LAYOUT(type) printf("layout\t" #type "\t%zu\t%zu\n", sizeof(type), _Alignof(type))
#define FIELD(type, field)                                                  \
  printf("field\t" #type "\t" #field "\t%zu\t%zu\n", offsetof(type, field), \
         sizeof(((type*)0)->field))
#define FUNCTION(name) printf("function\t" #name "\n")

#endif
