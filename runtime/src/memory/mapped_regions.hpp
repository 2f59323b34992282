// The mappings of a context, as commands have to know them. A command may not run while it clashes
// with a mapping, and once the mapping is closed the command must see its bytes. OpenCL orders an
// unmap only before the later commands of its own in-order queue, so the runtime orders the others.
#pragma once

#include <functional>
#include <list>
#include <map>

#include "memory/mem_object.hpp"
#include "queue/queue.hpp"

namespace clframe {

class MappedRegions {
 public:
  /// One mapping, from its map command until its unmap command has ended.
  struct Region;
  /// The unmap command of a region, and where it stands.
  struct Unmap {
    Handle event;
    /// The serial of the queue that it is in, if that queue is in order; otherwise 0.
    std::uint64_t queue = 0;
    Gates gates;
  };
  /// Enqueues an unmap. It is told whether a command behind a gate is waiting for that.
  using Unmapper = std::function<Unmap(bool is_awaited)>;

  explicit MappedRegions(ContextState& context) : context_(context) {}

  /// Lists a new mapping, which must keep its memory alive until `close` or `drop`. If it is not
  /// exclusive, commands may use the memory meanwhile. The gates are those of the map command.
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
  /// Makes the queue's next command wait for the unmaps of this memory, or of all SVM memory if it
  /// is null. Without a queue, the calling thread waits.
  void order_after_unmaps(const MemoryState* memory, QueueState* queue);

 private:
  using Regions = std::vector<std::shared_ptr<Region>>;

  Regions clashing(const MemoryState& memory, bool writes);
  void erase_open(Region& region);
  void require_closed(const Regions& regions);

  ContextState& context_;
  std::mutex mutex_;
  /// The exclusive regions that are mapped, by the whole that their memory is part of.
  std::multimap<const MemoryState*, std::shared_ptr<Region>> open_;
  /// The regions whose unmap may not have ended, oldest first.
  std::list<std::shared_ptr<Region>> closing_;
};

}  // namespace clframe
