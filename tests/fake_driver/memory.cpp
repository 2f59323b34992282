// Buffers and pipes, and what all memory objects share.
#include "memory.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

#include "commands.hpp"
#include "info.hpp"
#include "system.hpp"

namespace fake {
namespace {

/// Smaller blocks come from the heap, where the sanitizers watch them.
constexpr size_t kLargeBlock = 1 << 20;
constexpr std::align_val_t kAlignment{128};
constexpr cl_mem_flags kAccessFlags = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags kHostFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

}  // namespace

Storage::Storage(size_t size) : size_(size) {
  const cl_ulong limit = driver().behaviour.memory_limit;
  require(size <= limit && driver().allocated <= limit - size, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  data_ = static_cast<std::byte*>(size >= kLargeBlock
                                      ? reserve_pages(size)
                                      : std::memset(::operator new(size, kAlignment), 0, size));
  require(data_ != nullptr, CL_OUT_OF_HOST_MEMORY);
  driver().allocated += size;
}

Storage::~Storage() {
  driver().allocated -= size_;
  if (size_ >= kLargeBlock) {
    free_pages(data_, size_);
  } else {
    ::operator delete(data_, kAlignment);
  }
}

// Releasing what is still mapped is allowed, and ends its mappings.
Mem::~Mem() { driver().mappings -= mapped.size(); }

std::shared_ptr<Mem> make_mem(cl_context context, cl_mem_flags flags, size_t size, void* host) {
  const auto mem = make_in<Mem>(get<Context>(context));
  const bool uses_host = (flags & CL_MEM_USE_HOST_PTR) != 0;
  require(std::popcount(flags & kAccessFlags) <= 1);
  require(!uses_host || (flags & kHostFlags) == CL_MEM_USE_HOST_PTR);
  require(size > 0 && size <= kDeviceMemory, CL_INVALID_BUFFER_SIZE);
  require((host != nullptr) == (uses_host || (flags & CL_MEM_COPY_HOST_PTR) != 0),
          CL_INVALID_HOST_PTR);
  if (!uses_host) mem->storage = std::make_unique<Storage>(size);
  mem->data = uses_host ? static_cast<std::byte*>(host) : mem->storage->data();
  mem->flags = flags;
  mem->size = size;
  return mem;
}

Mem& get_buffer(cl_mem handle) {
  auto& mem = get<Mem>(handle);
  require(mem.type == CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
  return mem;
}

std::byte* bytes_of(const Mem& mem, size_t offset, size_t size) {
  require(offset <= mem.size && size <= mem.size - offset);
  return mem.data + offset;
}

void copy_bytes(void* to, const void* from, size_t size) {
  constexpr size_t kHuge = size_t{256} << 20;
  constexpr size_t kStep = size_t{64} << 10;
  if (size < kHuge) {
    std::memmove(to, from, size);
    return;
  }
  // Pages that would not change are only read, so that they go on taking no memory.
  for (size_t done = 0; done < size; done += kStep) {
    std::byte* target = static_cast<std::byte*>(to) + done;
    const std::byte* source = static_cast<const std::byte*>(from) + done;
    const size_t step = std::min(kStep, size - done);
    if (std::memcmp(target, source, step) != 0) std::memmove(target, source, step);
  }
}

void copy_box(const Place& to, const Place& from, const Size3& size) {
  for (size_t z = 0; z < size[2]; ++z) {
    for (size_t y = 0; y < size[1]; ++y) {
      copy_bytes(to.start + z * to.slice_pitch + y * to.row_pitch,
                 from.start + z * from.slice_pitch + y * from.row_pitch, size[0]);
    }
  }
}

std::function<void()> fill_work(void* start, size_t size, const void* pattern,
                                size_t pattern_size) {
  require(pattern != nullptr && std::has_single_bit(pattern_size) && pattern_size <= 128 &&
          size % pattern_size == 0);
  return [=, copy = std::string(static_cast<const char*>(pattern), pattern_size)] {
    auto* bytes = static_cast<char*>(start);
    for (size_t done = copy.copy(bytes, size); done < size; done *= 2) {
      copy_bytes(bytes + done, bytes, std::min(done, size - done));
    }
  };
}

cl_mem core::clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                            cl_int*) {
  const auto mem = make_mem(context, flags, size, host);
  if ((flags & CL_MEM_COPY_HOST_PTR) != 0) copy_bytes(mem->data, host, size);
  return hand_out<cl_mem>(*mem);
}

cl_mem core::clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                          cl_mem_flags flags, size_t size, void* host, cl_int*) {
  cl_mem buffer = core::clCreateBuffer(context, flags, size, host, nullptr);
  get<Mem>(buffer).properties = copy_properties(properties);
  return buffer;
}

cl_mem core::clCreateSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type,
                               const void* info, cl_int*) {
  Mem& parent = get_buffer(handle);
  require(!parent.parent, CL_INVALID_MEM_OBJECT);
  require(type == CL_BUFFER_CREATE_TYPE_REGION && info != nullptr && (flags & kHostFlags) == 0);
  const auto& region = *static_cast<const cl_buffer_region*>(info);
  require(region.size > 0, CL_INVALID_BUFFER_SIZE);
  const auto mem = make_in<Mem>(*parent.context);
  mem->data = bytes_of(parent, region.origin, region.size);
  require(region.origin % static_cast<size_t>(kAlignment) == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
  mem->flags = flags | (parent.flags & ((flags & kAccessFlags) != 0 ? ~kAccessFlags : ~0ULL));
  mem->size = region.size;
  mem->offset = region.origin;
  mem->parent = share(parent);
  return hand_out<cl_mem>(*mem);
}

cl_mem core::clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_size,
                          cl_uint max_packets, const cl_pipe_properties*, cl_int*) {
  require(packet_size > 0 && max_packets > 0, CL_INVALID_PIPE_SIZE);
  const auto pipe = make_mem(context, flags, size_t{packet_size} * max_packets, nullptr);
  pipe->type = CL_MEM_OBJECT_PIPE;
  pipe->packet_size = packet_size;
  return hand_out<cl_mem>(*pipe);
}

cl_int core::clGetPipeInfo(cl_mem handle, cl_pipe_info query, size_t size, void* value,
                           size_t* size_ret) {
  const auto& pipe = get<Mem>(handle);
  require(pipe.type == CL_MEM_OBJECT_PIPE, CL_INVALID_MEM_OBJECT);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_PIPE_PACKET_SIZE:
      return info.u32(pipe.packet_size);
    case CL_PIPE_MAX_PACKETS:
      return info.u32(static_cast<cl_uint>(pipe.size / pipe.packet_size));
    case CL_PIPE_PROPERTIES:
      return info.list(pipe.properties);
    default:
      unknown_query();
  }
}

cl_int core::clRetainMemObject(cl_mem mem) { return retain(get<Mem>(mem)); }
cl_int core::clReleaseMemObject(cl_mem mem) { return release(get<Mem>(mem)); }

cl_int core::clGetMemObjectInfo(cl_mem handle, cl_mem_info query, size_t size, void* value,
                                size_t* size_ret) {
  const auto& mem = get<Mem>(handle);
  const bool uses_host = (mem.flags & CL_MEM_USE_HOST_PTR) != 0;
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_MEM_TYPE:
      return info.u32(mem.type);
    case CL_MEM_FLAGS:
      return info.u64(mem.flags);
    case CL_MEM_SIZE:
      return info.u64(mem.size);
    case CL_MEM_HOST_PTR:
      return info.u64(uses_host ? to_word(mem.data) : 0);
    case CL_MEM_MAP_COUNT:
      return info.u32(static_cast<cl_uint>(mem.mapped.size()));
    case CL_MEM_REFERENCE_COUNT:
      return info.u32(mem.references);
    case CL_MEM_CONTEXT:
      return info.object(mem.context.get());
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return info.object(mem.parent.get());
    case CL_MEM_OFFSET:
      return info.u64(mem.offset);
    case CL_MEM_USES_SVM_POINTER:
      return info.u32(uses_host && find_svm(mem.data) ? 1 : 0);
    case CL_MEM_PROPERTIES:
      return info.list(mem.properties);
    default:
      unknown_query();
  }
}

cl_int core::clSetMemObjectDestructorCallback(cl_mem mem,
                                              void(CL_CALLBACK* callback)(cl_mem, void*),
                                              void* user_data) {
  require(callback != nullptr);
  get<Mem>(mem).destructor_callbacks.emplace_back([=] { callback(mem, user_data); });
  return CL_SUCCESS;
}

}  // namespace fake
