#include "driver/adapters.hpp"

#include <vector>

#include "core/process.hpp"
#include "driver/loader.hpp"

namespace clframe {
namespace {

// The trace needs the times of every command.
cl_command_queue create_timed_queue(cl_context context, cl_device_id device,
                                    cl_command_queue_properties properties, cl_int* status) {
  return loader::function<Fn::clCreateCommandQueue>()(
      context, device, properties | CL_QUEUE_PROFILING_ENABLE, status);
}

cl_command_queue create_timed_queue_from_list(cl_context context, cl_device_id device,
                                              const cl_queue_properties* given, cl_int* status) {
  std::vector<cl_queue_properties> list{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  for (; given != nullptr && given[0] != 0; given += 2) {
    if (given[0] == CL_QUEUE_PROPERTIES) {
      list[1] |= given[1];
    } else {
      list.insert(list.end(), {given[0], given[1]});
    }
  }
  list.push_back(0);
  return loader::function<Fn::clCreateCommandQueueWithProperties>()(context, device, list.data(),
                                                                    status);
}

// Everywhere else no flags mean reading and writing, but here NVIDIA's driver refuses them.
cl_int list_image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                          cl_uint capacity, cl_image_format* formats, cl_uint* count) {
  return loader::function<Fn::clGetSupportedImageFormats>()(
      context, flags != 0 ? flags : CL_MEM_READ_WRITE, type, capacity, formats, count);
}

}  // namespace

void* adapted(Fn function) {
  void* address = loader::require(function);
  if (function == Fn::clGetSupportedImageFormats)
    return reinterpret_cast<void*>(list_image_formats);
  if (!process::is(process::kTracing)) return address;
  if (function == Fn::clCreateCommandQueue) return reinterpret_cast<void*>(create_timed_queue);
  if (function == Fn::clCreateCommandQueueWithProperties)
    return reinterpret_cast<void*>(create_timed_queue_from_list);
  return address;
}

}  // namespace clframe
