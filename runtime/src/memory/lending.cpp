#include "memory/lending.hpp"

#include <map>
#include <vector>

#include "base/inputs.hpp"
#include "base/notifications.hpp"
#include "base/process.hpp"
#include "memory/mem_object.hpp"
#include "queue/fence.hpp"
#include "queue/waits.hpp"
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
  /// No listing in `overlapping` has more bytes, which bounds the search for an address.
  std::uint64_t longest = 0;
};

/// Mappings can overlap, and the caller may have any of them in mind, so a loan keeps them all.
struct SeveralOwners : Lendable {
  std::vector<std::shared_ptr<Lendable>> all;
};

/// The owner of the memory at this address; null unless the runtime owns that memory.
std::shared_ptr<Lendable> owner_of_memory(const void* address) {
  auto& directory = immortal<Directory>();
  if (directory.count == 0) return nullptr;
  const auto at = reinterpret_cast<std::uintptr_t>(address);
  // This is declared before the lock, so it is destroyed after it: an owner's destructor locks too.
  std::vector<std::shared_ptr<Lendable>> owners;
  const std::lock_guard lock(directory.mutex);
  const auto add = [&](const Listing& listing) {
    if (auto owner = at < listing.end ? listing.owner.lock() : nullptr)
      owners.push_back(std::move(owner));
  };
  const auto end = directory.overlapping.upper_bound(at);
  for (auto entry =
           directory.overlapping.lower_bound(at - std::min<std::uint64_t>(at, directory.longest));
       entry != end; ++entry)
    add(entry->second);
  if (auto entry = directory.separate.upper_bound(at);
      owners.empty() && entry != directory.separate.begin()) {
    add((--entry)->second);
  }
  if (owners.size() <= 1) return owners.empty() ? nullptr : owners.front();
  auto several = std::make_shared<SeveralOwners>();
  several->all = std::move(owners);
  return several;
}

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
  if (may_overlap)
    directory.longest = std::max(listings.empty() ? 0 : directory.longest, memory->view.size);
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

void Memory::require(std::uint64_t needed) const {
  if (needed <= size) return;
  fail(CLF_OUT_OF_BOUNDS, "the ", svm != nullptr ? "SVM" : "host", " memory has ", size,
       " bytes, but this needs ", needed);
}

Memory host_memory(const void* data, std::uint64_t size, const char* name) {
  // Drivers refuse a null pointer even for no bytes.
  static char nothing = 0;
  if (size == 0) return {&nothing, 0};
  void* start = array_of(data, size, name);
  return {start, size, nullptr, owner_of_memory(start)};
}

void Loan::end(cl_int status) {
  owner.reset();
  listing.reset();
  notifications::post(token, CLF_NOTIFY_LAST, status);
}

void lend_to_command(const Ref& event, Loan loan) {
  // Without a flush, a command whose event is dropped might never run.
  attempt([&] { flush_queue_of(*event); });
  if (!loan.owner && loan.token == 0 && !loan.listing) return;
  watcher::on_end(event, [loan = std::move(loan)](const Object& /*event*/, cl_int status) mutable {
    loan.end(status);
  });
}

void lend_to_object(Object& memory, Loan given) {
  auto loan = std::make_unique<Loan>(std::move(given));
  const bool will_be_told = attempt([&] {
    memory.platform->invoke<Fn::clSetMemObjectDestructorCallback>(native<cl_mem>(&memory), end_loan,
                                                                  loan.get());
  });
  if (will_be_told) {
    static_cast<void>(loan.release());  // NOLINT(bugprone-unused-return-value): end_loan has it.
    return;
  }
  // OpenCL 1.0 has no destructor callbacks.
  memory.as<MemoryState>().when_gone = [context = Ref(context_object(memory)),
                                        later = std::move(*loan)](bool /*is_exposed*/) {
    after_queued_work(*context, [each = later]() mutable { each.end(); });
  };
}

}  // namespace clframe
