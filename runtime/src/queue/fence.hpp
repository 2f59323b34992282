// Fences. The runtime can't see which commands use SVM memory or a sampler, so it frees
// these only after all the work that the context's queues had when it was closed.
#pragma once

#include <functional>

#include "queue/checkpoint.hpp"
#include "queue/context.hpp"

namespace clframe {

/// The point behind all the commands that a context's queues have taken so far. It never waits. The
/// context must outlive it.
class Fence {
 public:
  explicit Fence(ContextState& context);
  bool has_passed();
  [[nodiscard]] bool is_placed() const { return is_placed_; }
  [[nodiscard]] const Checkpoints& checkpoints() const { return checkpoints_; }

 private:
  void place();

  ContextState* context_;
  Checkpoints checkpoints_;
  /// False if the driver refused a marker. The fence is then placed again, later.
  bool is_placed_ = false;
};

/// Runs the step, at once or on the watcher's thread, when the context's queued work has ended.
void after_queued_work(Object& context, std::function<void()> step);

}  // namespace clframe
