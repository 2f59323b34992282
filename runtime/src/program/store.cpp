#include "program/store.hpp"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <vector>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "os/os.hpp"

namespace clframe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMagic = "clframe program\n";
constexpr std::uint64_t kFormatVersion = 2;
constexpr std::string_view kEntrySuffix = ".clprogram";
constexpr std::string_view kDraftSuffix = ".cldraft";
constexpr std::uint32_t kUsualMebibytes = 256;
/// A draft is an entry that is still being written. One older than this is from a killed process.
constexpr std::chrono::hours kLongestDraft{1};

std::uint64_t size_limit() {
  return std::uint64_t{parse_number(os::environment("CLFRAME_CACHE_MIB")).value_or(kUsualMebibytes)}
         << 20U;
}

void put(std::string& bytes, std::uint64_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void put(std::string& bytes, std::string_view part) {
  put(bytes, part.size());
  bytes += part;
}

std::string encode(const std::string& key, const CacheEntry& entry) {
  std::string bytes(kMagic);
  put(bytes, kFormatVersion);
  put(bytes, 1 + (2 * entry.size()));
  put(bytes, key);
  for (const auto& [name, value] : entry) {
    put(bytes, name);
    put(bytes, value);
  }
  put(bytes, fnv1a(bytes));
  return bytes;
}

/// Reads an entry's names and values from a file's bytes, which may be damaged in any way.
CacheEntry decode(std::string_view bytes, const std::string& key) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  const auto take = [&](std::uint64_t size) {
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(taken.size());
    return taken;
  };
  const auto take_part = [&] {
    std::uint64_t size = 0;
    take(kWord).copy(reinterpret_cast<char*>(&size), kWord);
    return std::string(take(size));
  };
  take(kMagic.size() + (3 * kWord) + key.size());
  CacheEntry entry;
  while (bytes.size() > kWord) {
    const std::string name = take_part();
    entry[name] = take_part();
  }
  return entry;
}

}  // namespace

std::optional<ProgramStore> ProgramStore::open() {
  std::string folder = os::environment("CLFRAME_CACHE_DIR");
  if (const std::string base = os::user_cache_folder(); folder.empty() && !base.empty())
    folder = base + "/clframe";
  if (folder.empty() || !os::make_private_folder(folder)) return std::nullopt;
  return ProgramStore(folder);
}

/// An entry holds its whole key, so two keys with one hash only evict each other.
fs::path ProgramStore::path_of(const std::string& key) const {
  return folder_ / text_of(fnv1a(key), kEntrySuffix);
}

CacheEntry ProgramStore::load(const std::string& key) const {
  const fs::path path = path_of(key);
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error || size > size_limit()) return {};
  std::string bytes(size, '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size));
  CacheEntry entry = decode(bytes, key);
  // This checks the version, the key and the checksum at once.
  if (encode(key, entry) != bytes) return {};
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  return entry;
}

void ProgramStore::save(const std::string& key, const CacheEntry& entry) const {
  static std::atomic<std::uint64_t> drafts{0};
  const std::string bytes = encode(key, entry);
  if (bytes.size() > size_limit()) return;
  // The entry is written to a draft and then renamed, so other processes see all of it or nothing.
  const fs::path draft =
      folder_ / text_of(fnv1a(key), "-", os::process_id(), "-", ++drafts, kDraftSuffix);
  std::error_code error;
  std::ofstream file(draft, std::ios::binary);
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, error);
  file << bytes;
  file.close();
  if (file) fs::rename(draft, path_of(key), error);
  fs::remove(draft, error);
  attempt([&] { evict(); });
}

void ProgramStore::extend(const std::string& key, const CacheEntry& values) const {
  CacheEntry entry = load(key);
  if (entry.empty()) return;
  entry.insert(values.begin(), values.end());
  save(key, entry);
}

/// Removes the least recently used entries beyond the size limit, and abandoned drafts. Files of
/// other names are never touched.
void ProgramStore::evict() const {
  struct Entry {
    fs::file_time_type used;
    std::uint64_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    const Entry entry{file.last_write_time(error), file.file_size(error), file.path()};
    if (error) continue;
    if (entry.path.extension() == kEntrySuffix) entries.push_back(entry);
    if (entry.path.extension() == kDraftSuffix &&
        entry.used + kLongestDraft < fs::file_time_type::clock::now()) {
      fs::remove(entry.path, error);
    }
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  const std::uint64_t limit = size_limit();
  std::uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (total > limit) fs::remove(entry.path, error);
  }
}

}  // namespace clframe
