// All that the runtime asks of the operating system, beyond the standard library.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace clframe::os {

static_assert(sizeof(void*) == sizeof(std::uint64_t), "clframe is 64-bit only");

/// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);
/// Sets a variable that is not set, for the drivers in this process to read.
void set_environment_default(const char* name, const char* value);

enum class Switch : std::uint8_t { Auto, On, Off };
/// Reads a variable that is "on", "off" or "auto". Any other value is reported, and means "auto".
Switch environment_switch(const char* name);

/// The names under which this system keeps its ICD loader.
std::vector<std::string> loader_names();
/// Opens a library with local symbols, and never closes it. On failure gives null, and the reason.
void* open_library(const std::string& name, std::string& reason);
void* find_symbol(void* library, const char* name);

/// Zeroed memory that takes no room until it is touched, aligned to `kPageSize`; null on failure.
void* allocate_pages(std::uint64_t size);
void free_pages(void* pages, std::uint64_t size);
inline constexpr std::uint64_t kPageSize = 4096;

/// The cores that this process may run on.
unsigned usable_cores();
/// Tells the processor that this thread is in a spin loop.
inline void relax() {
#if defined(__x86_64__) && defined(__GNUC__)
  __builtin_ia32_pause();
#endif
}
std::uint64_t process_id();
void on_fork_in_child(void (*handler)());
/// Whether this thread started the process. It is never so on Windows, which does not tell.
bool is_main_thread();
/// Windows kills all other threads, whatever locks they hold, before a library's exit handlers run.
bool other_threads_were_killed();

/// Where this user's caches go; empty if there is no such place.
std::string user_cache_folder();
/// Makes the folder if need be, and says whether only this user can write to it.
bool make_private_folder(const std::string& path);

}  // namespace clframe::os
