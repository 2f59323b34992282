#include "memory/lending.hpp"

#include <map>

#include "base/notifications.hpp"
#include "call/call.hpp"
#include "memory/mem_object.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

struct Listing {
  std::uintptr_t end;
  std::weak_ptr<Lendable> owner;
};
using Listings = std::multimap<std::uintptr_t, Listing>;

struct Directory {
  std::atomic<std::size_t> count{0};
  std::mutex mutex;
  Listings separate;
  Listings overlapping;
};

struct Loan {
  std::shared_ptr<Lendable> owner;
  clf_token token;

  void end(cl_int status = CL_COMPLETE) {
    owner.reset();
    notifications::post(token, CLF_NOTIFY_LAST, status);
  }
};

void end_loan(cl_mem /*memory*/, void* data) {
  if (process::is_inert()) return;
  const std::unique_ptr<Loan> loan(static_cast<Loan*>(data));
  if (!loan->owner) {
    loan->end();
    return;
  }
  // Letting go of pinned or mapped memory calls the driver, which a callback must not do.
  attempt([&] {
    watcher::retry([later = std::move(*loan)]() mutable {
      later.end();
      return true;
    });
  });
}

}  // namespace

std::shared_ptr<Lendable> list_memory(std::unique_ptr<Lendable> memory, bool may_overlap) {
  auto& directory = immortal<Directory>();
  Listings& listings = may_overlap ? directory.overlapping : directory.separate;
  const auto start = reinterpret_cast<std::uintptr_t>(memory->view.data);
  std::unique_lock lock(directory.mutex);
  const auto entry = listings.emplace(start, Listing{start + memory->view.size, {}});
  ++directory.count;
  lock.unlock();
  std::shared_ptr<Lendable> owner(memory.release(),
                                  [&directory, &listings, entry](const Lendable* gone) {
                                    {
                                      const std::lock_guard unlisting(directory.mutex);
                                      listings.erase(entry);
                                      --directory.count;
                                    }
                                    delete gone;
                                  });
  lock.lock();
  entry->second.owner = owner;
  return owner;
}

std::shared_ptr<Lendable> owner_of_memory(const void* address) {
  auto& directory = immortal<Directory>();
  if (directory.count == 0) return nullptr;
  const auto at = reinterpret_cast<std::uintptr_t>(address);
  const std::lock_guard lock(directory.mutex);
  for (auto entry = directory.overlapping.upper_bound(at);
       entry != directory.overlapping.begin();) {
    if (at >= (--entry)->second.end) continue;
    if (auto owner = entry->second.owner.lock()) return owner;
  }
  auto entry = directory.separate.upper_bound(at);
  if (entry == directory.separate.begin()) return nullptr;
  --entry;
  return at < entry->second.end ? entry->second.owner.lock() : nullptr;
}

void lend_to_command(const Ref& event, std::shared_ptr<Lendable> owner, clf_token token) {
  // Without a flush, a command whose event is dropped might never run.
  attempt([&] { flush_queue_of(*event); });
  if (!owner && token == 0) return;
  watcher::on_end(event, [loan = Loan{std::move(owner), token}](
                             const Object& /*event*/, cl_int status) mutable { loan.end(status); });
}

void lend_to_object(Object& memory, std::shared_ptr<Lendable> owner, clf_token token) {
  auto loan = std::make_unique<Loan>(Loan{std::move(owner), token});
  const bool will_be_told = attempt([&] {
    memory.platform->invoke<Fn::clSetMemObjectDestructorCallback>(native<cl_mem>(&memory), end_loan,
                                                                  loan.get());
  });
  if (will_be_told) {
    static_cast<void>(loan.release());  // NOLINT(bugprone-unused-return-value): end_loan has it.
    return;
  }
  // OpenCL 1.0 has no destructor callbacks.
  memory.context->needs_fences = true;
  memory.as<MemoryState>().when_gone = [context = Ref(context_object(memory)),
                                        later = std::move(*loan)](bool /*is_exposed*/) {
    after_queued_work(*context, [each = later]() mutable { each.end(); });
  };
}

}  // namespace clframe

using namespace clframe;

int32_t clf_object_view(clf_frame* frame, clf_id object, clf_view* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    const Kind kind = kind_of(object) == Kind::Mapping ? Kind::Mapping : Kind::HostMemory;
    Lendable& memory = *call.object(object, kind, "the memory").as<ViewState>().memory;
    memory.make_ready();
    *result = memory.view;
  });
}
