// Platforms and devices.
#include "commands.hpp"
#include "driver.hpp"
#include "info.hpp"

namespace fake {
namespace {

const Platform& platform_or_first(cl_platform_id platform) {
  return platform != nullptr ? get<Platform>(platform) : *driver().platforms[0];
}

std::string version_text(const Platform& platform) {
  return "OpenCL " + std::to_string(platform.version / 100) + "." +
         std::to_string(platform.version % 100) + " fake";
}

cl_version numeric_version(const Platform& platform) {
  return CL_MAKE_VERSION(platform.version / 100, platform.version % 100, 0);
}

std::string extension_names(const Platform& platform) {
  std::string names;
  for (const auto& extension : platform.extensions) {
    names += (names.empty() ? "" : " ") + extension.first;
  }
  return names;
}

cl_name_version name_version(std::string_view name, cl_version version) {
  cl_name_version entry{.version = version, .name = {}};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

void require_versioning(const Platform& platform) {
  require(platform.version >= 300 || platform.extensions.contains("cl_khr_extended_versioning"));
}

std::vector<cl_name_version> extension_versions(const Platform& platform) {
  require_versioning(platform);
  std::vector<cl_name_version> entries;
  entries.reserve(platform.extensions.size());
  for (const auto& [name, version] : platform.extensions) {
    entries.push_back(name_version(name, version));
  }
  return entries;
}

using Fact = std::pair<cl_device_info, cl_ulong>;

constexpr Fact kNarrowFacts[] = {
    {CL_DEVICE_VENDOR_ID, 0xFA4E},
    {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, 1000},
    {CL_DEVICE_ADDRESS_BITS, 64},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, 128},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 64},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, 64},
    {CL_DEVICE_IMAGE_SUPPORT, CL_TRUE},
    {CL_DEVICE_MAX_SAMPLERS, 16},
    {CL_DEVICE_MEM_BASE_ADDR_ALIGN, 1024},
    {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, 128},
    {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_READ_WRITE_CACHE},
    {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 64},
    {CL_DEVICE_MAX_CONSTANT_ARGS, 8},
    {CL_DEVICE_LOCAL_MEM_TYPE, CL_LOCAL},
    {CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_FALSE},
    {CL_DEVICE_ENDIAN_LITTLE, CL_TRUE},
    {CL_DEVICE_AVAILABLE, CL_TRUE},
    {CL_DEVICE_COMPILER_AVAILABLE, CL_TRUE},
    {CL_DEVICE_LINKER_AVAILABLE, CL_TRUE},
    {CL_DEVICE_PARTITION_MAX_SUB_DEVICES, 4},
    {CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, CL_TRUE},
    {CL_DEVICE_IMAGE_PITCH_ALIGNMENT, 1},
    {CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, 1},
    {CL_DEVICE_MAX_NUM_SUB_GROUPS, 32},
    {CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, CL_FALSE},
    {CL_DEVICE_PIPE_SUPPORT, CL_TRUE},
    {CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, 1 << 18},
    {CL_DEVICE_MAX_PIPE_ARGS, 16},
    {CL_DEVICE_PIPE_MAX_PACKET_SIZE, 1024},
};

constexpr Fact kWideFacts[] = {
    {CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, 1024},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, kDeviceMemory},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, 65536},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, 65536},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, 65536},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 65536},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, 65536},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, 65536},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 65536},
    {CL_DEVICE_MAX_PARAMETER_SIZE, 4096},
    {CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN},
    {CL_DEVICE_DOUBLE_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN},
    {CL_DEVICE_HALF_FP_CONFIG, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 1 << 20},
    {CL_DEVICE_GLOBAL_MEM_SIZE, kDeviceMemory},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 65536},
    {CL_DEVICE_LOCAL_MEM_SIZE, 65536},
    {CL_DEVICE_PROFILING_TIMER_RESOLUTION, 1},
    {CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL},
    {CL_DEVICE_QUEUE_ON_HOST_PROPERTIES,
     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE},
    {CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES,
     CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE},
    {CL_DEVICE_PARTITION_PROPERTIES, CL_DEVICE_PARTITION_EQUALLY},
    {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, 1 << 20},
    {CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, 32},
};

cl_int fixed_device_fact(cl_device_info query, const Info& info) {
  for (const auto& [known, value] : kNarrowFacts) {
    if (known == query) return info.u32(static_cast<cl_uint>(value));
  }
  for (const auto& [known, value] : kWideFacts) {
    if (known == query) return info.u64(value);
  }
  require((query >= CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR &&
           query <= CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE) ||
          (query >= CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF &&
           query <= CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF));
  return info.u32(1);
}

/// The compute units of each sub-device.
std::vector<cl_uint> partition(const Device& device, const cl_device_partition_property* list) {
  require(list != nullptr);
  if (list[0] == CL_DEVICE_PARTITION_EQUALLY || list[0] == CL_DEVICE_PARTITION_EQUALLY_EXT) {
    require(list[1] > 0 && list[1] <= device.compute_units);
    const auto units = static_cast<cl_uint>(list[1]);
    std::vector<cl_uint> equal(device.compute_units / units, units);
    return equal;
  }
  require(list[0] == CL_DEVICE_PARTITION_BY_COUNTS || list[0] == CL_DEVICE_PARTITION_BY_COUNTS_EXT);
  std::vector<cl_uint> counts;
  for (cl_uint left = device.compute_units; *++list != 0; left -= counts.back()) {
    require(*list > 0 && *list <= left, CL_INVALID_DEVICE_PARTITION_COUNT);
    counts.push_back(static_cast<cl_uint>(*list));
  }
  return counts;
}

}  // namespace

cl_int core::clGetPlatformIDs(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  std::vector<cl_platform_id> all(driver().platform_count);
  for (size_t i = 0; i < all.size(); ++i) all[i] = driver().platforms.at(i)->as<cl_platform_id>();
  give_items(all, capacity, platforms, count);
  require(!all.empty(), CL_PLATFORM_NOT_FOUND_KHR);
  return CL_SUCCESS;
}

cl_int core::clGetPlatformInfo(cl_platform_id handle, cl_platform_info query, size_t size,
                               void* value, size_t* size_ret) {
  const Platform& platform = platform_or_first(handle);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_PLATFORM_PROFILE:
      return info.text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return info.text(version_text(platform));
    case CL_PLATFORM_NAME:
      return info.text("Fake " + std::to_string(platform.platform));
    case CL_PLATFORM_VENDOR:
      return info.text("clframe");
    case CL_PLATFORM_EXTENSIONS:
      return info.text(extension_names(platform));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return info.list(extension_versions(platform));
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return info.text("FAKE");
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
      return info.u64(1);
    case CL_PLATFORM_NUMERIC_VERSION:
      require_versioning(platform);
      return info.u32(numeric_version(platform));
    default:
      unknown_query();
  }
}

void* core::clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  require(name != nullptr);
  return extension_address(get<Platform>(platform), name);
}

void* core::clGetExtensionFunctionAddress(const char* name) {
  require(name != nullptr);
  return extension_address(platform_or_first(nullptr), name);
}

cl_int core::clUnloadCompiler() { return CL_SUCCESS; }

cl_int core::clUnloadPlatformCompiler(cl_platform_id platform) {
  get<Platform>(platform);
  return CL_SUCCESS;
}

cl_int core::clGetDeviceIDs(cl_platform_id handle, cl_device_type type, cl_uint capacity,
                            cl_device_id* devices, cl_uint* count) {
  const Platform& platform = platform_or_first(handle);
  require(type == CL_DEVICE_TYPE_ALL || (type != 0 && type < 2 * CL_DEVICE_TYPE_CUSTOM),
          CL_INVALID_DEVICE_TYPE);
  require(platform.device_count > 0 && (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) != 0,
          CL_DEVICE_NOT_FOUND);
  std::vector<cl_device_id> all(type == CL_DEVICE_TYPE_DEFAULT ? 1 : platform.device_count);
  for (size_t i = 0; i < all.size(); ++i) all[i] = platform.devices.at(i)->as<cl_device_id>();
  return give_items(all, capacity, devices, count);
}

cl_int core::clGetDeviceInfo(cl_device_id handle, cl_device_info query, size_t size, void* value,
                             size_t* size_ret) {
  const auto& device = get<Device>(handle);
  const Platform& platform = platform_of(device);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_DEVICE_NAME:
      return info.text("Fake device " + std::to_string(device.platform) + "." +
                       std::to_string(device.index));
    case CL_DEVICE_VENDOR:
      return info.text("clframe");
    case CL_DRIVER_VERSION:
      return info.text("1.0");
    case CL_DEVICE_PROFILE:
      return info.text("FULL_PROFILE");
    case CL_DEVICE_VERSION:
      return info.text(version_text(platform));
    case CL_DEVICE_OPENCL_C_VERSION:
      return info.text("OpenCL C 1.2 fake");
    case CL_DEVICE_IL_VERSION:
      return info.text("SPIR-V_1.0");
    case CL_DEVICE_BUILT_IN_KERNELS:
      return info.text("built_in");
    case CL_DEVICE_EXTENSIONS:
      return info.text(extension_names(platform));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION:
      return info.list(extension_versions(platform));
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
      return info.value(name_version("OpenCL C", CL_MAKE_VERSION(1, 2, 0)));
    case CL_DEVICE_NUMERIC_VERSION:
      require_versioning(platform);
      return info.u32(numeric_version(platform));
    case CL_DEVICE_SVM_CAPABILITIES:
      require(platform.version >= 200);
      return info.u64(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
    case CL_DEVICE_PLATFORM:
      return info.object(&platform);
    case CL_DEVICE_PARENT_DEVICE:
      return info.object(device.parent.get());
    case CL_DEVICE_PARTITION_TYPE:
      return info.list(device.partition);
    case CL_DEVICE_REFERENCE_COUNT:
      return info.u32(device.permanent ? 1 : device.references);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return info.u32(device.compute_units);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return info.list<size_t>({1024, 1024, 64});
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return info.u32(driver().discrete ? CL_FALSE : CL_TRUE);
    default:
      return fixed_device_fact(query, info);
  }
}

cl_int core::clCreateSubDevices(cl_device_id handle, const cl_device_partition_property* properties,
                                cl_uint capacity, cl_device_id* devices, cl_uint* count) {
  auto& parent = get<Device>(handle);
  const std::vector<cl_uint> units = partition(parent, properties);
  require(devices == nullptr || capacity >= units.size());
  if (count != nullptr) *count = static_cast<cl_uint>(units.size());
  for (size_t i = 0; devices != nullptr && i < units.size(); ++i) {
    const auto device = make<Device>(parent.platform);
    device->index = parent.index;
    device->compute_units = units[i];
    device->parent = share(parent);
    const bool by_counts = properties[0] == CL_DEVICE_PARTITION_BY_COUNTS;
    device->partition.assign(properties, properties + 2 + (by_counts ? units.size() : 0));
    device->partition.push_back(0);
    devices[i] = hand_out<cl_device_id>(*device);
  }
  return CL_SUCCESS;
}

cl_int core::clRetainDevice(cl_device_id device) { return retain(get<Device>(device)); }
cl_int core::clReleaseDevice(cl_device_id device) { return release(get<Device>(device)); }

cl_int core::clGetHostTimer(cl_device_id device, cl_ulong* host_time) {
  get<Device>(device);
  require(host_time != nullptr);
  *host_time = tick();
  return CL_SUCCESS;
}

cl_int core::clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* device_time,
                                     cl_ulong* host_time) {
  core::clGetHostTimer(device, device_time);
  return core::clGetHostTimer(device, host_time);
}

}  // namespace fake
