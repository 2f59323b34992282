#include "memory/pending_reads.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

#include "base/process.hpp"
#include "driver/info.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe::pending_reads {
namespace {

struct PendingRead {
  std::uintptr_t end;
  /// The read's `ReadListing` pins it.
  Object* event;
};
using ReadsByStart = std::multimap<std::uintptr_t, PendingRead>;

struct AllReads {
  std::mutex mutex;
  ReadsByStart by_start;
  /// No listed read has more bytes, which bounds the search for an address.
  std::uint64_t longest = 0;
};

class ReadListing {
 public:
  ReadListing(Ref event, std::uintptr_t start, std::uint64_t size) : event_(std::move(event)) {
    auto& all = immortal<AllReads>();
    const std::lock_guard lock(all.mutex);
    all.longest = std::max(all.by_start.empty() ? 0 : all.longest, size);
    entry_ = all.by_start.emplace(start, PendingRead{start + size, event_.get()});
  }
  ~ReadListing() {
    auto& all = immortal<AllReads>();
    const std::lock_guard lock(all.mutex);
    all.by_start.erase(entry_);
  }
  ReadListing(const ReadListing&) = delete;
  ReadListing& operator=(const ReadListing&) = delete;

 private:
  Ref event_;
  ReadsByStart::iterator entry_;
};

bool is_being_filled(const void* host, std::uint64_t size) {
  const auto start = reinterpret_cast<std::uintptr_t>(host);
  std::vector<Ref> events;
  auto& all = immortal<AllReads>();
  std::unique_lock lock(all.mutex);
  const auto end = all.by_start.lower_bound(start + size);
  for (auto entry = all.by_start.lower_bound(start - std::min<std::uint64_t>(start, all.longest));
       entry != end; ++entry) {
    const PendingRead& read = entry->second;
    if (read.end > start && !read.event->has_completed) events.emplace_back(*read.event);
  }
  lock.unlock();
  return std::ranges::any_of(events,
                             [](const Ref& each) { return assumed_status(*each) > CL_COMPLETE; });
}

/// Enqueues a command that ends when a write with this wait list could start. It is a fill, since
/// an out-of-order queue has other rules for a marker. Waiting for the reads themselves could
/// deadlock: one of them may come after the write.
Ref enqueue_turn(Object& queue, std::span<const cl_event> wait_list) {
  constexpr char kByte = 0;
  Platform& platform = *queue.platform;
  auto& state = queue.as<QueueState>();
  auto* unused = platform.create<Fn::clCreateBuffer>(
      queue.context->handle, cl_mem_flags{CL_MEM_READ_WRITE}, sizeof kByte, nullptr);
  const Handle kept = own_handle(platform, Kind::Buffer, unused);
  cl_event turn = nullptr;
  platform.invoke<Fn::clEnqueueFillBuffer>(
      state.handle(), unused, &kByte, sizeof kByte, std::size_t{0}, sizeof kByte,
      static_cast<cl_uint>(wait_list.size()), wait_list.data(), &turn);
  state.count_command();
  return wrap_made(Kind::Event, turn, queue);
}

}  // namespace

std::shared_ptr<void> add(const Ref& event, const void* host, std::uint64_t size) {
  return std::make_shared<ReadListing>(event, reinterpret_cast<std::uintptr_t>(host), size);
}

WriteGate::WriteGate(Object& queue, const void* host, std::uint64_t size, bool blocks,
                     std::span<const cl_event> wait_list)
    : wait_list_(wait_list) {
  Platform& platform = *queue.platform;
  if (!platform.quirks().copies_small_writes_early || size == 0 || !is_being_filled(host, size))
    return;
  const Ref turn = enqueue_turn(queue, wait_list);
  if (blocks) {
    wait_for_success(*turn);
    return;
  }
  queue.context->flush(native<cl_command_queue>(&queue));
  gate_handle_ = platform.create<Fn::clCreateUserEvent>(queue.context->handle);
  gate_ = own_handle(platform, Kind::Event, gate_handle_);
  watcher::promptly_on(turn, CL_COMPLETE, [gate = gate_](const Object& ended, cl_int status) {
    const auto open = [&platform = *ended.platform, gate, status] {
      return attempt(
          [&] { platform.invoke<Fn::clSetUserEventStatus>(AnyHandle{gate.get()}, status); });
    };
    if (!open()) watcher::retry(open);
  });
  wait_list_ = {&gate_handle_, 1};
}

}  // namespace clframe::pending_reads
