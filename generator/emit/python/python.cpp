#include "emit/python/python.hpp"

#include "emit/python/modules.hpp"
#include "emit/python/names.hpp"

namespace clframe::gen {
namespace python {
namespace {

template <class Item>
void add_names(std::vector<std::string>& names, const std::vector<Item>& items) {
  for (const Item& item : items) names.push_back(text_literal(identifier(item.name)));
}

void write_list(Writer& out, std::string_view name, const std::vector<std::string>& items) {
  out.gap();
  out.list(fmt::format("{}: list[str] = [", name), items, "]");
}

OutputFile index_module(const Api& api) {
  Writer out = begin_module("What the package must know without loading the larger modules.");
  std::vector<std::string> enums;
  add_names(enums, api.surface.enumerations);
  write_list(out, "ENUMS", enums);

  std::vector<std::string> records;
  add_names(records, api.surface.records);
  add_names(records, api.surface.property_lists);
  write_list(out, "RECORDS", records);

  std::vector<std::string> requirements;
  requirements.reserve(api.requirements.size());
  for (const std::string& word : api.requirements) requirements.push_back(text_literal(word));
  write_list(out, "REQUIREMENTS", requirements);
  return end_module("index", out);
}

}  // namespace

Writer begin_module(std::string_view summary) {
  Writer out(4);
  out.line("# {}", kGeneratedNotice);
  docstring(out, {std::string(summary)});
  out.gap();
  return out;
}

OutputFile end_module(std::string_view name, const Writer& out) {
  std::string text = out.text();
  while (text.ends_with("\n\n")) text.pop_back();
  return {fmt::format("bindings/python/clframe/_generated/{}.py", name), std::move(text)};
}

void separate(Writer& out) {
  while (!out.text().ends_with("\n\n\n")) out.line();
}

}  // namespace python

OutputFiles emit_python(const Api& api) {
  using namespace python;
  OutputFiles files = c_modules(api.raw, Layer::Raw);
  for (OutputFile& file : c_modules(api.flat, Layer::Flat)) files.push_back(std::move(file));
  files.push_back(end_module("__init__", begin_module("The generated part of clframe.")));
  files.push_back(index_module(api));
  files.push_back(enums_module(api.surface));
  files.push_back(records_module(api.surface));
  files.push_back(classes_module(api.surface));
  return files;
}

}  // namespace clframe::gen
