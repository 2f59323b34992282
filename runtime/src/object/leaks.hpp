// CLFRAME_DEBUG=leaks: what was never closed, and the line that made it.
#pragma once

#include <clframe/objects.h>

namespace clframe::leaks {

void opened(clf_id id);
void closed(clf_id id, bool by_collector);
void report();

}  // namespace clframe::leaks
