// Not every driver keeps a sampler alive for a queued launch. So one that has been an argument is
// released only after the work that was queued when it was closed.
#pragma once

#include "object/state.hpp"

namespace clframe {

std::shared_ptr<State> new_sampler_state(Object& sampler);
void note_sampler_use(Object& sampler);

}  // namespace clframe
