#include "program/source_file.hpp"

#include <array>
#include <fstream>

#include "base/failure.hpp"

namespace clframe {

namespace fs = std::filesystem;

fs::path path_named(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

std::string name_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

std::string identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  return name_of(error ? path : canonical);
}

std::string with_plain_lines(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::string plain;
  char last = 0;
  for (const char each : text) {
    if (each != '\n' || last != '\r') plain += each == '\r' ? '\n' : each;
    last = each;
  }
  if (!plain.ends_with('\n')) plain += '\n';
  return plain;
}

std::string read_source_file(const fs::path& path) {
  const auto refuse = [&](std::string_view why) {
    fail(CLF_INVALID_ARGUMENT, "can't read the source file '", name_of(path), "': ", why);
  };
  std::error_code error;
  if (fs::is_directory(path, error)) refuse("it is a directory");
  if (error) refuse(error.message());
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse("it can't be opened. Check its permissions");

  std::string bytes;
  std::array<char, 4096> block{};
  while (file && bytes.size() <= kMostSourceBytes) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) refuse("reading it failed");
  if (bytes.size() > kMostSourceBytes) refuse("it is too large");
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    refuse("it is UTF-16 or UTF-32. Save it as UTF-8");
  if (bytes.find('\0') != std::string::npos)
    refuse("it has NUL bytes, so it is a binary or UTF-16. Save it as UTF-8");
  return with_plain_lines(bytes);
}

}  // namespace clframe
