// User events: events that the program sets, to let commands start or to fail them.
#pragma once

#include "object/object.hpp"

namespace clframe {

/// If the event is closed while it is unset, it fails the commands that wait for it.
Ref new_user_event(Object& context);
/// The status is 0 to let the commands start, or negative to fail them.
void set_user_event(const Object& event, cl_int status);

}  // namespace clframe
