// The commands that map buffers, images and SVM memory.
#include <algorithm>

#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/mapping.hpp"
#include "memory/svm.hpp"
#include "queue/context.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

/// What the commands share. They never block: a plain one waits for its event, which tells more.
class MapCommand {
 public:
  MapCommand(Call& call, clf_command_queue queue, clf_id memory, Kind kind, clf_map_flags flags,
             std::span<const clf_event> wait_for)
      : call_(call),
        queue_(call.object(queue, Kind::CommandQueue, "the receiver")),
        memory_(call.object(memory, kind, "the memory")),
        flags_(flags != 0 ? flags : CL_MAP_READ | CL_MAP_WRITE),
        events_(call.wait_list(wait_for.data(), wait_for.size())),
        waits_(static_cast<cl_uint>(wait_for.size())) {
    call.maps();
  }

  std::unique_ptr<Mapping> map_buffer(std::uint64_t offset, clf_extent extent) {
    const std::uint64_t size = extent == CLF_WHOLE ? formula::rest_of(memory_, offset) : extent;
    formula::within(memory_, offset, size);
    Call::require_some(size, "a mapping");
    cl_int status = 0;
    void* data = call_.driver<Fn::clEnqueueMapBuffer>()(queue(), native<cl_mem>(&memory_), CL_FALSE,
                                                        flags_, offset, size, waits_, events_,
                                                        call_.event_out(true), &status);
    call_.check(status);
    return mapped(data, size, Fn::clEnqueueUnmapMemObject, true);
  }

  std::unique_ptr<Mapping> map_image(std::span<const clf_size> given_origin,
                                     std::span<const clf_size> given_region) {
    Sizes origin = Call::sizes(given_origin.data(), given_origin.size(), 4, 0, "origin");
    origin.is_given = true;
    const Sizes region = given_region.empty() ? formula::rest_of_image(memory_, origin)
                                              : Call::sizes(given_region.data(),
                                                            given_region.size(), 3, 1, "region");
    formula::image_within(memory_, origin, region);
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
    cl_int status = 0;
    void* data = call_.driver<Fn::clEnqueueMapImage>()(
        queue(), native<cl_mem>(&memory_), CL_FALSE, flags_, origin.data(), region.data(),
        &row_pitch, &slice_pitch, waits_, events_, call_.event_out(true), &status);
    call_.check(status);
    auto mapping = mapped(data, 0, Fn::clEnqueueUnmapMemObject, true);
    mapping->view.size = formula::image_extent(memory_, region, row_pitch, slice_pitch);
    mapping->row_pitch = row_pitch;
    mapping->slice_pitch = slice_pitch;
    return mapping;
  }

  std::unique_ptr<Mapping> map_svm() {
    const auto& state = memory_.as<SvmState>();
    const Allocator& allocator = *state.allocator;
    if (allocator.map == Fn::None) {
      if (!allocator.is_host_visible)
        fail(CL_INVALID_OPERATION, "this memory is the device's alone: read or write it instead");
      call_.check(call_.driver<Fn::clEnqueueMarkerWithWaitList>()(queue(), waits_, events_,
                                                                  call_.event_out(true)));
      return mapped(state.data, state.size, Fn::None, false);
    }
    Call::require_some(state.size, "a mapping");
    // Kernels may use fine-grained memory while the host does.
    const bool is_coarse = or_else(true, [&] {
      const auto all = info<cl_device_svm_capabilities, Fn::clGetDeviceInfo>(
          formula::first_device(memory_), CL_DEVICE_SVM_CAPABILITIES);
      return (all & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) == 0;
    });
    const auto function =
        reinterpret_cast<Prototype<Fn::clEnqueueSVMMap>::Pointer>(call_.driver(allocator.map));
    call_.check(function(queue(), CL_FALSE, flags_, state.data, state.size, waits_, events_,
                         call_.event_out(true)));
    return mapped(state.data, state.size, allocator.unmap, is_coarse);
  }

  clf_id give(std::unique_ptr<Mapping> mapping, bool is_async) {
    if (is_async) {
      flush_queue_of(*mapping->event);
    } else {
      mapping->make_ready();
    }
    auto state = std::make_shared<ViewState>();
    state->memory = list_memory(std::move(mapping), true);
    const Ref object = new_object(Kind::Mapping, nullptr, &queue_);
    object->state = std::move(state);
    return call_.give(object);
  }

 private:
  [[nodiscard]] cl_command_queue queue() const { return native<cl_command_queue>(&queue_); }

  std::unique_ptr<Mapping> mapped(void* data, std::uint64_t size, Fn unmap, bool is_exclusive) {
    const Ref event = call_.enqueued_quietly();
    Platform::require_made(data, call_.function());
    const clf_view view{data, size, flags_ != CL_MAP_READ ? 1U : 0U};
    return std::make_unique<Mapping>(queue_, memory_, event, unmap, view, is_exclusive);
  }

  Call& call_;
  Object& queue_;
  Object& memory_;
  clf_map_flags flags_;
  const cl_event* events_;
  cl_uint waits_;
};

struct Request {
  clf_command_queue queue;
  clf_id memory;
  clf_map_flags flags;
  std::span<const clf_event> wait_for;
  bool is_async;
};

template <class Map>
std::int32_t map(clf_frame* frame, const char* name, Kind kind, const Request& request,
                 clf_mapping* result, const Map& enqueue) {
  return operation(frame, name, [&](Call& call) {
    require_result(result);
    MapCommand command(call, request.queue, request.memory, kind, request.flags, request.wait_for);
    *result = command.give(enqueue(command), request.is_async);
  });
}

}  // namespace
}  // namespace clframe

using namespace clframe;

int32_t clf_command_queue_map_buffer(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                     clf_map_flags flags, clf_size offset, clf_extent size,
                                     const clf_event* wait_for, uint64_t wait_for_count,
                                     clf_mapping* result) {
  return map(frame, __func__, Kind::Buffer,
             {queue, buffer, flags, {wait_for, wait_for_count}, false}, result,
             [&](MapCommand& command) { return command.map_buffer(offset, size); });
}

int32_t clf_command_queue_map_buffer_async(clf_frame* frame, clf_command_queue queue,
                                           clf_buffer buffer, clf_map_flags flags, clf_size offset,
                                           clf_extent size, const clf_event* wait_for,
                                           uint64_t wait_for_count, clf_mapping* result) {
  return map(frame, __func__, Kind::Buffer,
             {queue, buffer, flags, {wait_for, wait_for_count}, true}, result,
             [&](MapCommand& command) { return command.map_buffer(offset, size); });
}

int32_t clf_command_queue_map_image(clf_frame* frame, clf_command_queue queue, clf_image image,
                                    clf_map_flags flags, const clf_size* origin,
                                    uint64_t origin_count, const clf_size* region,
                                    uint64_t region_count, const clf_event* wait_for,
                                    uint64_t wait_for_count, clf_mapping* result) {
  return map(frame, __func__, Kind::Image, {queue, image, flags, {wait_for, wait_for_count}, false},
             result, [&](MapCommand& command) {
               return command.map_image({origin, origin_count}, {region, region_count});
             });
}

int32_t clf_command_queue_map_image_async(clf_frame* frame, clf_command_queue queue,
                                          clf_image image, clf_map_flags flags,
                                          const clf_size* origin, uint64_t origin_count,
                                          const clf_size* region, uint64_t region_count,
                                          const clf_event* wait_for, uint64_t wait_for_count,
                                          clf_mapping* result) {
  return map(frame, __func__, Kind::Image, {queue, image, flags, {wait_for, wait_for_count}, true},
             result, [&](MapCommand& command) {
               return command.map_image({origin, origin_count}, {region, region_count});
             });
}

int32_t clf_command_queue_svm_map(clf_frame* frame, clf_command_queue queue, clf_svm_memory memory,
                                  clf_map_flags flags, const clf_event* wait_for,
                                  uint64_t wait_for_count, clf_mapping* result) {
  return map(frame, __func__, Kind::SvmMemory,
             {queue, memory, flags, {wait_for, wait_for_count}, false}, result,
             [](MapCommand& command) { return command.map_svm(); });
}

int32_t clf_command_queue_svm_map_async(clf_frame* frame, clf_command_queue queue,
                                        clf_svm_memory memory, clf_map_flags flags,
                                        const clf_event* wait_for, uint64_t wait_for_count,
                                        clf_mapping* result) {
  return map(frame, __func__, Kind::SvmMemory,
             {queue, memory, flags, {wait_for, wait_for_count}, true}, result,
             [](MapCommand& command) { return command.map_svm(); });
}
