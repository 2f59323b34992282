#include "command/map_commands.hpp"

#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/svm.hpp"
#include "memory/unified_svm.hpp"
#include "queue/waits.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

Object& pin_queue_and_memory(Pins& pins, const MapRequest& request) {
  pins.get(request.queue, Kind::CommandQueue, "the receiver");
  return pins.get(request.memory, request.kind, "the memory");
}

}  // namespace

MapCommand::MapCommand(Pins& pins, const MapRequest& request)
    : MapCommand(pins, pin_queue_and_memory(pins, request), request) {}

MapCommand::MapCommand(Pins& pins, Object& memory, const MapRequest& request)
    : queue_(pins.receiver()),
      memory_(memory),
      flags_(request.flags != 0 ? request.flags : CL_MAP_READ | CL_MAP_WRITE),
      is_async_(request.is_async),
      command_(pins, Fn::None),
      events_(command_.wait_list(request.wait_for, request.wait_for_count)),
      waits_(static_cast<cl_uint>(request.wait_for_count)) {
  command_.maps();
}

template <Fn Like>
auto MapCommand::driver(Fn function) {
  function_ = function;
  command_.name(function);
  return reinterpret_cast<typename Prototype<Like>::Pointer>(queue_.platform->address(function));
}

Ref MapCommand::map_buffer(std::uint64_t offset, clf_extent extent) {
  const std::uint64_t size = extent == CLF_WHOLE ? formula::rest_of(memory_, offset) : extent;
  formula::within(memory_, offset, size);
  require_some(size, "a mapping");
  cl_int status = 0;
  void* data =
      driver<Fn::clEnqueueMapBuffer>()(queue(), native<cl_mem>(&memory_), CL_FALSE, flags_, offset,
                                       size, waits_, events_, command_.event_out(true), &status);
  check(status, function_);
  return object_of(mapped(data, size, Fn::clEnqueueUnmapMemObject, true));
}

Ref MapCommand::map_image(std::span<const clf_size> given_origin,
                          std::span<const clf_size> given_region) {
  Sizes origin = sizes_of(given_origin.data(), given_origin.size(), 4, 0, "origin");
  origin.is_given = true;
  const Sizes region = given_region.empty()
                           ? formula::rest_of_image(memory_, origin)
                           : sizes_of(given_region.data(), given_region.size(), 3, 1, "region");
  formula::image_within(memory_, origin, region);
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
  cl_int status = 0;
  void* data = driver<Fn::clEnqueueMapImage>()(
      queue(), native<cl_mem>(&memory_), CL_FALSE, flags_, origin.data(), region.data(), &row_pitch,
      &slice_pitch, waits_, events_, command_.event_out(true), &status);
  check(status, function_);
  auto mapping = mapped(data, 0, Fn::clEnqueueUnmapMemObject, true);
  mapping->view.size = formula::image_extent(memory_, region, row_pitch, slice_pitch);
  mapping->row_pitch = row_pitch;
  mapping->slice_pitch = slice_pitch;
  return object_of(std::move(mapping));
}

Ref MapCommand::map_svm() {
  const auto& state = memory_.as<SvmState>();
  const Allocator& allocator = *state.allocator;
  if (allocator.map == Fn::None) {
    if (!allocator.is_host_visible)
      fail(CL_INVALID_OPERATION, "this memory is the device's alone: read or write it instead");
    return map_visible(state.data, state.size);
  }
  require_some(state.size, "a mapping");
  const std::optional<SvmHostAccess> access = unified_host_access(memory_, flags_);
  if (access && !access->needs_mapping) {
    const auto mark = driver<Fn::clEnqueueMarkerWithWaitList>();
    check(mark(queue(), waits_, events_, command_.event_out(true)), function_);
    return object_of(mapped(state.data, state.size, Fn::None, !access->is_concurrent));
  }
  // Kernels may use fine-grained memory while the host does.
  const bool is_coarse = or_else(true, [&] {
    if (access) return !access->is_concurrent;
    const auto all = info<cl_device_svm_capabilities, Fn::clGetDeviceInfo>(
        formula::first_device(memory_), CL_DEVICE_SVM_CAPABILITIES);
    return (all & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) == 0;
  });
  const auto map = driver<Fn::clEnqueueSVMMap>(allocator.map);
  check(map(queue(), CL_FALSE, flags_, state.data, state.size, waits_, events_,
            command_.event_out(true)),
        function_);
  return object_of(mapped(state.data, state.size, allocator.unmap, is_coarse));
}

Ref MapCommand::map_nothing() {
  // Languages want an address that is not null, and that suits any element type.
  constexpr std::size_t kWidestAlignment = 128;
  alignas(kWidestAlignment) static char nothing = 0;
  return map_visible(&nothing, 0);
}

Ref MapCommand::map_visible(void* data, std::uint64_t size) {
  const auto mark = driver<Fn::clEnqueueMarkerWithWaitList>();
  check(mark(queue(), waits_, events_, command_.event_out(true)), function_);
  return object_of(mapped(data, size, Fn::None, false));
}

std::unique_ptr<Mapping> MapCommand::mapped(void* data, std::uint64_t size, Fn unmap,
                                            bool is_exclusive) {
  const Ref event = command_.enqueued();
  Platform::require_made(data, function_);
  const clf_view view{data, size, flags_ != CL_MAP_READ ? 1U : 0U};
  return std::make_unique<Mapping>(queue_, memory_, event, unmap, view, is_exclusive);
}

Ref MapCommand::object_of(std::unique_ptr<Mapping> mapping) {
  // The wait comes last, so that the device works meanwhile.
  auto state = std::make_shared<ViewState>();
  state->memory = list_memory(std::move(mapping), true);
  Ref object = new_object(Kind::Mapping, &queue_, std::move(state));
  if (is_async_) {
    flush_queue_of(*mapping_of(*object).event);
  } else {
    mapping_of(*object).make_ready();
  }
  return object;
}

Ref unmap(Pins& pins, const Object& mapping, std::span<const clf_event> wait_for,
          bool is_event_wanted) {
  const auto& state = mapping.as<ViewState>();
  if (state.open_ids > 1)
    fail(CLF_STILL_MAPPED, "the Mapping's bytes are still in view: let go of them first");
  // A loan of the bytes may have ended without the watcher having seen it yet.
  if (state.memory.use_count() > 1) watcher::settle_all();
  if (state.memory.use_count() > 1)
    fail(CLF_STILL_MAPPED, "a command or a buffer still uses the Mapping's bytes");
  pins.add(Ref(mapping_of(mapping).queue()));
  Command command(pins, Fn::clEnqueueUnmapMemObject);
  command.wait_list(wait_for.data(), wait_for.size());
  return mapping_of(mapping).unmap(command.awaited(), is_event_wanted);
}

}  // namespace clframe
