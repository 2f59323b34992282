#include "command/box_transfers.hpp"

#include <algorithm>
#include <type_traits>

#include "memory/background.hpp"
#include "memory/image_shape.hpp"
#include "memory/lending.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

/// A transfer that may be staged. It starts with a transfer of its first byte or pixel, which the
/// driver checks as it would the whole, and which ends when the whole would start. The caller
/// stages no box whose pitches a driver might refuse, since that first transfer doesn't show them.
class BoxTransfer {
 public:
  template <class Host>
  BoxTransfer(const Pins& pins, cl_mem memory, Host* host, cl_bool blocking)
      : queue_(pins.receiver()),
        memory_(**std::ranges::find(pins.all(), static_cast<void*>(memory), &Object::native)),
        host_(const_cast<char*>(static_cast<const char*>(host))),  // NOLINT(*-const-cast)
        is_write_(std::is_const_v<Host>),
        blocks_(blocking != CL_FALSE) {}

  [[nodiscard]] const Object& memory() const { return memory_; }
  /// Whether a box with these sides in bytes gains from staging.
  [[nodiscard]] bool is_worth_staging(const Triple& sides) const {
    const std::uint64_t size = sides[0] * sides[1] * sides[2];
    ContextState& context = *queue_.context;
    if (!wants_staging(context, blocks_ ? size : size / background::kCost, is_write_)) return false;
    const cl_mem_flags forbidding =
        CL_MEM_HOST_NO_ACCESS | (is_write_ ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
    return (flags_of(memory_) & forbidding) == 0 && !host_memory(host_, 1, "host").is_pinned() &&
           (blocks_ || (background::suits(queue_) && !context.must_hold_events()));
  }

  /// Says no, and does nothing, if there is no ring. `event` is null if none is wanted.
  bool stage(const BoxPlaces& places, std::span<const cl_event> wait_list, cl_event* event) const {
    const auto ring = borrow_ring(*queue_.context);
    if (!ring) return false;
    const Triple& sides = places.host.sides;
    auto transfer = std::make_unique<Transfer>(
        Transfer::Route{.owner = Ref(blocks_ ? queue_ : context_object(queue_)),
                        .buffer = Ref(memory_),
                        .is_write = is_write_,
                        .size = sides[0] * sides[1] * sides[2],
                        .device = queue_.as<QueueState>().device(),
                        .box = places},
        ring);
    Ref turn = wrap_made(Kind::Event, enqueue_first(places, wait_list), queue_);
    queue_.as<QueueState>().count_command();
    if (!blocks_) {
      *event = run_in_background(places, std::move(transfer), turn);
      return true;
    }
    wait_for_success(*turn);
    transfer->run(host_);
    if (event != nullptr) {
      retain_handle(*queue_.platform, Kind::Event, turn->native);
      *event = native<cl_event>(turn.get());
    }
    return true;
  }

 private:
  [[nodiscard]] cl_event enqueue_first(const BoxPlaces& places,
                                       std::span<const cl_event> wait_list) const {
    const Pieces::Piece first{{}, {std::max<std::uint64_t>(places.pixel, 1), 1, 1}};
    return places.enqueue(native<cl_command_queue>(&queue_), memory_, is_write_, first,
                          host_ + places.host.start, wait_list);
  }

  /// A second transfer of the first byte waits for the rest, and gives the event.
  [[nodiscard]] cl_event run_in_background(const BoxPlaces& places,
                                           std::unique_ptr<Transfer> transfer,
                                           const Ref& turn) const {
    Platform& platform = *queue_.platform;
    // Failing now would mean waiting for the first byte, which a user event may hold back.
    attempt([&] { queue_.context->flush(native<cl_command_queue>(&queue_)); });
    try {
      auto* ended = platform.create<Fn::clCreateUserEvent>(queue_.context->handle);
      const Handle gate = own_handle(platform, Kind::Event, ended);
      cl_event last = enqueue_first(places, {&ended, 1});
      background::start(std::move(transfer), host_, turn, gate);
      return last;
    } catch (...) {
      // The caller of a failed call lets go of its memory at once, so the driver must be done.
      attempt([&] { wait_for_end(*turn); });
      throw;
    }
  }

  Object& queue_;
  Object& memory_;
  char* host_;
  bool is_write_;
  bool blocks_;
};

bool has_whole_rows(const Box& box) { return box.slice_pitch % box.row_pitch == 0; }

/// Whether the image has rows of whole pixels, which every driver lays out alike.
bool is_ordinary(const ImageShape& shape) {
  const PixelLayout& pixels = shape.pixels;
  return (shape.type == CL_MEM_OBJECT_IMAGE2D || shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
          shape.type == CL_MEM_OBJECT_IMAGE3D) &&
         shape.levels == 1 && pixels.is_known && !pixels.is_planar && pixels.bits % 8 == 0;
}

}  // namespace

template <class Host>
cl_int transfer_rect(const Pins& pins, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                     const std::size_t* buffer_origin, const std::size_t* host_origin,
                     const std::size_t* region, std::size_t buffer_row, std::size_t buffer_slice,
                     std::size_t host_row, std::size_t host_slice, Host* host, cl_uint waits,
                     const cl_event* wait_list, cl_event* event) {
  if (const BoxTransfer transfer(pins, buffer, host, blocking);
      transfer.is_worth_staging(triple(region))) {
    const Box on_device(triple(region), buffer_row, buffer_slice);
    const BoxPlaces places{{triple(region), host_row, host_slice, triple(host_origin)},
                           0,
                           triple(buffer_origin),
                           on_device.row_pitch,
                           on_device.slice_pitch};
    if (has_whole_rows(on_device) && has_whole_rows(places.host) &&
        transfer.stage(places, {wait_list, waits}, event)) {
      return CL_SUCCESS;
    }
  }
  constexpr Fn kFunction =
      std::is_const_v<Host> ? Fn::clEnqueueWriteBufferRect : Fn::clEnqueueReadBufferRect;
  return pins.platform().function<kFunction>()(queue, buffer, blocking, buffer_origin, host_origin,
                                               region, buffer_row, buffer_slice, host_row,
                                               host_slice, host, waits, wait_list, event);
}

template <class Host>
cl_int transfer_image(const Pins& pins, cl_command_queue queue, cl_mem image, cl_bool blocking,
                      const std::size_t* origin, const std::size_t* region, std::size_t row_pitch,
                      std::size_t slice_pitch, Host* host, cl_uint waits, const cl_event* wait_list,
                      cl_event* event) {
  const BoxTransfer transfer(pins, image, host, blocking);
  const ImageShape& shape = shape_of(transfer.memory());
  const Triple sides = shape.pixels.in_bytes(shape.type, triple(region));
  if (is_ordinary(shape) && (slice_pitch == 0 || has_slices(shape.type)) &&
      transfer.is_worth_staging(sides)) {
    const BoxPlaces places{{sides, row_pitch, slice_pitch}, shape.pixels.bits / 8, triple(origin)};
    if (row_pitch % places.pixel == 0 && has_whole_rows(places.host) &&
        transfer.stage(places, {wait_list, waits}, event)) {
      return CL_SUCCESS;
    }
  }
  constexpr Fn kFunction = std::is_const_v<Host> ? Fn::clEnqueueWriteImage : Fn::clEnqueueReadImage;
  return pins.platform().function<kFunction>()(queue, image, blocking, origin, region, row_pitch,
                                               slice_pitch, host, waits, wait_list, event);
}

template cl_int transfer_rect(const Pins&, cl_command_queue, cl_mem, cl_bool, const std::size_t*,
                              const std::size_t*, const std::size_t*, std::size_t, std::size_t,
                              std::size_t, std::size_t, void*, cl_uint, const cl_event*, cl_event*);
template cl_int transfer_image(const Pins&, cl_command_queue, cl_mem, cl_bool, const std::size_t*,
                               const std::size_t*, std::size_t, std::size_t, void*, cl_uint,
                               const cl_event*, cl_event*);
template cl_int transfer_rect(const Pins&, cl_command_queue, cl_mem, cl_bool, const std::size_t*,
                              const std::size_t*, const std::size_t*, std::size_t, std::size_t,
                              std::size_t, std::size_t, const void*, cl_uint, const cl_event*,
                              cl_event*);
template cl_int transfer_image(const Pins&, cl_command_queue, cl_mem, cl_bool, const std::size_t*,
                               const std::size_t*, std::size_t, std::size_t, const void*, cl_uint,
                               const cl_event*, cl_event*);

}  // namespace clframe
