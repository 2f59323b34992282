// Orders the commands of one queue after those of another.
#pragma once

#include "queue/queue.hpp"

namespace clframe {

/// Makes the later queue's next commands wait for all that the earlier one has now. It does nothing
/// if the two are one queue.
void order_queues(QueueState& earlier, QueueState& later, ContextState& context);

}  // namespace clframe
