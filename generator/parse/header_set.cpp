#include "parse/header_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/files.hpp"
#include "support/number.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostMebibytes = 64;
constexpr std::string_view kTargetMacro = "CL_TARGET_OPENCL_VERSION";
constexpr std::string_view kVersionHeader = "CL/cl_version.h";
// A target is written as 120 for 1.2.
constexpr std::uint32_t kMajorUnit = 100;
constexpr std::uint32_t kMinorUnit = 10;

/// Finds the versions that cl_version.h compares the target macro with. Asking for any other
/// version would silently give the headers' default, which need not be their newest.
std::vector<Version> allowed_targets(std::string_view text) {
  std::set<Version> versions;
  for (std::size_t at = 0; (at = text.find(kTargetMacro, at)) != std::string_view::npos;) {
    at += kTargetMacro.size();
    const std::size_t digits = std::min(text.find_first_not_of(" \t!=<>", at), text.size());
    const std::size_t end = text.find_first_not_of("0123456789", digits);
    const auto number = parse_number<std::uint32_t>(text.substr(digits, end - digits)).value_or(0);
    if (number >= kMajorUnit) {
      versions.insert({number / kMajorUnit, number % kMajorUnit / kMinorUnit, number % kMinorUnit});
    }
  }
  return {versions.begin(), versions.end()};
}

class HeaderFinder {
 public:
  explicit HeaderFinder(Diagnostics& diagnostics) : reader_(diagnostics) {}

  std::optional<HeaderSet> find(const fs::path& folder, const config::Node& section) {
    reader_.allow(section,
                  {"core", "extensions", "optional", "vendor", "defines", "system_folders"});
    if (!read_folder(folder)) return std::nullopt;
    for (const Include& header : listed(section["core"])) add_khronos(header);
    set_.core_includes = set_.sources.includes.size();
    if (set_.core_includes == 0 && complete_) {
      fail(section.location,
           "headers.core names no header. A file with a `format` key is a whole configuration: "
           "leave that key out of one that is to be laid over clframe's own");
    }
    for (const Include& header : listed(section["extensions"])) add_khronos(header);
    for (const Include& header : listed(section["optional"])) {
      if (find_file(header.name) != nullptr) set_.sources.includes.push_back(header);
    }
    for (const Include& header : listed(section["vendor"])) add_vendor(header);
    for (const Include& define : listed(section["defines"])) add_define(define);
    for (const Include& system : listed(section["system_folders"])) add_system_folder(system);
    read_versions();
    return complete_ ? std::optional(std::move(set_)) : std::nullopt;
  }

 private:
  void fail(const Location& location, std::string message) {
    reader_.diagnostics().error(location, std::move(message));
    complete_ = false;
  }

  /// Each text of a list, with the place where it was written.
  std::vector<Include> listed(const config::Node& node) {
    std::vector<Include> result;
    for (const config::Node& item : reader_.scalars(node)) {
      if (item.scalar.empty() || item.scalar.find_first_of("\r\n") != std::string::npos) {
        fail(item.location, "expected one line of text");
      } else {
        result.push_back({item.scalar, item.location});
      }
    }
    return result;
  }

  /// Copies the headers of CL/ into memory. Clang sees only that copy, so the output depends
  /// neither on the folder's real name nor on the files around it.
  bool read_folder(const fs::path& given) {
    std::error_code failure;
    folder_ = fs::is_directory(given / "CL", failure) ? given / "CL" : given;
    set_.sources.files = standard_headers();
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, failure)) {
      if (entry.path().extension() != ".h") continue;
      if (auto text = read_file(entry.path(), kMostMebibytes, reader_.diagnostics())) {
        set_.sources.files.push_back(
            {"CL/" + entry.path().filename().string(), entry.path().string(), std::move(*text)});
      }
    }
    if (failure) {
      fail({given.string()}, "can't read the headers' folder: " + failure.message());
    } else if (find_file("CL/cl.h") == nullptr) {
      fail({given.string()}, "this folder holds neither CL/cl.h nor cl.h");
    }
    return complete_;
  }

  [[nodiscard]] const SourceFile* find_file(std::string_view name) const {
    const auto found = std::ranges::find(set_.sources.files, name, &SourceFile::name);
    return found == set_.sources.files.end() ? nullptr : &*found;
  }

  void add_khronos(const Include& header) {
    if (find_file(header.name) != nullptr) {
      set_.sources.includes.push_back(header);
      return;
    }
    std::vector<std::string> names;
    names.reserve(set_.sources.files.size());
    for (const SourceFile& file : set_.sources.files) names.push_back(file.name);
    std::ranges::sort(names);
    fail(header.location, fmt::format("the header '{}' is not in {}{}", header.name,
                                      folder_.string(), did_you_mean(header.name, names)));
  }

  static fs::path beside_rule(const Include& rule) {
    return fs::absolute(fs::path(rule.location.file).parent_path() / rule.name).lexically_normal();
  }

  void add_vendor(const Include& header) {
    const fs::path path = beside_rule(header);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) {
      fail(header.location,
           fmt::format("the header '{}' is not at {}", header.name, path.string()));
      return;
    }
    set_.sources.includes.push_back({path.string(), header.location});
    set_.sources.arguments.push_back("-I" + beside_rule({".", header.location}).string());
  }

  void add_define(const Include& define) {
    if (!is_identifier(define.name.substr(0, define.name.find('=')))) {
      fail(define.location, fmt::format("expected NAME or NAME=VALUE, found '{}'", define.name));
    }
    set_.sources.arguments.push_back("-D" + define.name);
  }

  void add_system_folder(const Include& folder) {
    const fs::path path = beside_rule(folder);
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
      fail(folder.location, fmt::format("there is no folder {}", path.string()));
    }
    set_.sources.arguments.push_back("-isystem" + path.string());
  }

  void read_versions() {
    const SourceFile* const file = find_file(kVersionHeader);
    if (file == nullptr) {
      fail({folder_.string()}, fmt::format("the header '{}' is missing", kVersionHeader));
      return;
    }
    set_.version_file = file->shown_name;
    set_.versions = allowed_targets(file->text);
    if (set_.versions.empty()) {
      fail({file->shown_name, 1, 1}, fmt::format("this names no value of {}", kTargetMacro));
    }
    for (const Version& version : set_.versions) {
      set_.sources.arguments.push_back(
          fmt::format("-DCL_USE_DEPRECATED_OPENCL_{}_{}_APIS=", version.major, version.minor));
    }
  }

  config::Reader reader_;
  fs::path folder_;
  HeaderSet set_;
  bool complete_ = true;
};

}  // namespace

std::optional<HeaderSet> find_headers(const fs::path& folder, const config::Node& section,
                                      Diagnostics& diagnostics) {
  return HeaderFinder(diagnostics).find(folder, section);
}

std::string target_argument(const Version& version) {
  return fmt::format("-D{}={}", kTargetMacro,
                     (version.major * kMajorUnit) + (version.minor * kMinorUnit) + version.patch);
}

}  // namespace clframe::gen::parse
