// Finds the documentation of methods, parameters, queries, struct fields and property keys.
//
// The texts come from the files in generator/descriptions, which are built into the generator, and
// from the `descriptions` section of the configuration, which overrides them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "annotate/index.hpp"
#include "config/node.hpp"
#include "model/surface.hpp"

namespace clframe::gen {

class Descriptions {
 public:
  Descriptions(const Index& index, const config::Node& config, const config::Reader& reader);

  /// Sets the summary of the method and of each of its parameters. A summary that is already set,
  /// by a rule or by the runtime's header, is replaced only by a text from the configuration.
  void describe(const std::string& class_name, Method& method);
  /// Returns the text for a query's constant, or nothing if there is none.
  std::string of_query(const std::string& constant);
  void describe_fields_and_keys(Surface& surface);
  /// Reports the texts in the configuration that matched nothing. The built-in ones are not
  /// reported, since a user can't change them.
  void report_unused() const;

 private:
  /// One `descriptions` section.
  struct Source {
    const config::Node* root;
    bool is_built_in;
  };
  using Names = std::vector<std::string>;

  /// Returns the name, and then those that the same item has in the core or in a KHR or EXT
  /// extension. Other vendors' names are left out, because they often mean something else.
  [[nodiscard]] Names with_equivalents(const std::string& name) const;
  /// Returns the text that a section such as "queries" has for one of the names.
  std::string find(std::string_view section, const Names& names);
  /// Reads a text, and notes that it has been used.
  std::string take(const config::Node& text);
  void apply(const config::Node& entry, bool overrides, Method& method);

  const Index* index_;
  const config::Reader* reader_;
  std::vector<Source> sources_;  ///< The configuration comes first.
  std::set<const config::Node*> used_;
};

}  // namespace clframe::gen
