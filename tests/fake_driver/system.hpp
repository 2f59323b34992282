// What differs between operating systems.
#pragma once

#include <cstddef>
#include <string>

namespace fake {

/// Loads a shared library. Gives null if that fails.
void* open_library(const std::string& path);
void* find_symbol(void* library, const std::string& name);

/// Zeroed pages that take no memory until they are written. Null if there is no room.
void* reserve_pages(std::size_t size);
void free_pages(void* pages, std::size_t size);

}  // namespace fake
