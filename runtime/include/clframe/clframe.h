/* clframe's flat C ABI. docs/c-abi.md has the rules that all of it follows. */
#ifndef CLFRAME_CLFRAME_H
#define CLFRAME_CLFRAME_H

#include <clframe/algorithms.h>
#include <clframe/arrays.h>
#include <clframe/base.h>
#include <clframe/host_rows.h>
#include <clframe/launch.h>
#include <clframe/libraries.h>
#include <clframe/memory.h>
#include <clframe/objects.h>
#include <clframe/operations.h>
#include <clframe/programs.h>
#include <clframe/sorting.h>
#include <clframe/support.h>

/* The part that is generated from the OpenCL headers. */
#ifndef CLF_WITHOUT_GENERATED
#include <clframe/opencl.h>
#endif

#endif
