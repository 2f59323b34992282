// Source files, and their paths. A path's text is the system's own bytes, and UTF-8 on Windows.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clframe {

/// The most bytes that a source may have, with all its includes.
inline constexpr std::size_t kMostSourceBytes = std::size_t{256} << 20U;

std::filesystem::path path_named(std::string_view text);
/// The path's text, with slashes on every system.
std::string name_of(const std::filesystem::path& path);
bool is_file(const std::filesystem::path& path);
/// The same text for all the paths of one file.
std::string identity_of(const std::filesystem::path& path);

/// The text without a byte order mark, and with every line ending in LF, the last one too.
std::string with_plain_lines(std::string_view text);
/// A file's text, with plain lines. Throws if the file can't be read, or is not text.
std::string read_source_file(const std::filesystem::path& path);

}  // namespace clframe
