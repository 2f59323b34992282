// What the tests need that differs between operating systems.
#pragma once

#include <cstdlib>

namespace test {

/// Finds an export of a library, which stays open. Null if there is no such export.
void* export_of(const char* library, const char* name);

#if defined(_WIN32)
inline int setenv(const char* name, const char* value, int /*overwrite*/) {
  return _putenv_s(name, value);
}
#endif

}  // namespace test
