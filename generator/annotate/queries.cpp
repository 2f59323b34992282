#include "annotate/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace clframe::gen {

Queries::Queries(Catalog& catalog, const config::Node& config, const config::Reader& reader)
    : catalog_(&catalog), groups_(&config["queries"]), reader_(&reader) {}

bool Queries::set_type(Query& query, std::string text) {
  const auto set = [&](Reply reply, Type type, std::uint64_t element_size = 1) {
    query.reply = reply;
    query.type = std::move(type);
    query.element_size = element_size;
    return true;
  };
  const Type texts = list_of({type::Text{}});
  if (text == "text") return set(Reply::Text, {type::Text{}});
  if (text == "words") return set(Reply::Words, texts);
  if (text == "names") return set(Reply::Names, texts);
  if (text == "text_pointers") return set(Reply::TextPointers, texts, sizeof(std::uint64_t));
  if (text.ends_with("{}")) {
    const std::optional<std::string> list =
        catalog_->property_list(text.substr(0, text.size() - 2));
    return list && set(Reply::Properties, {type::Properties{*list}}, sizeof(std::uint64_t));
  }
  const bool nullable = text.ends_with('?');
  if (nullable) text.pop_back();
  const std::size_t bracket = text.find('[');
  const bool is_list = bracket != std::string::npos;
  if (is_list) {
    constexpr std::uint64_t kLongest = 4096;
    const char* end = std::from_chars(&text[bracket + 1], &text[text.size()], query.length).ptr;
    if (std::string_view(end) != "]" || query.length > kLongest) return false;
    text.resize(bracket);
  }
  if (text == "bytes") return set(Reply::Bytes, {type::Bytes{}});
  std::optional<Type> type = catalog_->named(text);
  if (!type) return false;
  const std::uint64_t size = catalog_->size_of(*type);
  if (const auto* record = as<type::Record>(*type)) {
    for (const RecordField& field : catalog_->record(record->name).fields) {
      if (as<type::Object>(field.type) != nullptr) return false;
    }
  }
  if (auto* object = std::get_if<type::Object>(&type->kind)) {
    object->nullable = nullable;
    return is_list ? set(Reply::Objects, list_of(*type), size) : set(Reply::Object, *type, size);
  }
  if (is_list) return set(Reply::Values, list_of(*type), size);
  return set(as<type::Boolean>(*type) != nullptr ? Reply::Boolean : Reply::Value, *type, size);
}

std::vector<Query> Queries::of(const std::string& group) {
  const Index& index = catalog_->index();
  std::vector<const CConstant*> constants = index.group(group);
  // An entry also gives its type to the same query under another name: the core name, or the
  // extension's name that it was promoted from.
  std::map<std::string, const config::Node*> exact;
  std::map<std::string, const config::Node*> by_stem;
  for (const config::Entry& rules : reader_->map(*groups_)) {
    if (rules.key != group && index.stem(rules.key) != group) continue;
    for (const config::Entry& entry : reader_->map(rules.value)) {
      const std::string mark = index.suffix(entry.key);
      exact[entry.key] = &entry.value;
      if (mark.empty() || mark == "khr" || mark == "ext")
        by_stem[index.stem(entry.key)] = &entry.value;
      const CConstant* constant = index.find_constant(entry.key);
      if (rules.key == group && constant != nullptr && constant->group != group) {
        constants.push_back(constant);
      }
    }
  }
  // The pointers all point into one vector, so sorting them gives the order of declaration.
  std::ranges::sort(constants);

  std::vector<Query> queries;
  for (const CConstant* constant : constants) {
    const std::string mark = index.suffix(constant->name);
    const config::Node* node = exact[constant->name];
    if (node == nullptr && (mark.empty() || mark == "khr"))
      node = by_stem[index.stem(constant->name)];
    const Query untyped{.constant = constant->name,
                        .value = bits_of(*constant),
                        .type = {type::Bytes{}},
                        .origin = constant->origin};
    Query query = untyped;
    query.is_typed = node != nullptr && set_type(query, reader_->text(*node));
    if (node != nullptr && !query.is_typed) {
      std::vector<std::string> known{"text",  "words",   "names", "text_pointers",
                                     "bytes", "address", "size_t"};
      for (const CTypedef& each : index.api().typedefs) known.push_back(each.name);
      const std::string message = fmt::format("'{}' is not a type that {} can have{}", node->scalar,
                                              constant->name, did_you_mean(node->scalar, known));
      reader_->diagnostics().warning(node->location, message);
      reader_->diagnostics().unused(node->location, message);
    }
    queries.push_back(query.is_typed ? query : untyped);
  }
  return queries;
}

void Queries::report_unused() const {
  const Index& index = catalog_->index();
  for (const config::Entry& group : reader_->map(*groups_)) {
    if (index.find_typedef(group.key) == nullptr) {
      reader_->diagnostics().unused(group.location,
                                    fmt::format("the headers have no type '{}'", group.key));
    }
    for (const config::Entry& entry : reader_->map(group.value)) {
      if (index.find_constant(entry.key) != nullptr) continue;
      std::vector<std::string> known;
      for (const CConstant* each : index.group(group.key)) known.push_back(each->name);
      reader_->diagnostics().unused(entry.location,
                                    fmt::format("the headers have no constant '{}'{}", entry.key,
                                                did_you_mean(entry.key, known)));
    }
  }
}

}  // namespace clframe::gen
