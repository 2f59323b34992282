// The object layer's type for each C type. Enumerations, records and property lists join the
// surface when they are first asked for.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "annotate/index.hpp"
#include "config/node.hpp"
#include "model/shim.hpp"

namespace clframe::gen {

inline Type list_of(Type element) {
  return {type::List{std::make_shared<const Type>(std::move(element))}};
}

template <class Case>
const Case* as(const Type& type) {
  return std::get_if<Case>(&type.kind);
}

class Catalog {
 public:
  Catalog(const Index& index, const CApi& runtime, const config::Node& config,
          const config::Reader& reader);

  /// Returns the object layer's type for a C type, ignoring its pointers, or nothing if there is
  /// none.
  std::optional<Type> of(const CType& type);
  /// Returns the type with this name, which is a typedef, a class, a struct, a group of constants,
  /// "address" or a primitive.
  std::optional<Type> named(const std::string& name);
  /// Returns the name of the property list whose elements have this typedef, if there is one.
  std::optional<std::string> property_list(const std::string& typedef_name);
  /// Adds a record that gathers the outputs of a method, and lays it out.
  Type gather(const std::string& name, std::vector<RecordField> fields);
  /// Adds a record of the runtime's own, which `named` then finds by its name.
  void add_record(const Record& record) { records_[record.name] = record; }
  /// Returns the size in bytes of a list element of this type.
  [[nodiscard]] std::uint64_t size_of(const Type& type) const;

  Class* find_class(const std::string& name);
  [[nodiscard]] const Record& record(const std::string& name) const { return records_.at(name); }
  /// Whether `name` is that class or a subclass of it.
  bool is_a(const std::string& name, const std::string& ancestor);
  [[nodiscard]] bool keeps_arguments(const std::string& class_name) const;
  [[nodiscard]] const std::vector<Class>& classes() const { return classes_; }
  [[nodiscard]] const std::vector<KindFunctions>& kinds() const { return kinds_; }
  [[nodiscard]] const std::vector<ListEnd>& list_ends() const { return list_ends_; }
  [[nodiscard]] const Index& index() const { return *index_; }

  /// Returns the classes, and every type that has been asked for, sorted by name.
  [[nodiscard]] Surface surface() const;

 private:
  void read_classes();
  void add_class(Class added, bool keeps_arguments);
  void check_type_rules();
  /// The typedef whose type this one shares: itself, unless opencl.yaml says `same_as`.
  [[nodiscard]] std::string canonical(const char* section, const std::string& name) const;
  [[nodiscard]] std::string type_name(const char* section, const std::string& name) const;
  /// Whether the runtime's header already uses the flat name that this type would get. A typedef of
  /// the primitive `same` does not count, since it can be shared.
  [[nodiscard]] bool runtime_takes(const std::string& name,
                                   std::optional<Primitive> same = std::nullopt) const;
  Type enumeration(const std::string& group, Primitive primitive, bool is_flags);
  std::optional<Type> record_type(const CRecord& source);
  void add_key(PropertyList& list, const config::Entry& entry);

  const Index* index_;
  const CApi* runtime_;
  const config::Node* config_;
  const config::Reader* reader_;
  std::vector<Class> classes_;
  std::vector<KindFunctions> kinds_;
  std::map<std::string, std::size_t> class_positions_;
  std::map<std::string, std::string> class_of_handle_;
  std::map<std::string, Enumeration> enumerations_;
  std::map<std::string, Record> records_;
  std::map<std::string, PropertyList> lists_;
  std::vector<ListEnd> list_ends_;
  /// The retain and release functions of each handle type.
  std::map<std::string, KindFunctions> counting_;
};

/// Reports a name that the generated code could not use, and says whether it is good.
bool check_identifier(const config::Node& node, Diagnostics& diagnostics);

}  // namespace clframe::gen
