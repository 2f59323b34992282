// What the tests need that differs between operating systems.
#pragma once

#include <cstdlib>

namespace test {

/// Opens the library for good. Null if it has no such export.
void* export_of(const char* library, const char* name);

#if defined(_WIN32)
inline int setenv(const char* name, const char* value, int /*overwrite*/) {
  return _putenv_s(name, value);
}
#endif

}  // namespace test
