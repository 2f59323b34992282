#include "os/inspection.hpp"

#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <dlfcn.h>
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <crt_externs.h>
#include <mach-o/dyld.h>
#endif

namespace clframe::os {
namespace {

using PathBuffer = std::array<char, 4096>;

#if defined(_WIN32)
std::string path_of_module(HMODULE module) {
  std::array<wchar_t, sizeof(PathBuffer)> wide{};
  PathBuffer path{};
  GetModuleFileNameW(module, wide.data(), sizeof(PathBuffer) - 1);
  WideCharToMultiByte(CP_UTF8, 0, wide.data(), -1, path.data(), sizeof path - 1, nullptr, nullptr);
  return path.data();
}
#endif

}  // namespace

std::vector<std::string> all_variables() {
  std::vector<std::string> variables;
#if defined(_WIN32)
  // `_environ` is this C library's own copy, which misses what a program sets through another one.
  const std::unique_ptr<char, decltype(&FreeEnvironmentStringsA)> block(GetEnvironmentStringsA(),
                                                                        FreeEnvironmentStringsA);
  for (const char* entry = block.get(); entry != nullptr && *entry != '\0';
       entry += variables.back().size() + 1)
    variables.emplace_back(entry);
#else
#if defined(__APPLE__)
  char** entry = *_NSGetEnviron();
#else
  char** entry = environ;
#endif
  for (; entry != nullptr && *entry != nullptr; ++entry) variables.emplace_back(*entry);
#endif
  return variables;
}

std::string own_program() {
#if defined(_WIN32)
  return path_of_module(nullptr);
#elif defined(__APPLE__)
  PathBuffer path{};
  std::uint32_t size = sizeof path;
  return _NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
#else
  PathBuffer path{};
  return readlink("/proc/self/exe", path.data(), path.size() - 1) > 0 ? path.data() : "";
#endif
}

std::string file_holding(const void* address) {
#if defined(_WIN32)
  HMODULE module = nullptr;
  const DWORD flags =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  const bool is_found = GetModuleHandleExW(flags, static_cast<LPCWSTR>(address), &module) != 0;
  return is_found ? path_of_module(module) : "";
#else
  Dl_info found{};
  return dladdr(address, &found) != 0 && found.dli_fname != nullptr ? found.dli_fname : "";
#endif
}

}  // namespace clframe::os
