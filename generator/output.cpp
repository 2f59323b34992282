#include "output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <ranges>
#include <set>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

namespace fs = std::filesystem;

bool has_text(const fs::path& path, const std::string& text) {
  std::error_code failure;
  if (fs::file_size(path, failure) != text.size()) return false;
  std::string found(text.size(), '\0');
  std::ifstream stream(path, std::ios::binary);
  return stream.read(found.data(), static_cast<std::streamsize>(found.size())) && found == text;
}

/// The outermost folder of the path that holds only generated files, or nothing.
fs::path generated_folder(const fs::path& path) {
  fs::path folder;
  for (const fs::path& part : path.parent_path()) {
    folder /= part;
    if (part == "generated" || part == "_generated") return folder;
  }
  return {};
}

/// Changes files in steps that can be undone. Unless it is committed, its destructor undoes them.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  Transaction(Transaction&&) = delete;
  Transaction& operator=(Transaction&&) = delete;

  ~Transaction() {
    std::error_code ignored;
    for (const auto& [from, to] : std::views::reverse(renames_)) fs::rename(to, from, ignored);
    for (const fs::path& path : std::views::reverse(created_)) fs::remove(path, ignored);
  }

  /// Writes the text to a temporary file next to its destination, so that only a rename is left.
  void stage(const fs::path& path, const std::string& text) {
    if (fs::is_directory(path)) fail(path, std::make_error_code(std::errc::is_a_directory));
    make_folder(path.parent_path());
    const fs::path staged = sibling(path, kStaged);
    created_.push_back(staged);
    errno = 0;
    std::ofstream stream(staged, std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) fail(path, {errno, std::generic_category()});
  }

  void retire(const fs::path& path) {
    rename(path, sibling(path, kRetired));
    retired_.push_back(sibling(path, kRetired));
  }

  void install(const fs::path& path) { rename(sibling(path, kStaged), path); }

  void commit() {
    renames_.clear();
    created_.clear();
    std::error_code ignored;
    for (const fs::path& path : retired_) fs::remove(path, ignored);
  }

 private:
  static constexpr const char* kStaged = ".clframe-new";
  static constexpr const char* kRetired = ".clframe-old";

  static fs::path sibling(fs::path path, const char* suffix) { return path += suffix; }

  [[noreturn]] static void fail(const fs::path& path, std::error_code code) {
    throw fs::filesystem_error("", path, code);
  }

  void make_folder(const fs::path& folder) {
    if (folder.empty() || fs::is_directory(folder)) return;
    if (fs::exists(folder)) fail(folder, std::make_error_code(std::errc::not_a_directory));
    make_folder(folder.parent_path());
    if (fs::create_directory(folder)) created_.push_back(folder);
  }

  void rename(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    renames_.emplace_back(from, to);
  }

  std::vector<fs::path> created_;
  std::vector<fs::path> retired_;
  std::vector<std::pair<fs::path, fs::path>> renames_;
};

}  // namespace

void check_paths(const OutputFiles& files, Diagnostics& diagnostics) {
  std::set<std::string> paths;
  for (const OutputFile& file : files) {
    if (paths.insert(lower_case(file.path)).second) continue;
    diagnostics.error({file.path}, "two types would be written to this file: give one a `name`");
  }
}

std::vector<FileChange> compare_output(const fs::path& root, const OutputFiles& files) {
  std::vector<FileChange> changes;
  std::set<std::string> wanted;
  std::set<fs::path> folders;
  std::error_code ignored;
  for (const OutputFile& file : files) {
    wanted.insert(file.path);
    if (const fs::path folder = generated_folder(file.path); !folder.empty())
      folders.insert(folder);
    if (has_text(root / file.path, file.text)) continue;
    const bool exists = fs::exists(root / file.path, ignored);
    changes.push_back(
        {exists ? FileChange::Kind::Changed : FileChange::Kind::New, file.path, &file});
  }
  for (const fs::path& folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(root / folder, ignored)) {
      const std::string path =
          (folder / entry.path().lexically_relative(root / folder)).generic_string();
      // Python's bytecode cache is inside a generated folder, but is not stale output.
      const bool is_litter = entry.path().parent_path().filename() == "__pycache__";
      if (entry.is_directory(ignored) || is_litter || wanted.contains(path)) continue;
      changes.push_back({FileChange::Kind::Stale, path});
    }
  }
  std::ranges::sort(changes, {}, &FileChange::path);
  return changes;
}

void write_output(const fs::path& root, const std::vector<FileChange>& changes,
                  Diagnostics& diagnostics) {
  try {
    Transaction transaction;
    // Stale files are moved away first. They include the temporary files of an interrupted run,
    // whose names the next steps need.
    for (const FileChange& change : changes) {
      if (change.file == nullptr) transaction.retire(root / change.path);
    }
    for (const FileChange& change : changes) {
      if (change.file != nullptr) transaction.stage(root / change.path, change.file->text);
    }
    for (const FileChange& change : changes) {
      if (change.kind == FileChange::Kind::Changed) transaction.retire(root / change.path);
      if (change.file != nullptr) transaction.install(root / change.path);
    }
    transaction.commit();
  } catch (const fs::filesystem_error& failure) {
    diagnostics.error({failure.path1().string()},
                      fmt::format("can't write here: {}", failure.code().message()));
  }
}

}  // namespace clframe::gen
