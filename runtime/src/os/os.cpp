#include "os/os.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif
#if defined(__linux__)
#include <sys/syscall.h>
#endif

namespace clframe::os {

std::string environment(const char* name) {
#if defined(_WIN32)
  // `getenv` reads this C library's own copy, which misses what a program sets through another one.
  std::string value(GetEnvironmentVariableA(name, nullptr, 0), '\0');
  const DWORD size = GetEnvironmentVariableA(name, value.data(), static_cast<DWORD>(value.size()));
  return size < value.size() ? value.substr(0, size) : "";
#else
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): there is no other way.
  return value != nullptr ? value : "";
#endif
}

void set_environment_default(const char* name, const char* value) {
  if (!environment(name).empty()) return;
#if defined(_WIN32)
  _putenv_s(name, value);
#else
  setenv(name, value, 1);  // NOLINT(concurrency-mt-unsafe): drivers do so too, as they start.
#endif
}

Switch environment_switch(const char* name) {
  const std::string value = environment(name);
  if (value == "on") return Switch::On;
  if (value == "off") return Switch::Off;
  if (!value.empty() && value != "auto") {
    static_cast<void>(std::fprintf(stderr, "clframe: %s is '%s', but takes on, off or auto\n", name,
                                   value.c_str()));
  }
  return Switch::Auto;
}

unsigned usable_cores() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    const unsigned cores = CPU_COUNT(&allowed);
    // A container may see all the cores, but get the time of only a few. No quota reads as "max".
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    if (period == 0) return cores;
    return static_cast<unsigned>(std::clamp<std::uint64_t>(quota / period, 1, cores));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

#if defined(_WIN32)

std::vector<std::string> loader_names() { return {"OpenCL.dll"}; }

void* open_library(const std::string& name, std::string& reason) {
  HMODULE library = LoadLibraryA(name.c_str());
  if (library == nullptr) reason = std::system_category().message(static_cast<int>(GetLastError()));
  return library;
}

void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void* allocate_pages(std::uint64_t size) {
  return VirtualAlloc(nullptr, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void free_pages(void* pages, std::uint64_t /*size*/) { VirtualFree(pages, 0, MEM_RELEASE); }
std::uint64_t process_id() { return GetCurrentProcessId(); }
void on_fork_in_child(void (* /*handler*/)()) {}
bool is_main_thread() { return false; }

bool other_threads_were_killed() {
  const auto is_ending = reinterpret_cast<BOOLEAN(NTAPI*)()>(
      find_symbol(GetModuleHandleA("ntdll.dll"), "RtlDllShutdownInProgress"));
  return is_ending != nullptr && is_ending() != 0;
}

std::string user_cache_folder() { return environment("LOCALAPPDATA"); }

bool make_private_folder(const std::string& path) {
  // The folder is private because it inherits the access list of the user's profile.
  std::error_code error;
  std::filesystem::create_directories(path, error);
  return std::filesystem::is_directory(path, error);
}

#else

std::vector<std::string> loader_names() {
#if defined(__APPLE__)
  return {"libOpenCL.1.dylib", "/System/Library/Frameworks/OpenCL.framework/OpenCL"};
#else
  return {"libOpenCL.so.1", "libOpenCL.so"};
#endif
}

void* open_library(const std::string& name, std::string& reason) {
  // With global symbols, a driver's own functions can bind back to the loader's and never return.
  void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) reason = dlerror();  // NOLINT(concurrency-mt-unsafe): it is per thread.
  return library;
}

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

void* allocate_pages(std::uint64_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void free_pages(void* pages, std::uint64_t size) { munmap(pages, size); }
std::uint64_t process_id() { return static_cast<std::uint64_t>(getpid()); }
void on_fork_in_child(void (*handler)()) { pthread_atfork(nullptr, nullptr, handler); }
bool other_threads_were_killed() { return false; }

bool is_main_thread() {
#if defined(__APPLE__)
  return pthread_main_np() != 0;
#else
  return syscall(SYS_gettid) == getpid();
#endif
}

std::string user_cache_folder() {
  const std::string home = environment("HOME");
#if defined(__APPLE__)
  return home.empty() ? home : home + "/Library/Caches";
#else
  std::string chosen = environment("XDG_CACHE_HOME");
  if (!chosen.empty() || home.empty()) return chosen;
  return home + "/.cache";
#endif
}

bool make_private_folder(const std::string& path) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  mkdir(path.c_str(), S_IRWXU);
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

#endif

}  // namespace clframe::os
