// The mappings of a context, as commands have to know them. A command may not run while it clashes
// with a mapping, and once the mapping is closed the command must see its bytes. OpenCL orders an
// unmap only before the later commands of its own in-order queue, so the runtime orders the others.
#pragma once

#include <functional>
#include <map>

#include "memory/mem_object.hpp"
#include "queue/queue.hpp"

namespace clframe {

/// Whether an unmap in an in-order queue need not be flushed until another queue waits for it. On a
/// GPU, a flush takes a twentieth of the time of a small mapping.
inline bool flushes_unmaps_late(ContextState& context) { return context.is_discrete(); }

class MappedRegions {
 public:
  /// One mapping, from its map command until no command needs to follow its unmap.
  struct Region;
  /// The unmap command of a region, and where it stands.
  struct Unmap {
    Handle event;
    /// The serial of the queue that it is in, if that queue is in order; otherwise 0.
    std::uint64_t queue = 0;
    Gates gates;
    /// Whether the host may have written bytes that are lost if the unmap fails.
    bool has_bytes = false;
    /// Whether it waits for other commands: its map, or those of a wait list.
    bool has_wait_list = false;
  };
  /// Enqueues an unmap. It is told whether a command behind a gate is waiting for that.
  using Unmapper = std::function<Unmap(bool is_awaited)>;

  explicit MappedRegions(ContextState& context) : context_(context) {}

  /// Lists a new mapping. If it is not exclusive, commands may use the memory meanwhile. The gates
  /// are those of the map command.
  std::shared_ptr<Region> open(const MemoryState& memory, bool writes, bool is_exclusive,
                               Gates gates);
  /// Unmaps the region. If `unmap` throws, the region stays open.
  void close(const std::shared_ptr<Region>& region, const Unmapper& unmap);
  /// Forgets a region that could not be unmapped.
  void drop(const std::shared_ptr<Region>& region);

  /// Throws if a command that reads the memory, or also writes it, clashes with a mapping. A
  /// command behind a gate is let through, and the gate then stays shut until the mapping is
  /// closed.
  void require_unmapped(const Object& memory, bool writes, const Gates& gates,
                        std::string_view name);
  /// Makes the queue's next command, whose wait list is `awaited`, wait for the unmaps of this
  /// memory, or of all SVM memory if it is null. Without a queue, the calling thread waits.
  void order_after_unmaps(const MemoryState* memory, QueueState* queue,
                          std::span<const Ref> awaited);
  /// Forgets some unmaps that have ended, or that a later one stands for. Call it once for each
  /// command, when that has been enqueued.
  void forget_old_unmaps();

 private:
  class Change;
  using Regions = std::vector<std::shared_ptr<Region>>;
  /// Whether the memory is SVM, and the serial of the whole that it is part of.
  using Key = std::pair<bool, std::uint64_t>;
  using Index = std::multimap<Key, std::shared_ptr<Region>>;

  Regions clashing(const MemoryState& memory, bool writes);
  /// Marks the region as unmapped, and gives its entry in `open_` if it had one.
  Index::node_type extract_open(Region& region);
  void require_closed(const Regions& regions);
  [[nodiscard]] bool must_follow(const Region& region, const MemoryState* memory) const;
  cl_int follow(Region& region, QueueState* queue);

  ContextState& context_;
  std::mutex mutex_;
  /// The exclusive regions that are mapped.
  Index open_;
  /// The regions whose unmap may not have ended. Those of one key are in the order of their unmaps.
  Index closing_;
  /// The key that `forget_old_unmaps` looked at last.
  Key last_visited_;
};

}  // namespace clframe
