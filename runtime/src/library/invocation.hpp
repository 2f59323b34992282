// One call of another library's function. If that is a command, it counts as ours do.
#pragma once

#include "library/arguments.hpp"

namespace clframe::library {

/// Gives the command's event if that is wanted, and otherwise the function's outputs.
std::vector<std::uint64_t> invoke(Call& call, Function& function, Words words,
                                  std::span<const clf_event> wait_for, bool wants_event);

}  // namespace clframe::library
