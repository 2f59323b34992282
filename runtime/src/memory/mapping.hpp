// A mapped region. It is unmapped when its ids are closed and no command has its bytes.
#pragma once

#include "memory/lending.hpp"
#include "memory/mapped_regions.hpp"

namespace clframe {

class Mapping : public Lendable {
 public:
  /// `mapped` is the map command's event. `unmap` is `Fn::None` for memory that the host can see
  /// anyway. If `is_exclusive`, commands may not use the memory meanwhile.
  Mapping(Object& queue, Object& memory, Ref mapped, Fn unmap, clf_view region, bool is_exclusive);
  ~Mapping() override;

  void make_ready() override;
  /// Enqueues the unmap behind the events, and gives its event. The caller flushes.
  Ref unmap(std::span<const Ref> wait_for, bool is_event_wanted);
  [[nodiscard]] Object& queue() const { return *queue_; }

  const Ref event;  ///< The event of the map command.
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;

 private:
  /// An unmap command, the queue that it went to, and the gates that hold it back.
  struct Unmapped {
    Handle event;
    Ref queue;
    Gates gates;
  };

  /// As `unmap`, without an object for the event.
  Unmapped close_region(std::span<const Ref> wait_for, bool is_event_wanted);
  [[nodiscard]] Handle enqueue_unmap(Object& queue, std::span<const Ref> wait_for) const;

  Ref queue_;
  Ref memory_;
  Fn unmap_;
  std::shared_ptr<MappedRegions::Region> region_;
  std::atomic<bool> is_ready_{false};
  std::atomic<bool> is_mapped_{true};
};

inline Mapping& mapping_of(const Object& object) {
  return static_cast<Mapping&>(*object.as<ViewState>().memory);
}

}  // namespace clframe
