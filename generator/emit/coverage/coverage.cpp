#include "emit/coverage/coverage.hpp"

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

using Names = std::set<std::string>;

struct Tally {
  std::size_t raw = 0;
  std::size_t flat = 0;
  std::size_t objects = 0;

  void add(bool in_flat, bool in_objects) {
    ++raw;
    flat += in_flat ? 1 : 0;
    objects += in_objects ? 1 : 0;
  }
};

/// Free text as the cell of a table.
std::string cell(std::string_view text) {
  std::string result;
  for (const char c : join(split(text, " \t\r\n"), " ")) {
    if (std::string_view("\\|<*").find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

class CoveragePage {
 public:
  explicit CoveragePage(const Api& api) : api_(&api) {
    for (const Class& owner : api.surface.classes) {
      for (const Method& method : owner.methods) {
        methods_.insert(method.flat_function);
        method_c_names_.insert(method.c_name);
      }
    }
    for (const CFunction& function : api.raw.functions) count(function);
  }

  std::string write() {
    out_.line("<!-- {} -->", kGeneratedNotice);
    out_.line("# Coverage\n");
    out_.line("What each layer binds of these headers, which describe OpenCL {} and {} extensions.",
              to_string(api_->raw.versions.back()), api_->raw.extensions.size());
    out_.line("The counts are the same for Java, Python and Rust.\n");
    write_totals();
    write_extensions();
    out_.line("\n## Functions in the raw layer only\n");
    out_.line(raw_only_.empty() ? "None." : "| function | reason |\n|---|---|");
    for (const std::string& row : raw_only_) out_.line(row);
    return out_.text();
  }

 private:
  void count(const CFunction& function) {
    const auto found = api_->coverage.find(function.name);
    const Coverage coverage =
        found == api_->coverage.end() ? Coverage{Coverage::Status::Unexplained} : found->second;
    const bool by_hand = coverage.status == Coverage::Status::ByHand;
    const bool in_flat = by_hand || coverage.status == Coverage::Status::Generated;
    const bool in_objects =
        by_hand || std::ranges::any_of(coverage.flat_functions,
                                       [&](const auto& name) { return methods_.contains(name); });
    const std::string& extension = function.origin.extension;
    (extension.empty() ? core_ : extended_).add(in_flat, in_objects);
    if (!extension.empty()) by_extension_[extension].add(in_flat, in_objects);
    if (in_flat) return;
    raw_only_.push_back(fmt::format(
        "| `{}` | {} |", function.name,
        coverage.reason.empty() ? "No rule explains one of its pointers." : cell(coverage.reason)));
  }

  void row(std::string_view title, const Tally& tally) {
    out_.line("| {} | {} | {} | {} |", title, tally.raw, tally.flat, tally.objects);
  }

  void write_totals() {
    const CApi& raw = api_->raw;
    const Surface& surface = api_->surface;
    out_.line("| functions | raw | flat | objects |\n|---|--:|--:|--:|");
    row("core", core_);
    row("of extensions", extended_);

    const auto typed_queries = std::ranges::count_if(
        raw.constants, [&](const CConstant& item) { return method_c_names_.contains(item.name); });
    out_.line("\n| layer | what it holds |\n|---|---|");
    out_.line("| raw | {} functions, {} constants, {} structs, {} vector types, {} handle types |",
              raw.functions.size(), raw.constants.size(), raw.records.size(), raw.vectors.size(),
              raw.handles.size());
    out_.line("| flat | {} functions, {} structs |", api_->flat.functions.size(),
              api_->flat.records.size());
    out_.line(
        "| objects | {} classes, {} methods and properties ({} of them typed queries), "
        "{} enumerations and flag sets, {} records, {} property lists |",
        surface.classes.size(), methods_.size(), typed_queries, surface.enumerations.size(),
        surface.records.size(), surface.property_lists.size());
  }

  void write_extensions() {
    out_.line("\n## Extensions that have functions\n");
    out_.line("| extension | raw | flat | objects |\n|---|--:|--:|--:|");
    for (const Extension& extension : api_->raw.extensions) {
      const auto tally = by_extension_.find(extension.name);
      if (tally == by_extension_.end()) continue;
      row(fmt::format("`{}`{}{}", extension.name,
                      extension.version ? ' ' + to_string(*extension.version) : "",
                      extension.beta ? " (beta)" : ""),
          tally->second);
    }
  }

  const Api* api_;
  Writer out_{0};
  Names methods_;
  Names method_c_names_;
  Tally core_;
  Tally extended_;
  std::map<std::string, Tally> by_extension_;
  std::vector<std::string> raw_only_;
};

}  // namespace

OutputFiles emit_coverage(const Api& api) {
  return {{"docs/coverage.md", CoveragePage(api).write()}};
}

}  // namespace clframe::gen
