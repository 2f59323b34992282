// The nested classes of a kernel module. org.clframe.KernelRecord has what they build on.
#include <map>
#include <ranges>

#include "emit/java/kernel_file.hpp"
#include "kernels/emitters.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

using kernels::Element;
using kernels::Field;
using Kind = Element::Kind;

void write_enum(KernelSource& out, const kernels::Enum& type) {
  const std::string scalar = scalar_type(enum_scalar(type.number));
  const auto literal = [&](const kernels::Enumerator& each) {
    return scalar == "long" ? fmt::format("{}L", each.value)
                            : std::to_string(static_cast<std::int32_t>(each.value));
  };
  out.plain_doc(summary_of(type), {"@param value the number"});
  out.open("public record {}({} value) {{", type.name, scalar);
  for (const kernels::Enumerator& each : type.enumerators) {
    out.plain_doc(each.comment.empty() ? std::vector{each.c_name + '.'} : each.comment);
    out.line("public static final {0} {1} = new {0}({2});", type.name, each.name, literal(each));
  }
  out.gap();
  out.line("@" + out.imported("java.lang.Override"));
  out.open("public {} toString() {{", out.imported("java.lang.String"));
  for (const kernels::Enumerator& each : type.enumerators)
    out.line("if (value == {}) return \"{}\";", literal(each), each.name);
  out.line("return \"{}(\" + value + \")\";", type.name);
  out.close("}");
  out.close("}");
}

/// Writes the methods of one field. An array's take an index for each of its dimensions.
class Accessors {
 public:
  Accessors(KernelSource& out, const Field& field)
      : out_(&out),
        field_(&field),
        type_(out.value_type(field.element)),
        offset_(fmt::format("{}L", field.offset)) {
    std::uint64_t stride = field.size;
    for (const std::uint64_t length : field.lengths) {
      const std::string index = fmt::format("i{}", indices_.size());
      stride /= length;
      offset_ += fmt::format(" + {}L * {}.checkIndex({}, {})", stride,
                             out.imported("java.util.Objects"), index, length);
      indices_.push_back(index);
    }
  }

  void write(const std::string& owner) {
    std::vector<std::string> parameters;
    parameters.reserve(indices_.size() + 1);
    for (const std::string& index : indices_) parameters.push_back("int " + index);
    std::vector<std::string> summary = summary_of(*field_);
    if (is_view()) summary.back() += " The result shares this one's memory.";
    out_->plain_doc(summary);
    out_->method(fmt::format("public {} {}({})", type_, field_->name, join(parameters, ", ")),
                 "return " + getter() + ';');
    parameters.push_back(type_ + " value");
    out_->plain_doc({fmt::format("Sets {}, and returns this.", field_->name)});
    out_->method(fmt::format("public {} {}({})", owner, field_->name, join(parameters, ", ")),
                 setter() + ";\nreturn this;");
  }

  /// An expression for the whole field, in which an array is a list.
  [[nodiscard]] std::string whole() const {
    std::string text = fmt::format("{}({})", field_->name, join(indices_, ", "));
    for (std::size_t i = indices_.size(); i-- > 0;)
      text = fmt::format("items({}, {} -> {})", field_->lengths[i], indices_[i], text);
    return text;
  }

 private:
  [[nodiscard]] bool is_view() const {
    return field_->element.kind == Kind::Record || field_->element.is_vector();
  }

  [[nodiscard]] kernels::Number number() const {
    const Element& element = field_->element;
    return element.kind == Kind::Enum ? enum_scalar(element.number) : element.number;
  }

  [[nodiscard]] std::string place() const {
    return fmt::format("{}.{}, {}", out_->ours("DataType"),
                       upper_case(kernels::facts(number()).name), offset_);
  }

  [[nodiscard]] std::string getter() const {
    if (is_view()) {
      return fmt::format("new {}(segment().asSlice({}, {}L))", type_, offset_,
                         out_->module().size_of(field_->element));
    }
    const std::string scalar = scalar_type(number());
    const bool is_wide = scalar == "long" || scalar == "double";
    const std::string value =
        fmt::format("{}get{}({})", is_wide ? "" : '(' + scalar + ") ",
                    kernels::facts(number()).is_real ? "Real" : "Integer", place());
    return field_->element.kind == Kind::Enum ? fmt::format("new {}({})", type_, value) : value;
  }

  [[nodiscard]] std::string setter() const {
    if (is_view()) return fmt::format("putRecord(value, {})", offset_);
    return fmt::format("put{}({}, {})", kernels::facts(number()).is_real ? "Real" : "Integer",
                       place(), field_->element.kind == Kind::Enum ? "value.value()" : "value");
  }

  KernelSource* out_;
  const Field* field_;
  std::string type_;
  std::string offset_;
  std::vector<std::string> indices_;
};

/// Writes what structs and vectors share, and closes the class.
void write_members(KernelSource& out, const std::string& name, const std::vector<Field>& fields) {
  const std::string segment = out.imported("java.lang.foreign.MemorySegment");
  out.plain_doc({"A new one on the heap, all zeros."});
  out.method(fmt::format("public {}()", name), "super(TYPE);");
  out.plain_doc({"The one in this memory, without a copy. The memory has exactly its size."});
  out.method(fmt::format("public {}({} memory)", name, segment), "super(TYPE, memory);");
  std::vector<std::string> statements;
  for (const Field& field : fields) {
    Accessors accessors(out, field);
    accessors.write(name);
    statements.push_back(fmt::format("fields.put(\"{}\", {});", field.name, accessors.whole()));
  }
  out.gap();
  out.line("@" + out.imported("java.lang.Override"));
  out.method(
      fmt::format("protected void describe({}<{}, {}> fields)", out.imported("java.util.Map"),
                  out.imported("java.lang.String"), out.imported("java.lang.Object")),
      join(statements, "\n"));
  out.close("}");
}

void write_vector(KernelSource& out, const Element& vector) {
  const std::string name = vector.number_name();
  const Element lane{Kind::Number, vector.number};
  const std::uint64_t size = kernels::facts(vector.number).size;
  std::vector<Field> lanes(vector.lanes);
  std::vector<std::string> parameters;
  std::string statements = "super(TYPE);";
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    Field& field = lanes[i];
    field.name =
        lanes.size() <= 4 ? std::string(1, std::string_view("xyzw")[i]) : fmt::format("s{:x}", i);
    field.declaration = "The lane " + field.name;
    field.element = lane;
    field.offset = i * size;
    parameters.push_back(scalar_type(vector.number) + ' ' + field.name);
    statements += fmt::format("\n{0}({0});", field.name);
  }
  out.plain_doc({fmt::format("OpenCL C's {}.", lower_case(name))});
  out.open("public static final class {} extends {} {{", name, out.ours("KernelRecord"));
  out.line("private static final {}<?> TYPE = {};", out.ours("ElementType"),
           out.element_type(vector));
  out.plain_doc({"The vector with these lanes."});
  out.method(fmt::format("public {}({})", name, join(parameters, ", ")), statements);
  write_members(out, name, lanes);
}

void write_record(KernelSource& out, const kernels::Record& type) {
  const std::string list = out.list_of(type.name);
  out.plain_doc(summary_of(type));
  out.open("public static final class {} extends {} {{", type.name, out.ours("KernelRecord"));
  out.plain_doc({"The size in bytes."});
  out.line("public static final long SIZE = {}L;", type.size);
  out.plain_doc({"The alignment in bytes."});
  out.line("public static final long ALIGNMENT = {}L;", type.alignment);
  out.plain_doc({"The element type for arrays, which are lists on the host."});
  out.line("public static final {0}<{1}> TYPE = elementType(\"{2}\", SIZE, {2}::new);",
           out.ours("ElementType"), list, type.name);
  out.plain_doc({"Those that lie in this memory, one after another, without a copy."});
  out.method(fmt::format("public static {} view({} memory)", list,
                         out.imported("java.lang.foreign.MemorySegment")),
             fmt::format("return view(TYPE, memory, {}::new);", type.name));
  write_members(out, type.name, type.fields);
}

}  // namespace

void write_kernel_types(KernelSource& out) {
  const kernels::Module& module = out.module();
  for (const kernels::Enum& type : module.enums) write_enum(out, type);
  std::map<std::string, Element> vectors;
  const auto note = [&](const Element& element) {
    if (element.is_vector()) vectors.emplace(element.number_name(), element);
  };
  for (const kernels::Record& type : module.records) {
    write_record(out, type);
    for (const Field& field : type.fields) note(field.element);
  }
  for (const kernels::Kernel& kernel : module.kernels) {
    for (const kernels::Parameter& parameter : kernel.parameters) {
      if (parameter.takes == kernels::Parameter::Takes::Value) note(parameter.element);
    }
  }
  for (const auto& [name, vector] : vectors) write_vector(out, vector);
}

}  // namespace clframe::gen::java
