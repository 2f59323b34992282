// The answers to info queries that the runtime corrects before the user sees them.
#pragma once

#include <span>

#include "object/object.hpp"

namespace clframe {

/// The answer is the driver's, to the query `name` of the info function, about the object.
void correct_answer(const Object& object, Fn function, cl_uint name, std::span<char> answer);

}  // namespace clframe
