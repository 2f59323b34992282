#include "algorithms/job.hpp"

#include <algorithm>
#include <bit>

#include "algorithms/types.hpp"
#include "base/struct_types.hpp"
#include "command/array_commands.hpp"
#include "driver/checks/support.hpp"
#include "driver/info.hpp"
#include "memory/pool.hpp"

namespace clframe::algorithms {
namespace {

/// What the algorithms keep for a context.
class Workshop {
 public:
  explicit Workshop(ContextState& context) : platform_(context.platform) {}

  DevicePrograms& programs(cl_device_id device) {
    const std::lock_guard lock(mutex_);
    return programs_.try_emplace(device, platform_, device).first->second;
  }

  /// An object would pin the context, so only the pool's state is kept.
  Ref pool(Object& context) {
    return new_object(Kind::BufferPool, &context, pool_.get([&] {
      std::shared_ptr<State> state = new_pool(context, 0)->state;
      // A pool keeps blocks only while it counts as open.
      ++state->open_ids;
      return state;
    }));
  }

 private:
  Platform& platform_;
  std::mutex mutex_;
  std::map<cl_device_id, DevicePrograms> programs_;
  Lazy<std::shared_ptr<State>> pool_;
};

Ref queue_of_receiver(clf_id receiver, Kind kind) {
  const Ref found = require_object(receiver, kind, "the receiver");
  return kind == Kind::DeviceArray ? array_state(*found).queue : found;
}

bool kernels_can_use(const Array& array, cl_mem_flags forbidding) {
  const ArrayState& state = array.state();
  const cl_mem_flags flags = flags_of(*state.buffer);
  std::uint64_t start = state.offset;
  // A CPU uses such memory where it lies.
  if ((flags & CL_MEM_USE_HOST_PTR) != 0)
    start += info<std::uintptr_t, Fn::clGetMemObjectInfo>(*state.buffer, CL_MEM_HOST_PTR);
  return start % alignment_of(array.type()) == 0 && (flags & forbidding) == 0;
}

void set_arguments_of(Platform& platform, cl_kernel kernel, const std::vector<Argument>& all) {
  cl_uint index = 0;
  const auto pass = [&](std::size_t size, const void* value) {
    platform.invoke<Fn::clSetKernelArg>(kernel, index++, size, value);
  };
  for (const Argument& each : all) {
    if (each.array == nullptr) {
      pass(each.bytes.size(), each.bytes.data());
    } else {
      pass(sizeof(void*), static_cast<const void*>(&each.array->buffer->native));
      pass(sizeof each.array->offset, &each.array->offset);
    }
  }
}

}  // namespace

std::uint64_t alignment_of(const ElementType& type) {
  constexpr std::uint64_t kGreatest = 128;
  if (has_known_fields(type)) return structs::definition_of(type.code()).alignment;
  return std::uint64_t{1} << std::countr_zero(type.size() | kGreatest);
}

Grid striding_grid(const DeviceTraits& device, std::uint64_t count) {
  // Some drivers count work-items in 32 bits.
  constexpr std::uint64_t kMostGroups = 1 << 22;
  const std::uint64_t group_size = std::min(device.largest_group, 256U);
  return {std::min(divide_up(count, group_size), kMostGroups), group_size};
}

Job::Job(Pins& pins, clf_id receiver, Kind kind)
    : pins_(pins),
      queue_(pins.add(queue_of_receiver(receiver, kind))),
      programs_(queue_.context->part<Workshop>().programs(queue_.as<QueueState>().device())) {}

void Job::require_support(const ElementType& type) const {
  if (type.number() != CLF_ARG_DOUBLE || device().has_double) return;
  fail(CLF_UNSUPPORTED, "this needs the type ", type.name(), ", but the device ", device().name,
       " has no double precision (cl_khr_fp64). Use float");
}

void Job::start_again(std::size_t largest_group) {
  DeviceTraits traits = device();
  traits.largest_group = std::bit_floor(static_cast<std::uint32_t>(largest_group));
  narrowed_ = std::move(traits);
  written_.clear();
  abandoned_.insert(abandoned_.end(), allocated_.begin(), allocated_.end());
  allocated_.clear();
}

Array Job::pin(Ref array) {
  pins_.add(array_state(*array).buffer);
  return Array(pins_.add(std::move(array)));
}

Array Job::array(clf_id id, const char* name) {
  const Array found(pins_.get(id, Kind::DeviceArray, name));
  pins_.add(found.state().buffer);
  return found;
}

Array Job::readable(const Array& array) {
  if (kernels_can_use(array, CL_MEM_WRITE_ONLY)) return array;
  const Array copied = allocate(array.layout());
  copy(array, copied);
  return copied;
}

Array Job::allocate(ArrayLayout layout) {
  const auto alike = std::ranges::find_if(abandoned_, [&](const Array& each) {
    return each.type().code() == layout.type.code() && each.layout().shape == layout.shape;
  });
  if (alike != abandoned_.end()) {
    allocated_.push_back(*alike);
    abandoned_.erase(alike);
  } else {
    const Ref pool = algorithm_pool(context_object(queue_));
    allocated_.push_back(pin(new_array(queue_, std::move(layout), 0, pool.get())));
  }
  return allocated_.back();
}

Array Job::part(const Array& array, std::uint64_t skipped, ArrayLayout layout) {
  const ArrayState& whole = array.state();
  return pin(new_object(Kind::DeviceArray, &queue_,
                        std::make_shared<ArrayState>(Ref(queue_), whole.buffer,
                                                     whole.offset + skipped, std::move(layout))));
}

Array Job::output(clf_id out, ArrayLayout layout) {
  if (out == 0) return allocate(std::move(layout));
  const Array given = array(out, "out");
  if (!given.type().is_like(layout.type) || given.layout().shape != layout.shape)
    fail(CLF_INVALID_ARGUMENT, "out is ", given.layout().text(), ", but must be ", layout.text());
  return writable(given, false);
}

Array Job::writable(const Array& array, bool keeps_contents) {
  const bool is_usable = kernels_can_use(array, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
  const Array used = is_usable ? array : allocate(array.layout());
  if (!is_usable && keeps_contents) copy(array, used);
  written_.push_back({array, used});
  return used;
}

Ref Job::finish(const Array& result) {
  Ref given = result.ref();
  for (const Written& each : std::exchange(written_, {})) {
    if (&each.used.state() != &each.users.state()) copy(each.used, each.users);
    if (&each.used.state() == &result.state()) given = new_twin(*each.users.ref());
  }
  return given;
}

Program Job::program(const ProgramKey& key, const WriteProgram& write) {
  return programs_.get(context_object(queue_), key, write);
}

void Job::launch(const Program& program, std::string_view kernel, Grid grid,
                 const std::vector<Argument>& arguments) {
  if (grid.groups == 0) return;
  Platform& platform = *queue_.platform;
  BuiltProgram::Kernel& built = program->kernel(platform, queue_.as<QueueState>().device(), kernel);
  if (grid.group_size > built.largest_group) throw GroupTooLarge(built.largest_group);
  auto* handle = static_cast<cl_kernel>(built.handle.get());
  const std::size_t group_size = grid.group_size;
  const std::size_t global_size = checked_product(grid.groups, group_size);
  if (global_size > UINT32_MAX && platform.quirks().has_32_bit_work_sizes) {
    fail(CLF_UNSUPPORTED, "this needs ", global_size, " work-items, but the driver counts them in ",
         "32 bits. Work on slices of the array");
  }

  keep_order(pins_);
  Command command(pins_, Fn::clEnqueueNDRangeKernel);
  command.label(kernel);
  for (const Written& each : written_)
    command.uses(*each.users.state().buffer, Access::Write, "the output's memory");
  cl_event* event = command.event_out(false);
  {
    const std::lock_guard lock(built.mutex);
    set_arguments_of(platform, handle, arguments);
    platform.invoke<Fn::clEnqueueNDRangeKernel>(native<cl_command_queue>(&queue_), handle, 1U,
                                                nullptr, &global_size, &group_size, 0U, nullptr,
                                                event);
  }
  command.enqueued();
  keep_order_after(pins_);
}

void Job::fill_with_zeros(const Array& array) {
  ArrayCommands(pins_, own(array).ref()).fill(std::string(array.type().size(), '\0'), {}, false);
}

void Job::copy(const Array& from, const Array& to) {
  ArrayCommands(pins_, own(to).ref()).copy_from(from.state(), {}, false);
}

std::string Job::read(const Array& array) {
  std::string bytes(array.layout().bytes(), '\0');
  ArrayCommands(pins_, own(array).ref()).transfer(false, {bytes.data(), bytes.size(), 0}, {});
  return bytes;
}

Overlap overlap_of(const Array& a, const Array& b) {
  if (a.count() == 0 || b.count() == 0) return Overlap::None;
  std::uint64_t first = a.state().offset;
  std::uint64_t second = b.state().offset;
  const auto& one = a.state().buffer->as<MemoryState>();
  const auto& other = b.state().buffer->as<MemoryState>();
  if (&one != &other) {
    if (&one.whole() != &other.whole() && !one.whole().is_foreign && !other.whole().is_foreign)
      return Overlap::None;
    const checks::Placement here(native<cl_mem>(a.state().buffer.get()));
    const checks::Placement there(native<cl_mem>(b.state().buffer.get()));
    if (here.root != there.root) return Overlap::None;
    first += here.offset;
    second += there.offset;
  }
  if (first >= second + b.layout().bytes() || second >= first + a.layout().bytes())
    return Overlap::None;
  const bool is_same =
      first == second && a.count() == b.count() && a.type().size() == b.type().size();
  return is_same ? Overlap::SameElements : Overlap::Other;
}

void require_same_or_apart(const Array& output, std::string_view output_name, const Array& input,
                           std::string_view input_name) {
  if (overlap_of(output, input) != Overlap::Other) return;
  fail(CLF_INVALID_ARGUMENT, output_name, " overlaps ", input_name, " without being the same ",
       "elements, so some would be overwritten before they are read. Use a copy() of ", input_name);
}

Ref algorithm_pool(Object& context) { return context.context->part<Workshop>().pool(context); }

}  // namespace clframe::algorithms
