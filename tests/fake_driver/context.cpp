// Contexts, queues and samplers.
#include <algorithm>

#include "commands.hpp"
#include "info.hpp"

namespace fake {
namespace {

using ErrorCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

struct Sampler : Object {
  static constexpr Kind kKind = Kind::sampler;
  cl_bool normalized = CL_TRUE;
  cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
  cl_filter_mode filter = CL_FILTER_NEAREST;
  std::vector<cl_sampler_properties> properties;
};

void give_idle_event(Queue& queue) {
  const auto event = make<Event>(queue.platform);
  event->self = event;
  event->permanent = true;
  event->type = CL_COMMAND_NDRANGE_KERNEL;
  event->status = CL_COMPLETE;
  event->handle->idle_queue = queue.handle;
  event->handle->idle_context = queue.context->handle;
  queue.handle->idle_event = event->handle;
}

}  // namespace

bool Context::has(const Device& device) const {
  return std::ranges::any_of(devices, [&](const auto& own) { return own.get() == &device; });
}

cl_context core::clCreateContext(const cl_context_properties* properties, cl_uint count,
                                 const cl_device_id* devices, ErrorCallback callback,
                                 void* user_data, cl_int*) {
  require(count > 0 && devices != nullptr && (callback != nullptr || user_data == nullptr));
  const auto context = make<Context>(get<Device>(devices[0]).platform);
  for (cl_device_id handle : std::span(devices, count)) {
    auto& device = get<Device>(handle);
    if (!context->has(device)) context->devices.push_back(share(device));
  }
  context->properties = copy_properties(properties);
  const auto own = platform_of(*context).as<cl_context_properties>();
  require(property(context->properties, CL_CONTEXT_PLATFORM, own) == own, CL_INVALID_PLATFORM);
  if (callback != nullptr) {
    context->report_error = [=](const std::string& message) {
      callback(message.c_str(), nullptr, 0, user_data);
    };
  }
  return hand_out<cl_context>(*context);
}

cl_context core::clCreateContextFromType(const cl_context_properties* properties,
                                         cl_device_type type, ErrorCallback callback,
                                         void* user_data, cl_int*) {
  auto* platform =
      from_word<cl_platform_id>(property(copy_properties(properties), CL_CONTEXT_PLATFORM, 0));
  cl_device_id devices[kMaxDevices];
  cl_uint count = 0;
  core::clGetDeviceIDs(platform, type, kMaxDevices, devices, &count);
  return core::clCreateContext(properties, count, devices, callback, user_data, nullptr);
}

cl_int core::clRetainContext(cl_context context) { return retain(get<Context>(context)); }
cl_int core::clReleaseContext(cl_context context) { return release(get<Context>(context)); }

cl_int core::clGetContextInfo(cl_context handle, cl_context_info query, size_t size, void* value,
                              size_t* size_ret) {
  const auto& context = get<Context>(handle);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_CONTEXT_REFERENCE_COUNT:
      return info.u32(context.references);
    case CL_CONTEXT_NUM_DEVICES:
      return info.u32(static_cast<cl_uint>(context.devices.size()));
    case CL_CONTEXT_DEVICES:
      return info.objects(context.devices);
    case CL_CONTEXT_PROPERTIES:
      return info.list(context.properties);
    default:
      unknown_query();
  }
}

cl_int core::clSetContextDestructorCallback(cl_context context,
                                            void(CL_CALLBACK* callback)(cl_context, void*),
                                            void* user_data) {
  require(callback != nullptr);
  get<Context>(context).destructor_callbacks.emplace_back([=] { callback(context, user_data); });
  return CL_SUCCESS;
}

cl_command_queue core::clCreateCommandQueue(cl_context context, cl_device_id device,
                                            cl_command_queue_properties flags, cl_int*) {
  require(get<Context>(context).has(get<Device>(device)), CL_INVALID_DEVICE);
  require(flags < 2 * CL_QUEUE_ON_DEVICE_DEFAULT);
  const auto queue = make_in<Queue>(get<Context>(context));
  queue->device = share(get<Device>(device));
  queue->flags = flags;
  if (do_nothing) give_idle_event(*queue);
  return hand_out<cl_command_queue>(*queue);
}

cl_command_queue core::clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                          const cl_queue_properties* properties,
                                                          cl_int*) {
  const auto list = copy_properties(properties);
  cl_command_queue queue =
      core::clCreateCommandQueue(context, device, property(list, CL_QUEUE_PROPERTIES, 0), nullptr);
  get<Queue>(queue).properties = list;
  return queue;
}

cl_int core::clSetCommandQueueProperty(cl_command_queue handle, cl_command_queue_properties flags,
                                       cl_bool enable, cl_command_queue_properties* old_flags) {
  auto& queue = get<Queue>(handle);
  if (old_flags != nullptr) *old_flags = queue.flags;
  queue.flags = enable != CL_FALSE ? queue.flags | flags : queue.flags & ~flags;
  return CL_SUCCESS;
}

cl_int core::clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device,
                                            cl_command_queue queue) {
  require(get<Queue>(queue).device.get() == &get<Device>(device), CL_INVALID_COMMAND_QUEUE);
  get<Context>(context).default_device_queue = queue;
  return CL_SUCCESS;
}

cl_int core::clRetainCommandQueue(cl_command_queue queue) { return retain(get<Queue>(queue)); }

cl_int core::clReleaseCommandQueue(cl_command_queue queue) {
  flush(get<Queue>(queue));
  return release(get<Queue>(queue));
}

cl_int core::clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info query,
                                   size_t size, void* value, size_t* size_ret) {
  const auto& queue = get<Queue>(handle);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_QUEUE_CONTEXT:
      return info.object(queue.context.get());
    case CL_QUEUE_DEVICE:
      return info.object(queue.device.get());
    case CL_QUEUE_REFERENCE_COUNT:
      return info.u32(queue.references);
    case CL_QUEUE_PROPERTIES:
      return info.u64(queue.flags);
    case CL_QUEUE_PROPERTIES_ARRAY:
      return info.list(queue.properties);
    case CL_QUEUE_DEVICE_DEFAULT:
      return info.u64(to_word(static_cast<Context&>(*queue.context).default_device_queue));
    default:
      unknown_query();
  }
}

cl_int core::clFlush(cl_command_queue queue) {
  flush(get<Queue>(queue));
  return CL_SUCCESS;
}

cl_int core::clFinish(cl_command_queue queue) {
  finish(get<Queue>(queue));
  return CL_SUCCESS;
}

cl_sampler core::clCreateSampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter, cl_int*) {
  require(addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT);
  require(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR);
  const auto sampler = make_in<Sampler>(get<Context>(context));
  sampler->normalized = normalized;
  sampler->addressing = addressing;
  sampler->filter = filter;
  return hand_out<cl_sampler>(*sampler);
}

cl_sampler core::clCreateSamplerWithProperties(cl_context context,
                                               const cl_sampler_properties* properties, cl_int*) {
  const auto list = copy_properties(properties);
  const auto setting = [&](cl_sampler_properties key, cl_uint absent) {
    return static_cast<cl_uint>(property(list, key, absent));
  };
  cl_sampler sampler =
      core::clCreateSampler(context, setting(CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE),
                            setting(CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP),
                            setting(CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST), nullptr);
  get<Sampler>(sampler).properties = list;
  return sampler;
}

cl_int core::clRetainSampler(cl_sampler sampler) { return retain(get<Sampler>(sampler)); }
cl_int core::clReleaseSampler(cl_sampler sampler) { return release(get<Sampler>(sampler)); }

cl_int core::clGetSamplerInfo(cl_sampler handle, cl_sampler_info query, size_t size, void* value,
                              size_t* size_ret) {
  const auto& sampler = get<Sampler>(handle);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_SAMPLER_REFERENCE_COUNT:
      return info.u32(sampler.references);
    case CL_SAMPLER_CONTEXT:
      return info.object(sampler.context.get());
    case CL_SAMPLER_NORMALIZED_COORDS:
      return info.u32(sampler.normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
      return info.u32(sampler.addressing);
    case CL_SAMPLER_FILTER_MODE:
      return info.u32(sampler.filter);
    case CL_SAMPLER_PROPERTIES:
      return info.list(sampler.properties);
    default:
      unknown_query();
  }
}

}  // namespace fake
