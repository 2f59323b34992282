// Builds the source of a module from `clframe-gen kernels`. Such modules live in users' projects,
// so this format is read for ever:
//
//   // clframe kernel module 1
//   // standard CL2.0+          Optional. Without the `+`, it is the value of -cl-std.
//   // declares NAME PARAMETER...   One line for each kernel.
//   ...                         The user's source.
//   #line 1 "<check of SUBJECT>"    Code that compiles only if the subject is as the module has it.
#pragma once

#include <string_view>

#include "object/object.hpp"
#include "program/assembly.hpp"

namespace clframe {

bool is_module(std::string_view source);

/// Throws with CLF_INVALID_ARGUMENT if the program has other signatures or layouts than the module,
/// and says which define, option or compiler is the cause.
Ref build_module(Object& context, std::string_view source, const SourceParts& parts);

}  // namespace clframe
