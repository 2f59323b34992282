#include "kernel/commands.hpp"

#include "kernel/kernel.hpp"

namespace clframe {
namespace {

WorkSizes work_sizes_of(Fn function, cl_uint dimensions, const std::size_t* global,
                        const std::size_t* local, const std::size_t* offset) {
  if (dimensions < 1 || dimensions > 3) {
    raise(driver_failure(CL_INVALID_WORK_DIMENSION, function,
                         text_of("a global size has 1 to 3 dimensions, but got ", dimensions)));
  }
  return WorkSizes::of(dimensions, global, local, offset);
}

/// `submit` passes the completed sizes to the driver, and gives its status.
template <class Submit>
cl_int checked_launch(Fn function, cl_kernel kernel, cl_command_queue queue, WorkSizes sizes,
                      const Submit& submit) {
  KernelCore& core = core_of(kernel);
  const KernelLimits& limits = core.limits_for(queue);
  core.check_launch(function, limits, sizes);
  if (const cl_int status = submit(sizes); status != 0)
    core.fail_launch(function, status, limits, sizes);
  return CL_SUCCESS;
}

/// The queue that a command buffer was made for; null if another library made it.
cl_command_queue first_queue_of(const Object& buffer) {
  const Object* above = buffer.parent;
  while (above != nullptr && above->kind() != Kind::CommandQueue) above = above->parent;
  return native<cl_command_queue>(above);
}

}  // namespace

cl_int enqueue_nd_range_kernel(const Object& receiver, cl_command_queue queue, cl_kernel kernel,
                               cl_uint dimensions, const std::size_t* offset,
                               const std::size_t* global, const std::size_t* local, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueNDRangeKernel;
  return checked_launch(kFunction, kernel, queue,
                        work_sizes_of(kFunction, dimensions, global, local, offset),
                        [&](const WorkSizes& sizes) {
                          return receiver.platform->function<kFunction>()(
                              queue, kernel, dimensions, offset, global, sizes.local_or_null(),
                              waits, wait_list, event);
                        });
}

cl_int enqueue_task(const Object& receiver, cl_command_queue queue, cl_kernel kernel, cl_uint waits,
                    const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueTask;
  return checked_launch(
      kFunction, kernel, queue, {.dimensions = 1, .has_local = true}, [&](const WorkSizes&) {
        return receiver.platform->function<kFunction>()(queue, kernel, waits, wait_list, event);
      });
}

cl_int record_nd_range_kernel(const Object& receiver, void* buffer, cl_command_queue queue,
                              const void* properties, cl_kernel kernel, cl_uint dimensions,
                              const std::size_t* offset, const std::size_t* global,
                              const std::size_t* local, cl_uint waits, const cl_uint* wait_list,
                              cl_uint* sync_point, void* command) {
  const auto record = reinterpret_cast<cl_int (*)(
      void*, cl_command_queue, const void*, cl_kernel, cl_uint, const std::size_t*,
      const std::size_t*, const std::size_t*, cl_uint, const cl_uint*, cl_uint*, void*)>(
      receiver.platform->address(kRecordLaunch));
  return checked_launch(
      kRecordLaunch, kernel, queue != nullptr ? queue : first_queue_of(receiver),
      work_sizes_of(kRecordLaunch, dimensions, global, local, offset), [&](const WorkSizes& sizes) {
        return record(buffer, queue, properties, kernel, dimensions, offset, global,
                      sizes.local_or_null(), waits, wait_list, sync_point, command);
      });
}

}  // namespace clframe
