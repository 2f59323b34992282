#pragma once

#include <span>

#include "object/pins.hpp"

namespace clframe {

/// Enqueues a move of SVM memory to the queue's device or to the host. Gives its event, if wanted.
Ref migrate_svm(Pins& pins, clf_command_queue queue, std::span<const clf_svm_memory> memories,
                cl_mem_migration_flags flags, std::span<const clf_event> wait_for,
                bool wants_event);

}  // namespace clframe
