#include "emit/java/c_declarations.hpp"

#include "emit/java/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

bool is_pointer(const CType& type) {
  return type.pointers > 0 || type.base == TypeBase::Handle || type.base == TypeBase::Function;
}

bool is_number(const CType& type) { return type.base == TypeBase::Primitive && !is_pointer(type); }

std::string java_type(const CType& type) {
  return is_number(type) && type.array_length == 0 ? carrier(type.primitive) : "MemorySegment";
}

std::string provenance(const Origin& origin) {
  return origin.extension.empty() ? "" : "From " + code(origin.extension) + ".";
}

}  // namespace

CDeclarations::CDeclarations(const CApi& api, std::string package)
    : api_(api), package_(std::move(package)) {
  for (const CRecord& record : api.records) layouts_[record.name] = c_name(record.name) + ".LAYOUT";
  for (const CVector& vector : api.vectors)
    layouts_[vector.name] = "CLTypes." + c_name(vector.name);
  for (const CTypedef& alias : api.typedefs) {
    const auto target = layouts_.find(alias.target.name);
    if (target != layouts_.end() && !is_pointer(alias.target)) {
      layouts_.emplace(alias.name, std::string(target->second));
    }
  }
}

std::string CDeclarations::layout(const CType& type) const {
  std::string element = "ADDRESS";
  if (is_number(type)) {
    element = "JAVA_" + upper_case(carrier(type.primitive));
  } else if (!is_pointer(type)) {
    element = layouts_.at(type.name);
  }
  return type.array_length == 0
             ? element
             : fmt::format("MemoryLayout.sequenceLayout({}L, {})", type.array_length, element);
}

void CDeclarations::descriptor(Source& out, const std::string& head, const Signature& signature,
                               std::string_view tail) const {
  const bool returns = java_type(signature.result) != "void";
  std::vector<std::string> layouts;
  if (returns) layouts.push_back(layout(signature.result));
  for (const CParameter& parameter : signature.parameters)
    layouts.push_back(layout(parameter.type));
  out.list(head + (returns ? "FunctionDescriptor.of(" : "FunctionDescriptor.ofVoid("), layouts,
           ")" + std::string(tail));
}

void CDeclarations::constants(Source& out) const {
  std::string heading;
  out.gap();
  for (const CConstant& constant : api_.constants) {
    const std::string next =
        join(split(constant.origin.extension + " " + constant.group, " "), ": ");
    if (next != heading) {
      heading = next;
      out.gap();
      if (!heading.empty()) out.line("// " + html(heading));
    }
    const Primitive primitive = constant.type.primitive;
    const auto integer = [&](std::uint64_t bits) {
      // An integer may be cast to a pointer type, as a list's terminator is.
      const Primitive width = is_number(constant.type) ? primitive : Primitive::U64;
      return std::pair(carrier(width), integer_literal(bits, width));
    };
    const auto [type, value] = std::visit(
        Overloaded{
            [&](std::int64_t number) { return integer(static_cast<std::uint64_t>(number)); },
            [&](std::uint64_t number) { return integer(number); },
            [&](double number) {
              return std::pair(carrier(primitive), real_literal(number, primitive));
            },
            [&](const std::string& text) {
              return std::pair(std::string("String"), string_literal(text));
            },
        },
        constant.value);
    if (!constant.comment.empty()) out.doc({html(constant.comment)});
    out.list(fmt::format("public static final {} {} = ", type, c_name(constant.name)), {value},
             ";");
  }
}

void CDeclarations::function(Source& out, const CFunction& function, const std::string& linker,
                             const std::string& address) const {
  const Signature& signature = function.signature;
  const std::string result = java_type(signature.result);
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  if (!address.empty()) arguments.push_back(address);
  if (result == "MemorySegment" && !is_pointer(signature.result)) {
    parameters.emplace_back("SegmentAllocator $allocator");
    arguments.emplace_back("$allocator");
  }
  for (const CParameter& parameter : signature.parameters) {
    parameters.push_back(java_type(parameter.type) + " " + c_name(parameter.name));
    arguments.push_back(c_name(parameter.name));
  }
  out.doc({html(function.comment), code(c_declaration(function)), provenance(function.origin),
           function.deprecated_in
               ? "OpenCL " + to_string(*function.deprecated_in) + " deprecates it."
               : "",
           see(function.url, function.name)});
  out.list(fmt::format("public {}{} {}(", address.empty() ? "static " : "", result,
                       c_name(function.name)),
           parameters, ") {");
  out.indent();
  out.open("final class Call {");
  out.open("static final MethodHandle HANDLE = " + linker);
  out.indent();
  descriptor(out, "", signature, ");");
  out.close();
  out.close();
  out.close("}");
  out.open("try {");
  out.list((result == "void" ? "" : "return (" + result + ") ") + "Call.HANDLE.invokeExact(",
           arguments, ");");
  out.close();
  out.method("} catch (Throwable thrown)", "throw Linking.unchecked(thrown);");
  out.close("}");
}

void CDeclarations::field(Source& out, const CField& field) const {
  const std::string name = c_name(field.name);
  const std::string offset = upper_case(field.name) + "_OFFSET";
  const std::string type = java_type(field.type);
  const std::string declaration = code(c_spelling(field.type) + " " + field.name);
  const std::string getter = fmt::format("public static {} {}(MemorySegment struct)", type, name);
  if (field.type.array_length > 0 || !(is_number(field.type) || is_pointer(field.type))) {
    out.doc({"The memory of " + declaration + "."});
    out.method(getter, fmt::format("return struct.asSlice({}, {}L);", offset, field.size));
    return;
  }
  out.doc({"Gets " + declaration + "."});
  out.method(getter, fmt::format("return struct.get({}, {});", layout(field.type), offset));
  out.doc({"Sets " + declaration + "."});
  out.method(fmt::format("public static void {}(MemorySegment struct, {} value)", name, type),
             fmt::format("struct.set({}, {}, value);", layout(field.type), offset));
}

void CDeclarations::records(OutputFiles& files) const {
  for (const CRecord& record : api_.records) {
    Source out(package_, c_name(record.name));
    out.doc({html(record.comment), code((record.is_union ? "union " : "struct ") + record.name),
             provenance(record.origin)});
    out.open_namespace();
    out.gap();
    out.line("public static final long SIZE = {}L;", record.size);
    std::vector<std::string> arguments{string_literal(record.name), "SIZE",
                                       std::to_string(record.alignment)};
    for (const CField& member : record.fields) {
      const std::string offset = upper_case(member.name) + "_OFFSET";
      out.line("public static final long {} = {}L;", offset, member.offset);
      arguments.push_back(fmt::format("Layouts.field({}, {}, {})", string_literal(member.name),
                                      offset, layout(member.type)));
    }
    out.gap();
    out.list("public static final GroupLayout LAYOUT = Layouts.record(", arguments, ");");
    out.doc({"Allocates one, all zeros."});
    out.method("public static MemorySegment allocate(SegmentAllocator allocator)",
               "return allocator.allocate(LAYOUT).fill((byte) 0);");
    for (const CField& member : record.fields) field(out, member);
    files.push_back(out.finish());
  }
}

}  // namespace clframe::gen::java
