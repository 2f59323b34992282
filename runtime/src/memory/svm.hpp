// Shared virtual memory, from core OpenCL and from each extension that works like it.
#pragma once

#include "memory/lending.hpp"
#include "memory/mem_object.hpp"

namespace clframe {

/// The OpenCL functions that handle the memory from one allocating function.
struct Allocator {
  std::string_view extension;  ///< Empty for the core's.
  void (*free)(Platform& platform, cl_context context, void* pointer);
  Fn set_argument;
  Fn map;
  Fn unmap;
  bool is_host_visible;  ///< Whether the host may touch the memory without mapping it.
};

template <Fn F>
void free_with(Platform& platform, cl_context context, void* pointer) {
  platform.function<F>()(context, pointer);
}

struct SvmState : MemoryState {
  const Allocator* allocator = nullptr;
  char* data = nullptr;
};

/// The bytes of an SvmMemory object, for a function of the given extension or of core OpenCL.
/// Throws if the memory is from another's allocator, since the function would not know the pointer.
Memory svm_memory(Object& svm, std::string_view extension, const char* name);
/// Makes an object of what an allocating function gave. It is freed after the work that uses it.
Ref wrap_svm(Object& maker, const Allocator& allocator, Fn function, void* pointer,
             std::uint64_t size);
Ref slice_svm(Object& whole, std::uint64_t offset, clf_extent size);

}  // namespace clframe
