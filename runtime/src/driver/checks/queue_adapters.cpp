// Making command queues, and asking for their size.
#include "base/process.hpp"
#include "driver/checks/support.hpp"

namespace clframe::checks {
namespace {

constexpr std::array kQueueFlagNames = std::to_array<FlagName>({
    {CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, "OUT_OF_ORDER_EXEC_MODE_ENABLE"},
    {CL_QUEUE_PROFILING_ENABLE, "PROFILING_ENABLE"},
    {CL_QUEUE_ON_DEVICE, "ON_DEVICE"},
    {CL_QUEUE_ON_DEVICE_DEFAULT, "ON_DEVICE_DEFAULT"},
});
constexpr cl_command_queue_properties kDeviceQueueFlags =
    CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;

/// The trace needs the times of every command.
cl_command_queue_properties flags_for_trace() {
  return process::is(process::kTracing) ? CL_QUEUE_PROFILING_ENABLE : 0;
}

struct NewQueue {
  /// A driver without device queues may exit the process, or make a host queue instead.
  void check_device_queue(Fn function) const {
    if (of_device<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES) == 0) {
      refuse(CL_INVALID_QUEUE_PROPERTIES, function, "queues on the device are not supported by ",
             "the device ", device_name(device), ": leave out ",
             flags_text(flags & kDeviceQueueFlags, kQueueFlagNames));
    }
    constexpr auto kNeeded = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if ((flags & kNeeded) != kNeeded) {
      refuse(CL_INVALID_VALUE, function, "a queue that is ", flags_text(flags, kQueueFlagNames),
             " must also be ", flags_text(kNeeded & ~flags, kQueueFlagNames));
    }
    const auto largest = of_device<cl_uint>(device, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    if (size > largest) {
      refuse(CL_INVALID_VALUE, function, "the queue's size is ", size, " bytes, but on the device ",
             device_name(device), " it may be at most ", largest);
    }
  }

  [[nodiscard]] std::string why_refused(cl_int status, cl_context context) const {
    if (status == CL_INVALID_DEVICE) {
      return text_of("the device ", device_name(device), " is not one of the context's, which has ",
                     Devices(context).names(),
                     ". A sub-device needs a context that was made for it");
    }
    if (!blames_arguments(status) || (flags & kDeviceQueueFlags) != 0) return {};
    const auto offered =
        of_device<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES);
    if ((flags & ~offered) != 0) {
      return text_of("the device ", device_name(device), " lacks the queue properties ",
                     flags_text(flags & ~offered, kQueueFlagNames), ": leave them out. It offers ",
                     flags_text(offered, kQueueFlagNames));
    }
    if (size != 0) return "only a queue that is ON_DEVICE takes a size";
    if (other_keys.empty()) return {};
    return text_of("the device ", device_name(device), " lacks the extension for a property, or ",
                   "refuses its value. The properties from extensions are ", joined(other_keys));
  }

  cl_device_id device;
  cl_command_queue_properties flags = 0;
  std::uint64_t size = 0;
  std::vector<std::string> other_keys{};
};

cl_command_queue create(cl_context context, cl_device_id device, cl_command_queue_properties flags,
                        cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateCommandQueue;
  if ((flags & kDeviceQueueFlags) != 0) {
    refuse(CL_INVALID_VALUE, kFunction, "a queue that is ",
           flags_text(flags & kDeviceQueueFlags, kQueueFlagNames),
           " must be made with create_command_queue_with_properties");
  }
  cl_command_queue made = plain<kFunction>()(context, device, flags | flags_for_trace(), status);
  explain(*status, kFunction,
          [&] { return NewQueue{device, flags}.why_refused(*status, context); });
  return made;
}

cl_command_queue create_with_properties(cl_context context, cl_device_id device,
                                        const cl_queue_properties* given, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateCommandQueueWithProperties;
  NewQueue queue{device};
  std::vector<cl_queue_properties> traced;
  for (const auto* entry = given; entry != nullptr && entry[0] != 0; entry += 2) {
    if (entry[0] == CL_QUEUE_PROPERTIES) {
      queue.flags = entry[1];
      continue;
    }
    traced.insert(traced.end(), {entry[0], entry[1]});
    if (entry[0] == CL_QUEUE_SIZE) {
      queue.size = entry[1];
    } else {
      queue.other_keys.push_back(text_of(hexadecimal(entry[0]), " = ", entry[1]));
    }
  }
  if ((queue.flags & kDeviceQueueFlags) != 0) queue.check_device_queue(kFunction);
  traced.insert(traced.end(), {CL_QUEUE_PROPERTIES, queue.flags | flags_for_trace(), 0});
  cl_command_queue made =
      plain<kFunction>()(context, device, flags_for_trace() != 0 ? traced.data() : given, status);
  explain(*status, kFunction, [&] { return queue.why_refused(*status, context); });
  return made;
}

cl_int set_default(cl_context context, cl_device_id device, cl_command_queue queue) {
  constexpr Fn kFunction = Fn::clSetDefaultDeviceCommandQueue;
  const cl_int status = plain<kFunction>()(context, device, queue);
  return explain(status, kFunction, [&]() -> std::string {
    if (!blames_arguments(status)) return {};
    return text_of("this needs a queue that is ON_DEVICE, and a device whose default queue can be ",
                   "replaced: see the device_enqueue_capabilities of ", device_name(device));
  });
}

cl_int get_info(cl_command_queue queue, cl_command_queue_info query, std::size_t size, void* value,
                std::size_t* size_ret) {
  constexpr Fn kFunction = Fn::clGetCommandQueueInfo;
  // For a host queue, Intel's driver may report success and leave the answer unset.
  if (query == CL_QUEUE_SIZE &&
      (ask<cl_command_queue_properties, kFunction>(queue, CL_QUEUE_PROPERTIES) &
       CL_QUEUE_ON_DEVICE) == 0) {
    refuse(CL_INVALID_COMMAND_QUEUE, kFunction, "only a queue that is ON_DEVICE has a size");
  }
  return plain<kFunction>()(queue, query, size, value, size_ret);
}

}  // namespace

std::vector<Adapter> queue_adapters() {
  return {adapter<Fn::clCreateCommandQueue>(create),
          adapter<Fn::clCreateCommandQueueWithProperties>(create_with_properties),
          adapter<Fn::clSetDefaultDeviceCommandQueue>(set_default),
          adapter<Fn::clGetCommandQueueInfo>(get_info)};
}

}  // namespace clframe::checks
