// The answers to info queries that the runtime corrects before the user sees them.
#pragma once

#include <span>

#include "object/object.hpp"

namespace clframe {

/// Corrects, in place, the driver's answer to the query `name` of the info function.
void correct_answer(const Object& object, Fn function, cl_uint name, std::span<char> answer);

}  // namespace clframe
