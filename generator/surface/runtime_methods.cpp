// Reads the tagged functions of the runtime's own header as methods: the reverse of lowering.
#include <algorithm>
#include <stdexcept>

#include "support/text.hpp"
#include "surface/methods.hpp"

namespace clframe::gen {
namespace {

using Tags = std::map<std::string, std::vector<std::string>>;

/// Maps each tag to the words that follow it. The key of `@param size` is "param size".
Tags tags_of(const std::string& comment) {
  Tags tags;
  std::vector<std::string>* current = nullptr;
  const std::vector<std::string> words = split(comment, " \n");
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "@param") {
      current = &tags["param " + words.at(++i)];
    } else if (word.starts_with('@')) {
      current = &tags[word.substr(1)];
    } else if (current != nullptr) {
      current->push_back(word);
    }
  }
  return tags;
}

Type named_type(const std::string& c_name, Primitive primitive, Catalog& catalog) {
  using Payload = type::Callback::Payload;
  static const std::map<std::string, Type> fixed{
      {"clf_size", {type::Number{Primitive::Size}}},
      {"clf_extent", {type::Extent{}}},
      {"clf_address", {type::Address{}}},
      {"clf_bool", {type::Boolean{}}},
      {"clf_text", {type::Text{}}},
      {"clf_bytes", {type::Bytes{}}},
      {"clf_number", {type::Element{.is_number = true}}},
      {"clf_element_type", {type::ElementType{}}},
      {"clf_callback", {type::Callback{Payload::Nothing}}},
      {"clf_status_callback", {type::Callback{Payload::Status}}},
      {"clf_message_callback", {type::Callback{Payload::Message}}},
  };
  if (const auto found = fixed.find(c_name); found != fixed.end()) return found->second;
  if (c_name.starts_with("clf_")) {
    const std::string bare = without_cl(c_name);
    for (const std::string& name : {pascal_case(bare), "cl_" + bare, bare}) {
      if (std::optional<Type> type = catalog.named(name)) return *type;
    }
  }
  return {type::Number{primitive}};
}

/// Reads the parameter at `at`, and moves past all the flat parameters that it takes.
Parameter read_parameter(const std::vector<CParameter>& flat, std::size_t& at, Catalog& catalog) {
  const CParameter& first = flat[at++];
  const CType& type = first.type;
  if (type.pointers == 0) return {first.name, named_type(type.name, type.primitive, catalog)};
  // The names of operands are followed by their types, their values, and NAME_count.
  if (type.name == "clf_text" && at + 2 < flat.size() && flat[at].type.pointers != 0) {
    const std::string& count = flat[at + 2].name;
    at += 3;
    return {count.substr(0, count.rfind('_')) + 's', {type::Operands{}}};
  }
  ++at;
  if (type.name == "char") return {first.name, {type::Text{}}};
  if (type.name != "void")
    return {first.name, list_of(named_type(type.name, type.primitive, catalog))};
  const bool held = at < flat.size() && flat[at].name == first.name + "_token";
  at += held ? 1 : 0;
  return {first.name, {type::HostMemory{!type.is_const, held}}};
}

Steps steps_of(const std::vector<std::string>& words) {
  static const std::map<std::string, Steps> kinds{
      {"read", Steps::Read}, {"write", Steps::Write}, {"new_buffer", Steps::NewBuffer}};
  return words.empty() ? Steps::None : kinds.at(words.front());
}

Effect effect_of(const std::vector<std::string>& words) {
  static const std::map<std::string, Effect> kinds{{"map", Effect::Map}, {"unmap", Effect::Unmap}};
  return words.empty() ? Effect::None : kinds.at(words.front());
}

Needs needs_of(const std::vector<std::string>& words) {
  static const std::map<std::string, Needs> kinds{
      {"numbers", Needs::Numbers}, {"ordered", Needs::Ordered}, {"keys", Needs::Keys}};
  return words.empty() ? Needs::Nothing : kinds.at(words.front());
}

Parameter& parameter_named(Method& method, const std::string& name) {
  const auto found = std::ranges::find(method.parameters, name, &Parameter::name);
  if (found == method.parameters.end())
    throw std::logic_error(method.flat_function + " has no parameter " + name);
  return *found;
}

/// Gives the access to each parameter that a tag names.
void mark_access(Method& method, const std::vector<std::string>& names, Access access) {
  for (const std::string& name : names) parameter_named(method, name).access = access;
}

/// Follows `@elements RULE NAME...`, where a name is that of a parameter or `result`.
void mark_elements(Method& method, const std::vector<std::string>& words) {
  static const std::map<std::string, Elements> rules{{"receiver", Elements::Receiver},
                                                     {"sum", Elements::Sum},
                                                     {"index", Elements::Index},
                                                     {"chosen", Elements::Chosen}};
  for (std::size_t i = 1; i < words.size(); ++i) {
    Type& type =
        words[i] == "result" ? method.result.value() : parameter_named(method, words[i]).type;
    if (as<type::Bytes>(type) != nullptr) type.kind = type::Element{};
    auto* element = std::get_if<type::Element>(&type.kind);
    (element != nullptr ? element->elements : std::get<type::Object>(type.kind).elements) =
        rules.at(words.front());
  }
}

}  // namespace

std::string without_tags(const std::string& comment) {
  return join(split(comment.substr(0, comment.find('@')), " \n"), " ");
}

std::optional<Record> runtime_record(const CRecord& source, Catalog& catalog) {
  Tags tags = tags_of(source.comment);
  if (!tags.contains("record")) return std::nullopt;
  Record record{.name = pascal_case(without_cl(source.name)),
                .flat_struct = source.name,
                .size = source.size,
                .alignment = source.alignment,
                .summary = without_tags(source.comment)};
  for (const CField& field : source.fields) {
    const Type type = named_type(field.type.name, field.type.primitive, catalog);
    record.fields.push_back({field.name, type, field.offset, field.size,
                             join(tags["param " + field.name], " "),
                             as<type::Text>(type) != nullptr});
  }
  return record;
}

std::optional<RuntimeMethod> runtime_method(const CFunction& function, Catalog& catalog) {
  Tags tags = tags_of(function.comment);
  if (!tags.contains("method") && !tags.contains("property") && !tags.contains("static"))
    return std::nullopt;
  RuntimeMethod result;
  Method& method = result.method;
  // The longest class name wins: clf_buffer_pool_take is not a method of Buffer.
  for (const Class& owner : catalog.classes()) {
    const std::string prefix = "clf_" + snake_case(owner.name) + "_";
    if (function.name.starts_with(prefix) && owner.name.size() > result.class_name.size()) {
      result.class_name = owner.name;
      method.name = function.name.substr(prefix.size());
    }
  }
  if (result.class_name.empty()) throw std::logic_error(function.name + " is of no class");
  if (tags.contains("property")) method.kind = MethodKind::Property;
  if (tags.contains("static")) method.kind = MethodKind::Static;
  method.flat_function = function.name;
  method.allocates = tags.contains("allocates");
  method.awaits_events = tags.contains("awaits_events");
  method.is_constant = tags.contains("constant");
  method.steps = steps_of(tags["steps"]);
  method.effect = effect_of(tags["effect"]);
  method.needs = needs_of(tags["needs"]);
  method.safety = join(tags["safety"], " ");
  method.summary = without_tags(function.comment);

  std::vector<CParameter> flat = function.signature.parameters;
  if (flat.back().name == "result") {
    const CType& type = flat.back().type;
    method.result = type.name == "clf_list"
                        ? list_of(named_type(tags["result"].at(0), Primitive::U64, catalog))
                        : named_type(type.name, type.primitive, catalog);
    flat.pop_back();
  }
  const std::vector<std::string>& optional = tags["optional"];
  for (std::size_t at = method.kind == MethodKind::Static ? 1 : 2; at < flat.size();) {
    Parameter parameter = read_parameter(flat, at, catalog);
    parameter.optional = std::ranges::find(optional, parameter.name) != optional.end();
    parameter.is_wait_list = parameter.optional && parameter.name == kWaitList;
    parameter.summary = join(tags["param " + parameter.name], " ");
    method.parameters.push_back(std::move(parameter));
  }
  mark_access(method, tags["reads"], Access::Read);
  mark_access(method, tags["writes"], Access::Write);
  mark_elements(method, tags["elements"]);
  return result;
}

}  // namespace clframe::gen
