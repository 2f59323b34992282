// The packaged library for macOS has its own C++ library inside. That one's `new` and `delete` are
// exported weak symbols, which macOS would merge with those of the whole process, and Zig's linker
// can't hide them. These hidden ones take their place.
#if defined(CLFRAME_HIDDEN_OPERATOR_NEW)

#include <algorithm>
#include <cstdlib>
#include <new>

using std::align_val_t;
using std::nothrow_t;
using std::size_t;

namespace {

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

void* operator new(size_t size, const nothrow_t&) noexcept {
  return std::malloc(std::max<size_t>(size, 1));
}

void* operator new(size_t size, align_val_t alignment, const nothrow_t&) noexcept {
  void* memory = nullptr;
  const size_t least = std::max(static_cast<size_t>(alignment), sizeof memory);
  return posix_memalign(&memory, least, std::max<size_t>(size, 1)) == 0 ? memory : nullptr;
}

void* operator new(size_t size) { return or_throw(operator new(size, std::nothrow)); }
void* operator new(size_t size, align_val_t alignment) {
  return or_throw(operator new(size, alignment, std::nothrow));
}
void* operator new[](size_t size) { return operator new(size); }
void* operator new[](size_t size, align_val_t alignment) { return operator new(size, alignment); }

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, align_val_t) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t) noexcept { std::free(memory); }
void operator delete[](void* memory, align_val_t) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t, align_val_t) noexcept { std::free(memory); }

#endif
