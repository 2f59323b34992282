#include "support/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace clframe::gen {

std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t limit_mebibytes,
                                     Diagnostics& diagnostics) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
  constexpr std::size_t kChunk = 16384;
  errno = 0;
  std::ifstream stream(path, std::ios::binary);
  std::string text;
  std::array<char, kChunk> chunk{};
  while (stream) {
    stream.read(chunk.data(), chunk.size());
    text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    if (text.size() > limit_mebibytes * kMebibyte) {
      diagnostics.error({path.string()},
                        fmt::format("the file is over the limit of {} MiB", limit_mebibytes));
      return std::nullopt;
    }
  }
  if (stream.bad() || !stream.eof()) {
    diagnostics.error({path.string()},
                      "can't read the file: " + std::generic_category().message(errno));
    return std::nullopt;
  }
  return text;
}

Location locate(const std::string& file, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return {file, static_cast<unsigned>(std::ranges::count(before, '\n') + 1),
          static_cast<unsigned>(before.size() - line_start + 1)};
}

}  // namespace clframe::gen
