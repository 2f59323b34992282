#include "surface/descriptions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "config/overlay.hpp"
#include "config/yaml.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

/// Joins the built-in files into one `descriptions` section.
config::Node read_built_in() {
  Diagnostics diagnostics;
  config::Node all;
  for (const SourceFile& file : description_files())
    config::lay_over(all, config::parse_yaml(file.text, file.shown_name, diagnostics));
  if (diagnostics.failed()) {
    const Diagnostics::Entry& first = diagnostics.entries().front();
    throw std::logic_error(
        fmt::format("{}:{}: {}", first.location.file, first.location.line, first.message));
  }
  return all["descriptions"];
}

const config::Node& built_in() {
  static const config::Node section = read_built_in();
  return section;
}

/// Returns the entries of a map whose pattern matches one of the names. Those for an earlier name
/// come first, and among those the one that was written last, so that an overlay wins.
std::vector<const config::Node*> matching(const config::Node& map,
                                          const std::vector<std::string>& names) {
  std::vector<const config::Node*> found;
  for (const std::string& name : names) {
    for (const config::Entry& entry : std::views::reverse(map.entries)) {
      if (matches(entry.key, name)) found.push_back(&entry.value);
    }
  }
  return found;
}

/// Returns the name of an enumeration, a record, a property list or a class, or of a list's
/// elements. It tells apart recurring parameters of one name, such as the various `flags`.
std::string type_name(const Type& type) {
  if (const auto* list = std::get_if<type::List>(&type.kind)) return type_name(*list->element);
  if (const auto* object = std::get_if<type::Object>(&type.kind)) return object->class_name;
  if (const auto* each = std::get_if<type::Enumeration>(&type.kind)) return each->name;
  if (const auto* each = std::get_if<type::Record>(&type.kind)) return each->name;
  const auto* properties = std::get_if<type::Properties>(&type.kind);
  return properties != nullptr ? properties->name : "";
}

}  // namespace

Descriptions::Descriptions(const Index& index, const config::Node& config,
                           const config::Reader& reader)
    : index_(&index),
      reader_(&reader),
      sources_{{&config["descriptions"], false}, {&built_in(), true}} {
  for (const Source& source : sources_) {
    reader.allow(*source.root, {"methods", "parameters", "queries", "fields", "keys"});
    for (const config::Entry& entry : reader.map((*source.root)["methods"]))
      reader.allow(entry.value, {"summary", "parameters"});
  }
}

Descriptions::Names Descriptions::with_equivalents(const std::string& name) const {
  const std::string suffix = index_->suffix(name);
  if (name.empty() || (!suffix.empty() && suffix != "khr" && suffix != "ext")) return {name};
  const std::string core = index_->stem(name);
  const char* const separator = name.find('_') == std::string::npos ? "" : "_";
  return {name, core, core + separator + "KHR", core + separator + "EXT"};
}

std::string Descriptions::take(const config::Node& text) {
  used_.insert(&text);
  return join(split(reader_->text(text), " \t\r\n"), " ");
}

std::string Descriptions::find(std::string_view section, const Names& names) {
  for (const Source& source : sources_) {
    const auto found = matching((*source.root)[section], names);
    if (!found.empty()) return take(*found.front());
  }
  return "";
}

void Descriptions::apply(const config::Node& entry, bool overrides, Method& method) {
  const auto set = [&](std::string& summary, const config::Node& text) {
    if (!text) return;
    std::string found = take(text);
    if (overrides || summary.empty()) summary = std::move(found);
  };
  set(method.summary, entry["summary"]);
  for (Parameter& parameter : method.parameters)
    set(parameter.summary, entry["parameters"][parameter.name]);
}

void Descriptions::describe(const std::string& class_name, Method& method) {
  std::string_view plain_name = method.name;
  if (plain_name.ends_with("_async")) plain_name = plain_name.substr(0, plain_name.rfind('_'));
  Names names = with_equivalents(method.c_name);
  names.insert(names.begin(), fmt::format("{}.{}", class_name, plain_name));
  for (const Source& source : sources_) {
    std::vector<const config::Node*> entries = matching((*source.root)["methods"], names);
    // An entry that overrides must be applied last to win, and one that only fills gaps first.
    if (!source.is_built_in) std::ranges::reverse(entries);
    for (const config::Node* entry : entries) apply(*entry, !source.is_built_in, method);
  }
  for (Parameter& parameter : method.parameters) {
    if (!parameter.summary.empty()) continue;
    parameter.summary =
        find("parameters", {parameter.name + ' ' + type_name(parameter.type), parameter.name});
  }
}

std::string Descriptions::of_query(const std::string& constant) {
  return find("queries", with_equivalents(constant));
}

void Descriptions::describe_fields_and_keys(Surface& surface) {
  for (Record& record : surface.records) {
    for (RecordField& field : record.fields) {
      std::string found = find("fields", {record.name + '.' + field.name});
      if (!found.empty()) field.summary = std::move(found);
    }
  }
  for (PropertyList& list : surface.property_lists) {
    for (PropertyKey& key : list.keys) key.summary = find("keys", with_equivalents(key.c_name));
  }
}

void Descriptions::report_unused() const {
  const auto check = [&](const config::Entry& entry, const config::Node& text) {
    if (!text || used_.contains(&text)) return;
    reader_->diagnostics().unused(
        entry.location, fmt::format("the description of '{:.80}' matches nothing", entry.key));
  };
  for (const config::Entry& section : sources_.front().root->entries) {
    for (const config::Entry& entry : reader_->map(section.value)) {
      if (section.key != "methods") {
        check(entry, entry.value);
        continue;
      }
      check(entry, entry.value["summary"]);
      for (const config::Entry& parameter : reader_->map(entry.value["parameters"]))
        check(parameter, parameter.value);
    }
  }
}

}  // namespace clframe::gen
