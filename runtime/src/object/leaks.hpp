// CLFRAME_DEBUG=leaks: what was never closed, and the line that made it.
#pragma once

#include <clframe/objects.h>

#include <string_view>

namespace clframe::leaks {

void opened(clf_id id, const char* kind);
/// Records the line of the user's program that made the object.
void set_origin(clf_id id, std::string_view origin);
void closed(clf_id id, bool by_collector);
void report();

}  // namespace clframe::leaks
