// Threads for jobs that wait inside a driver. A thread is used again and never ends: its end would
// destroy the thread-local objects that drivers have given it, perhaps while the exit tears those
// drivers down.
#pragma once

#include <functional>

namespace clframe::workers {

/// Runs the job on an idle thread, or else on a new one, so that jobs never wait for each other.
/// The job must not throw. If this throws, the job will not run.
void start(std::function<void()> job);

}  // namespace clframe::workers
