#include "report/icd_files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "os/os.hpp"

namespace clframe::doctor {
namespace {

using std::filesystem::path;

/// The bytes in quotes, with an escape for each one that could not be seen.
std::string made_visible(std::string_view bytes) {
  std::string shown = "'";
  for (const char each : bytes) {
    std::array<char, 5> escape{each};
    if (each == '\r' || each == '\t') {
      escape = {'\\', each == '\r' ? 'r' : 't'};
    } else if (each < ' ' || each > '~') {
      static_cast<void>(
          std::snprintf(escape.data(), escape.size(), "\\x%02x", static_cast<unsigned char>(each)));
    }
    shown += escape.data();
  }
  return shown + "'";
}

/// What is wrong with the first line of an .icd file; empty if nothing is.
std::string problem_of_line(std::string_view line) {
  if (line.find_first_not_of(kBlanks) == std::string_view::npos)
    return "its first line is empty, and must name the driver's library";
  if (line.find('\0') != std::string_view::npos)
    return "it must be plain text that names the driver's library";
  const auto is_blank = [](char each) { return kBlanks.find(each) != std::string_view::npos; };
  if (is_blank(line.front()) || is_blank(line.back()) || line.starts_with("\xEF\xBB\xBF"))
    return "the name has white space, a Windows line ending or a BOM: " + made_visible(line);
  return {};
}

IcdEntry entry_of_file(const path& file) {
  constexpr std::size_t kLongestLine = 4096;
  std::error_code ignored;
  IcdEntry entry{file.string(), {}, {}, std::filesystem::is_regular_file(file, ignored)};
  if (file.extension() != ".icd") {
    entry.problem = "loaders only read files whose names end in .icd";
  } else if (std::ifstream stream{file, std::ios::binary}) {
    std::string start(kLongestLine, '\0');
    start.resize(stream.read(start.data(), std::ssize(start)).gcount());
    entry.library = start.substr(0, start.find('\n'));
    entry.problem = problem_of_line(entry.library);
  } else {
    entry.problem = "it can't be read: " + std::generic_category().message(errno);
  }
  return entry;
}

std::vector<IcdEntry> entries_of_folder(const path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator files(folder, error);
  if (error) return {{folder.string(), {}, "it can't be listed: " + error.message()}};
  std::vector<IcdEntry> entries;
  for (const std::filesystem::directory_entry& file : files) {
    if (!file.is_directory(error)) entries.push_back(entry_of_file(file.path()));
  }
  if (entries.empty()) return {{folder.string(), {}, "the folder is empty"}};
  std::ranges::sort(entries, {}, &IcdEntry::origin);
  return entries;
}

path default_vendors_folder(const std::string& loader) {
  const std::string chosen = os::environment("OPENCL_VENDOR_PATH");
  if (!chosen.empty()) return chosen;
  // The loader of a conda environment looks inside that environment.
  std::error_code ignored;
  const path prefix = std::filesystem::canonical(loader, ignored).parent_path().parent_path();
  const bool is_conda =
      !prefix.empty() && std::filesystem::is_directory(prefix / "conda-meta", ignored);
  return (is_conda ? prefix : path("/")) / "etc/OpenCL/vendors";
}

/// OCL_ICD_VENDORS is a folder. For ocl-icd it may also be an .icd file or a driver's library.
std::vector<IcdEntry> entries_of_vendors(const std::string& loader) {
  const std::string chosen = os::environment("OCL_ICD_VENDORS");
  std::error_code ignored;
  if (chosen.empty()) return entries_of_folder(default_vendors_folder(loader));
  if (std::filesystem::is_directory(chosen, ignored)) return entries_of_folder(chosen);
  if (!chosen.ends_with(".icd")) return {{"OCL_ICD_VENDORS", chosen}};
  const path beside_others = default_vendors_folder(loader) / chosen;
  const bool is_beside = std::filesystem::exists(beside_others, ignored);
  return {entry_of_file(is_beside ? beside_others : path(chosen))};
}

}  // namespace

std::vector<IcdEntry> find_icd_entries(const std::string& loader) {
  const std::string extra = os::environment("OCL_ICD_FILENAMES");
  std::vector<IcdEntry> entries;
  for (const std::string_view library : split_list(extra, ":"))
    entries.push_back({"OCL_ICD_FILENAMES", std::string(library)});
  for (IcdEntry& entry : entries_of_vendors(loader)) entries.push_back(std::move(entry));
  return entries;
}

}  // namespace clframe::doctor
