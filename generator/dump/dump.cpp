#include "dump/dump.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

/// Quotes text and escapes its line breaks, so that every value takes one line.
std::string in_quotes(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Writes a line for each value, with its whole path, so that the lines can be searched.
void dump_config(Writer& out, const config::Node& node, const std::string& path) {
  for (const config::Entry& entry : node.entries)
    dump_config(out, entry.value, path.empty() ? entry.key : path + '.' + entry.key);
  for (std::size_t i = 0; i < node.items.size(); ++i)
    dump_config(out, node.items[i], fmt::format("{}[{}]", path, i));
  if (!node.entries.empty() || !node.items.empty()) return;
  const bool is_scalar = node.kind == config::Node::Kind::Scalar;
  out.line("{} = {}{}", path, is_scalar ? in_quotes(node.scalar) : "empty",
           dump_place(node.location));
}

/// Names the extension that a declaration belongs to, or the core version if that is not 1.0.
std::string origin_of(const Origin& origin) {
  std::string text;
  if (origin.since != Origin{}.since) text = ", since " + to_string(origin.since);
  if (!origin.extension.empty()) text = ", from " + origin.extension;
  return text + dump_place(origin.location);
}

void dump_types(Writer& out, const CApi& api) {
  for (const CHandle& each : api.handles)
    out.line("handle {}{}", each.name, origin_of(each.origin));
  for (const CTypedef& each : api.typedefs) {
    out.line("typedef {} = {}{}{}", each.name, c_spelling(each.target),
             each.is_bitfield ? ", bitfield" : "", origin_of(each.origin));
  }
  for (const CVector& each : api.vectors) {
    out.line("vector {} = {} x {}, size {}, alignment {}", each.name, each.lanes,
             c_spelling(each.element), each.size, each.alignment);
  }
  for (const CRecord& each : api.records) {
    out.open("{} {}, size {}, alignment {}{}", each.is_union ? "union" : "struct", each.name,
             each.size, each.alignment, origin_of(each.origin));
    for (const CField& field : each.fields)
      out.line("{} {} at {}", c_spelling(field.type), field.name, field.offset);
    out.close();
  }
}

void dump_c_api(Writer& out, const CApi& api) {
  for (const Version& each : api.versions) out.line("version {}", to_string(each));
  for (const Extension& each : api.extensions) {
    out.line("extension {}{}{}", each.name, each.version ? ' ' + to_string(*each.version) : "",
             each.beta ? ", beta" : "");
  }
  dump_types(out, api);
  for (const CConstant& each : api.constants) {
    const std::string value =
        std::visit(Overloaded{[](const std::string& text) { return in_quotes(text); },
                              [](std::uint64_t bits) { return fmt::format("{:#x}", bits); },
                              [](auto number) { return fmt::format("{}", number); }},
                   each.value);
    out.line("constant {} {} = {}{}{}", c_spelling(each.type), each.name, value,
             each.group.empty() ? "" : ", in " + each.group, origin_of(each.origin));
  }
  for (const CFunction& each : api.functions) {
    out.line("function {}{}{}", c_declaration(each),
             each.deprecated_in ? ", deprecated in " + to_string(*each.deprecated_in) : "",
             origin_of(each.origin));
  }
}

}  // namespace

std::string dump_place(const Location& location) {
  if (location.line == 0) return "";
  return fmt::format("  # {}:{}", std::filesystem::path(location.file).filename().string(),
                     location.line);
}

std::string dump(Stage stage, const Results& results) {
  Writer out(2);
  switch (stage) {
    case Stage::Config:
      dump_config(out, results.configuration, "");
      break;
    case Stage::Parse:
      dump_c_api(out, results.api.raw);
      break;
    case Stage::Annotate:
      dump_operations(out, results.api);
      break;
    case Stage::Surface:
      dump_surface(out, results.api.surface);
      break;
    case Stage::Lower:
      dump_c_api(out, results.api.flat);
      for (const std::string& word : results.api.requirements) out.line("requirement {}", word);
      break;
    case Stage::Emit:
      for (const OutputFile& file : results.files)
        out.line("{}, {} lines", file.path, std::ranges::count(file.text, '\n'));
      break;
  }
  return out.text();
}

}  // namespace clframe::gen
