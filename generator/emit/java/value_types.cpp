// Enumerations, records and property lists.
#include <set>

#include "emit/java/forms.hpp"
#include "emit/java/layers.hpp"
#include "emit/java/names.hpp"
#include "emit/java/source.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

constexpr const char* kPackage = "org.clframe";

void flag_operations(Source& out) {
  const std::string& name = out.name();
  out.doc({"These flags together with the others."});
  out.method(fmt::format("public {0} or({0} other)", name),
             "return members.of(bits | other.bits);");
  out.doc({"The flags that are in both."});
  out.method(fmt::format("public {0} and({0} other)", name),
             "return members.of(bits & other.bits);");
  out.doc({"These flags without the others."});
  out.method(fmt::format("public {0} without({0} other)", name),
             "return members.of(bits & ~other.bits);");
  out.doc({"Whether all the others are among these."});
  out.method(fmt::format("public boolean contains({} other)", name),
             "return (bits & other.bits) == other.bits;");
}

OutputFile enumeration(const Enumeration& enumeration) {
  Source out(kPackage, type_name(enumeration.name));
  const std::string& name = out.name();
  const std::string type = carrier(enumeration.primitive);
  const Primitive wide = is_signed(enumeration.primitive) ? Primitive::I64 : Primitive::U64;
  out.doc({fmt::format("{} of {}. One that has no name here is kept as it is.",
                       enumeration.is_flags ? "The flags" : "The values",
                       code(enumeration.c_name.empty() ? name : enumeration.c_name))});
  out.open("public final class {} extends NamedValue {{", name);
  out.list(fmt::format("private static final Members<{}> members = Members.{}(", name,
                       enumeration.is_flags ? "flags" : "values"),
           {name + "::new"}, ");");
  for (const Enumerator& member : enumeration.members) {
    out.doc({code(member.c_name)});
    out.list(
        fmt::format("public static final {} {} = members.add(", name, constant_name(member.name)),
        {string_literal(member.name), integer_literal(member.bits, wide)}, ");");
  }
  out.gap();
  out.method(fmt::format("private {}(long bits)", name), "super(bits);");
  out.doc({"The instance for a C value: the constant itself, if there is one."});
  out.method(fmt::format("public static {} of({} value)", name, type),
             enumeration.primitive == Primitive::U32
                 ? "return members.of(Integer.toUnsignedLong(value));"
                 : "return members.of(value);");
  out.doc({"The C value."});
  out.method("public " + type + " value()", type == "int" ? "return (int) bits;" : "return bits;");
  if (enumeration.is_flags) flag_operations(out);
  out.gap();
  out.line("@Override");
  out.method("Members<?> members()", "return members;");
  return out.finish();
}

struct Component {
  std::string name;
  std::string declaration;
  std::string zero;
  std::string read;
  std::string write;
};

Component component(const RecordField& field, const Forms& forms) {
  const Form form = forms.of(field.type);
  const std::string name = member_name(field.name);
  const Blanks blanks{"this." + name, string_literal(name),
                      field.offset == 0 ? "at" : fmt::format("at + {}", field.offset)};
  Component result{name, form.type + " " + name, form.absent, fill(form.read, blanks),
                   fill(form.write, blanks)};
  if (field.is_inline_text()) {
    result.zero = "\"\"";
    result.read = fmt::format("Memory.getInlineText({}, {})", blanks.at, field.size);
    result.write = fmt::format("Checks.putInlineText({}, {}, {}, {})", blanks.at, field.size,
                               blanks.value, blanks.name);
  } else if (std::holds_alternative<type::Enumeration>(field.type.kind)) {
    result.zero = form.type + ".of(0)";
  } else if (std::holds_alternative<type::PackedVersion>(field.type.kind)) {
    result.zero = "new Version(0, 0)";
  }
  return result;
}

/// The names of the records that some method takes.
std::set<std::string> input_records(const Surface& surface) {
  std::set<std::string> names;
  for (const Class& type : surface.classes) {
    for (const Method& method : type.methods) {
      for (const Parameter& parameter : method.parameters) {
        const auto* list = std::get_if<type::List>(&parameter.type.kind);
        const Type& element = list == nullptr ? parameter.type : *list->element;
        if (const auto* found = std::get_if<type::Record>(&element.kind)) names.insert(found->name);
      }
    }
  }
  return names;
}

/// Writes a Java record. One that users pass in also gets shorter constructors and `with` methods.
OutputFile record(const Record& record, bool is_input, const Forms& forms) {
  Source out(kPackage, type_name(record.name));
  std::vector<Component> components;
  components.reserve(record.fields.size());
  for (const RecordField& field : record.fields) components.push_back(component(field, forms));
  // Lists one string of each component: the member `first` of the first `count` components, and the
  // member `rest` of the others, if it is given.
  const auto column = [&](std::size_t count, std::string Component::* first,
                          std::string Component::* rest = nullptr) {
    std::vector<std::string> strings;
    strings.reserve(components.size());
    for (std::size_t i = 0; i < (rest == nullptr ? count : components.size()); ++i) {
      strings.push_back(components[i].*(i < count ? first : rest));
    }
    return strings;
  };
  const std::size_t all = components.size();

  // Returns Javadoc that describes the first `count` components.
  const auto with_tags = [&](const std::string& summary, std::size_t count) {
    std::vector<std::string> paragraphs{summary};
    for (std::size_t i = 0; i < count; ++i) {
      const std::string& text = record.fields[i].summary;
      if (!text.empty()) paragraphs.push_back("@param " + components[i].name + ' ' + html(text));
    }
    return paragraphs;
  };

  const std::string usual =
      record.c_name.empty() ? "The results of one call." : code(record.c_name) + ", as a value.";
  out.doc(with_tags(record.summary.empty() ? usual : html(record.summary), all));
  out.list("public record " + out.name() + "(", column(all, &Component::declaration), ") {");
  out.indent();
  for (std::size_t count = 2; count < all && is_input; ++count) {
    out.doc(with_tags("The fields that are left out are zero.", count));
    out.list("public " + out.name() + "(", column(count, &Component::declaration), ") {");
    out.indent();
    out.list("this(", column(count, &Component::name, &Component::zero), ");");
    out.close("}");
  }
  for (std::size_t i = 0; i < all && is_input; ++i) {
    out.doc(
        {"A copy with another " + code(components[i].name) + ".", html(record.fields[i].summary)});
    out.open("public {} with{}({}) {{", out.name(), pascal_case(record.fields[i].name),
             components[i].declaration);
    out.list("return new " + out.name() + "(", column(all, &Component::name), ");");
    out.close("}");
  }
  out.gap();
  out.open("static {} read(long at) {{", out.name());
  out.list("return new " + out.name() + "(", column(all, &Component::read), ");");
  out.close("}");
  out.gap();
  out.open("void write(Call call, long at) {");
  for (const Component& field : components) out.line(field.write + ";");
  out.close("}");
  return out.finish();
}

/// Writes the getter and the `with` method of a key. Returns the class of its objects, if any.
std::string property_key(Source& out, const PropertyKey& key, const Forms& forms) {
  const auto* list = std::get_if<type::List>(&key.type.kind);
  const Type& element = list == nullptr ? key.type : *list->element;
  const bool is_object = std::holds_alternative<type::Object>(element.kind);
  const Form form = forms.of(element);
  const std::string number = integer_literal(key.key, Primitive::U64);
  const std::string item = boxed(form.type);
  const std::string word = fill(
      form.to_word, {list == nullptr ? "value" : "item", string_literal(member_name(key.name))});

  out.doc({html(key.summary), "The value of " + code(key.c_name) + ", if it is present."});
  out.open("public Optional<{}> {}() {{", list == nullptr ? item : "List<" + item + ">",
           member_name(key.name));
  out.list(list == nullptr ? "return super.one(" : "return super.all(",
           {number, (is_object ? item : "Long") + ".class",
            "word -> " + (is_object ? "word" : fill(form.from_word, {"word"}))},
           ");");
  out.close("}");

  out.doc({"A copy with this value of " + code(key.c_name) + ".",
           key.summary.empty() ? "" : "@param value " + html(key.summary)});
  out.open("public {} with{}({} value) {{", out.name(), pascal_case(key.name),
           list == nullptr ? form.type : "List<" + item + ">");
  std::string words = "List.of(" + (is_object ? "value" : word) + ")";
  if (list != nullptr)
    words = is_object ? "value" : "value.stream().map(item -> " + word + ").toList()";
  out.list("return super.put(", {number, words}, ");");
  out.close("}");
  return is_object ? item : "";
}

OutputFile property_list(const PropertyList& list, const Forms& forms) {
  Source out(kPackage, type_name(list.name));
  const std::string& name = out.name();
  out.doc({"A list of " + code(list.c_name) + "."});
  out.open("public final class {0} extends PropertyList<{0}> {{", name);
  out.doc({"An empty list."});
  out.method("public " + name + "()", "this(Map.of());");
  out.gap();
  out.method("private " + name + "(Map<Long, List<Object>> entries)", "super(entries);");
  std::vector<std::string> objects;
  for (const PropertyKey& key : list.keys) {
    if (const std::string type = property_key(out, key, forms); !type.empty()) {
      objects.push_back(
          fmt::format("Map.entry({}, {}::ofId)", integer_literal(key.key, Primitive::U64), type));
    }
  }
  out.gap();
  out.line("@Override");
  out.method(name + " copy(Map<Long, List<Object>> entries)", "return new " + name + "(entries);");
  out.gap();
  out.open("static {} read(long at) {{", name);
  out.list("return new " + name + "(decode(at, Map.ofEntries(", objects, ")));");
  out.close("}");
  return out.finish();
}

}  // namespace

void emit_value_types(const Surface& surface, OutputFiles& files) {
  const Forms forms(surface);
  for (const Enumeration& item : surface.enumerations) files.push_back(enumeration(item));
  const std::set<std::string> inputs = input_records(surface);
  for (const Record& item : surface.records) {
    files.push_back(record(item, inputs.contains(item.name), forms));
  }
  for (const PropertyList& item : surface.property_lists)
    files.push_back(property_list(item, forms));
}

}  // namespace clframe::gen::java
