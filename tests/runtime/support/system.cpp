#include "system.hpp"

#if defined(_WIN32)
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace test {

void* export_of(const char* library, const char* name) {
#if defined(_WIN32)
  return reinterpret_cast<void*>(GetProcAddress(LoadLibraryA(library), name));
#else
  return dlsym(dlopen(library, RTLD_NOW | RTLD_LOCAL), name);
#endif
}

}  // namespace test
