#include "program/store.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <fstream>

#include "core/failure.hpp"
#include "driver/strings.hpp"
#include "os/os.hpp"

namespace clframe {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMagic = "clframe program\n";
constexpr std::uint64_t kFormatVersion = 1;
constexpr std::string_view kEntrySuffix = ".clprogram";
constexpr std::string_view kDraftSuffix = ".cldraft";
constexpr std::uint32_t kUsualMebibytes = 256;
/// A draft that is older was left by a process that was killed.
constexpr std::chrono::hours kLongestDraft{1};

std::uint64_t size_limit() {
  return std::uint64_t{parse_number(os::environment("CLFRAME_CACHE_MIB")).value_or(kUsualMebibytes)}
         << 20U;
}

/// FNV-1a. An entry holds its whole key, so two keys with one hash only evict each other.
std::uint64_t hash_of(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

void put(std::string& bytes, std::uint64_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::string entry_of(const std::string& key, const std::vector<std::string>& binaries) {
  std::string bytes(kMagic);
  put(bytes, kFormatVersion);
  put(bytes, 1 + binaries.size());
  put(bytes, key.size());
  bytes += key;
  for (const std::string& each : binaries) {
    put(bytes, each.size());
    bytes += each;
  }
  put(bytes, hash_of(bytes));
  return bytes;
}

/// Takes what it can as binaries, without trusting any of it.
std::vector<std::string> binaries_in(std::string_view bytes, const std::string& key) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  std::vector<std::string> binaries;
  bytes.remove_prefix(std::min(bytes.size(), kMagic.size() + (3 * kWord) + key.size()));
  while (bytes.size() > kWord) {
    std::uint64_t size = 0;
    std::memcpy(&size, bytes.data(), kWord);
    if (size == 0) break;
    binaries.emplace_back(bytes.substr(kWord, size));
    bytes.remove_prefix(kWord + binaries.back().size());
  }
  return binaries;
}

}  // namespace

std::optional<ProgramStore> ProgramStore::open() {
  std::string folder = os::environment("CLFRAME_CACHE_DIR");
  if (const std::string base = os::user_cache_folder(); folder.empty() && !base.empty())
    folder = base + "/clframe";
  if (folder.empty() || !os::make_private_folder(folder)) return std::nullopt;
  return ProgramStore(folder);
}

fs::path ProgramStore::path_of(const std::string& key) const {
  return folder_ / text_of(hash_of(key), kEntrySuffix);
}

std::vector<std::string> ProgramStore::load(const std::string& key) const {
  const fs::path path = path_of(key);
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error || size > size_limit()) return {};
  std::string bytes(size, '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size));
  std::vector<std::string> binaries = binaries_in(bytes, key);
  // This checks the version, the key and the checksum at once.
  if (entry_of(key, binaries) != bytes) return {};
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  return binaries;
}

void ProgramStore::save(const std::string& key, const std::vector<std::string>& binaries) const {
  static std::atomic<std::uint64_t> drafts{0};
  const std::string bytes = entry_of(key, binaries);
  if (bytes.size() > size_limit()) return;
  // Renaming shows other processes all of it or nothing.
  const fs::path draft =
      folder_ / text_of(hash_of(key), "-", os::process_id(), "-", ++drafts, kDraftSuffix);
  std::error_code error;
  std::ofstream file(draft, std::ios::binary);
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write, error);
  file << bytes;
  file.close();
  if (file) fs::rename(draft, path_of(key), error);
  fs::remove(draft, error);
  attempt([&] { evict(); });
}

/// The entries that were used longest ago go first. Files of other names are never touched.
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
