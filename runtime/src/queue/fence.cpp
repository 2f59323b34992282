#include "queue/fence.hpp"

#include "driver/info.hpp"
#include "queue/queue.hpp"
#include "queue/watcher.hpp"

namespace clframe {

Fence::Fence(ContextState& context) : context_(&context) { place(); }

void Fence::place() {
  is_placed_ = attempt([&] {
    // Flushing can run commands, so it happens without the lock.
    std::vector<std::shared_ptr<SharedQueue>> busy;
    {
      const std::lock_guard lock(context_->queues.mutex);
      drop_passed(context_->queues.closed);
      checkpoints_ = context_->queues.closed;
      for (QueueState* queue : context_->queues.open) {
        auto checkpoint = queue->checkpoint();
        if (!checkpoint || checkpoint->has_passed()) continue;
        checkpoints_.push_back(std::move(checkpoint));
        busy.push_back(queue->shared());
      }
    }
    for (const auto& queue : busy) context_->flush(queue->handle());
  });
}

bool Fence::has_passed() {
  if (!is_placed_) place();
  return is_placed_ && drop_passed(checkpoints_);
}

void after_queued_work(Object& context, std::function<void()> step) {
  Fence fence(*context.context);
  if (fence.has_passed()) {
    step();
    return;
  }
  watcher::retry([kept = Ref(context), fence = std::move(fence), step = std::move(step)]() mutable {
    if (!fence.has_passed()) return false;
    step();
    return true;
  });
}

}  // namespace clframe
