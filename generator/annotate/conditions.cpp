#include "annotate/conditions.hpp"

#include <algorithm>
#include <ranges>

namespace clframe::gen {
namespace {

using config::Node;

bool is_present(const std::string& name, const CApi& api) {
  return std::ranges::count(api.extensions, name, &Extension::name) != 0 ||
         std::ranges::count(api.functions, name, &CFunction::name) != 0 ||
         std::ranges::count(api.constants, name, &CConstant::name) != 0 ||
         std::ranges::any_of(api.versions, [&](Version each) { return to_string(each) == name; });
}

/// Puts a rule after the others of its file. Their order is their precedence, so the rules of a
/// later file must stay behind it.
template <class Rule>
void insert(std::vector<Rule>& rules, const Rule& added) {
  const auto last = std::ranges::find_if(std::views::reverse(rules), [&](const Rule& each) {
    return each.location.file == added.location.file;
  });
  rules.insert(last == rules.rend() ? rules.end() : last.base(), added);
}

/// Adds what `base` lacks. A value that is there stays, so that an overlay can overrule `added`.
void fill_in(Node& base, const Node& added) {
  if (!base) {
    base = added;
    return;
  }
  if (base.kind == Node::Kind::Scalar && added.kind == Node::Kind::Sequence)
    base = Node{Node::Kind::Sequence, base.location, {}, {base}};
  if (base.kind == Node::Kind::Sequence && added.kind == Node::Kind::Scalar)
    insert(base.items, added);
  if (base.kind != added.kind) return;
  for (const Node& item : added.items) insert(base.items, item);
  for (const config::Entry& entry : added.entries) {
    const auto own = std::ranges::find(base.entries, entry.key, &config::Entry::key);
    if (own == base.entries.end()) {
      insert(base.entries, entry);
    } else {
      fill_in(own->value, entry.value);
    }
  }
}

}  // namespace

void add_conditional_rules(Node& configuration, const CApi& api, Diagnostics& diagnostics) {
  const config::Reader reader(diagnostics);
  // This is a copy, since adding a section moves the others.
  const Node conditions = configuration["when_present"];
  for (const config::Entry& condition : reader.map(conditions)) {
    // The other sections say how to read the headers, which has been done.
    reader.allow(condition.value,
                 {"constants", "classes", "enumerations", "records", "property_lists", "parameters",
                  "functions", "queries", "signature_breaks", "reserved_names", "descriptions"});
    if (const Node& omit = condition.value["constants"]["omit"])
      diagnostics.error(omit.location, "'omit' can't depend on the headers: move it to the top");
    if (is_present(condition.key, api)) fill_in(configuration, condition.value);
  }
}

}  // namespace clframe::gen
