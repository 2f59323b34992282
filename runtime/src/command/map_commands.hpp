// The commands that map and unmap buffers, images and SVM memory.
#pragma once

#include "command/command.hpp"
#include "memory/mapping.hpp"

namespace clframe {

/// The arguments that the flat functions for mapping share.
struct MapRequest {
  clf_command_queue queue;
  clf_id memory;
  Kind kind;
  cl_map_flags flags;
  const clf_event* wait_for;
  std::uint64_t wait_for_count;
  bool is_async;
};

/// The driver's call never blocks. The plain form waits for its event, which tells more of a
/// failure.
class MapCommand {
 public:
  MapCommand(Pins& pins, const MapRequest& request);
  /// For memory that has no id. The call must have pinned the queue as its receiver, and the
  /// memory. The request's ids are not used.
  MapCommand(Pins& pins, Object& memory, const MapRequest& request);

  // Each of these enqueues the command, and gives a Mapping object.
  Ref map_buffer(std::uint64_t offset, clf_extent extent);
  Ref map_image(std::span<const clf_size> given_origin, std::span<const clf_size> given_region);
  Ref map_svm();
  /// Gives a mapping of no bytes, which OpenCL does not have.
  Ref map_nothing();

 private:
  [[nodiscard]] cl_command_queue queue() const { return native<cl_command_queue>(&queue_); }
  /// Gives the function's address, and names the command after it.
  template <Fn Like>
  auto driver(Fn function = Like);
  /// Maps memory that the host can see anyway, with a marker in place of a map command.
  Ref map_visible(void* data, std::uint64_t size);
  std::unique_ptr<Mapping> mapped(void* data, std::uint64_t size, Fn unmap, bool is_exclusive);
  Ref object_of(std::unique_ptr<Mapping> mapping);

  Object& queue_;
  Object& memory_;
  cl_map_flags flags_;
  bool is_async_;
  Fn function_ = Fn::None;
  Command command_;
  const cl_event* events_;
  cl_uint waits_;
};

/// Unmaps on the queue that mapped, behind the events, and gives the unmap's event. The caller
/// closes the mapping's id and flushes.
Ref unmap(Pins& pins, const Object& mapping, std::span<const clf_event> wait_for,
          bool is_event_wanted);

}  // namespace clframe
