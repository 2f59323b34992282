#include "driver/checks/support.hpp"

#include "base/strings.hpp"
#include "driver/discovery.hpp"

namespace clframe::checks {

std::string device_name(cl_device_id device) {
  const auto text = ask_list<char, Fn::clGetDeviceInfo>(device, CL_DEVICE_NAME);
  return std::string(until_nul({text.data(), text.size()}));
}

Devices::Devices(cl_context context)
    : all(ask_list<cl_device_id, Fn::clGetContextInfo>(context, CL_CONTEXT_DEVICES)) {
  if (all.empty()) fail(CLF_BAD_DRIVER_REPLY, "the driver says that the context has no device");
}

Platform& Devices::platform() const {
  return platform_of(ask<cl_platform_id, Fn::clGetDeviceInfo>(all.front(), CL_DEVICE_PLATFORM));
}

std::string Devices::names() const {
  std::vector<std::string> each;
  each.reserve(all.size());
  for (cl_device_id device : all) each.push_back(device_name(device));
  return text_of(all.size() == 1 ? "the device " : "the devices ", joined(each));
}

void Devices::require(cl_device_info query, const char* feature, Fn function) const {
  if (largest<cl_bool>(query) != 0) return;
  refuse(CL_INVALID_OPERATION, function, feature, " are not supported by ", names(),
         ": use buffers, or another device");
}

std::string why_no_room(cl_int status, const Devices& devices, std::uint64_t size) {
  const bool is_full = status == CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (!is_full && status != CL_OUT_OF_RESOURCES && status != CL_OUT_OF_HOST_MEMORY &&
      !blames_arguments(status)) {
    return {};
  }
  const auto largest = devices.largest<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (size > largest) {
    return text_of("this needs ", size, " bytes, but one allocation on ", devices.names(),
                   " may have at most ", largest, " (max_mem_alloc_size): split the data");
  }
  if (!is_full) return {};
  return text_of("the device is out of memory: ", size, " more bytes do not fit in the ",
                 devices.largest<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE), " of ", devices.names(),
                 ", so close buffers that are no longer needed");
}

Placement::Placement(cl_mem memory) : root(memory) {
  while (true) {
    cl_mem parent = nullptr;
    const cl_int status = plain<Fn::clGetMemObjectInfo>()(
        root, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), static_cast<void*>(&parent), nullptr);
    // OpenCL 1.0 has neither sub-buffers nor this query.
    if (status != CL_INVALID_VALUE) check(status, Fn::clGetMemObjectInfo);
    if (parent == nullptr || parent == root) return;
    if (of_memory<cl_mem_object_type>(root, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER)
      offset += of_memory<std::size_t>(root, CL_MEM_OFFSET);
    root = parent;
  }
}

}  // namespace clframe::checks
