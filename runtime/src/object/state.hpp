// Finding the state of a native handle, so that all the ids of one native object share one.
#pragma once

#include <memory>

#include "object/object.hpp"

namespace clframe {

/// The live state that has been recorded for a native handle, if any.
std::shared_ptr<State> find_state(const void* native);
/// Records the state as the handle's, and gives it. If the handle is not new and already has a
/// state, that one is given instead.
std::shared_ptr<State> share_state(const void* native, const std::shared_ptr<State>& state,
                                   bool is_new);

}  // namespace clframe
