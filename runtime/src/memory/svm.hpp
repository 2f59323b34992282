// Shared virtual memory: the core's, and that of each extension which works like it.
#pragma once

#include "call/call.hpp"
#include "memory/mem_object.hpp"

namespace clframe {

/// The functions for one allocating function's memory.
struct Allocator {
  std::string_view extension;  ///< Empty for the core's.
  void (*free)(Platform& platform, cl_context context, void* pointer);
  Fn set_argument;
  Fn map;
  Fn unmap;
  bool is_host_visible;  ///< Without mapping.
};

template <Fn F>
void free_with(Platform& platform, cl_context context, void* pointer) {
  platform.function<F>()(context, pointer);
}

struct SvmState : MemoryState {
  const Allocator* allocator = nullptr;
  char* data = nullptr;
};

/// Refuses memory that is not of the extension, since its functions would not know the pointer.
Memory svm_memory(Call& call, clf_id id, std::string_view extension, const char* name);
clf_id adopt_svm(Call& call, const Allocator& allocator, void* pointer, std::uint64_t size);

}  // namespace clframe
