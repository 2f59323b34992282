// The raw and the flat layer.
#include "emit/java/c_declarations.hpp"
#include "emit/java/layers.hpp"
#include "emit/java/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

constexpr const char* kRaw = "org.clframe.raw";
constexpr const char* kFlat = "org.clframe.abi";

OutputFile core(const CApi& api, const CDeclarations& declarations) {
  Source out(kRaw, "CL");
  out.doc({"Every constant of OpenCL, and the functions of its core.",
           "Using a constant needs no loader. Calling a function that the object's platform lacks "
           "can crash."});
  out.open_namespace();
  declarations.constants(out);
  for (const CFunction& function : api.functions) {
    if (!function.origin.extension.empty()) continue;
    declarations.function(out, function, "Loader.function(" + string_literal(function.name) + ",");
  }
  return out.finish();
}

OutputFile extensions(const CApi& api, const CDeclarations& declarations) {
  Source out(kRaw, "CLExtensions");
  out.doc(
      {"The extension functions of one platform. Each is looked up at its first call, and "
       "throws {@link org.clframe.OpenCLException} if the platform lacks it."});
  out.open("public final class CLExtensions {");
  out.line("private final ExtensionTable table;");
  out.gap();
  out.method("private CLExtensions(ExtensionTable table)", "this.table = table;");
  out.doc({"The functions of the extensions that a platform or one of its devices lists."});
  out.method("public static CLExtensions of(MemorySegment platform)",
             "return new CLExtensions(ExtensionTable.checked(platform));");
  out.doc(
      {"Whatever a platform or the loader has an address for, listed or not. Loaders give "
       "addresses for functions that the driver lacks, and calling those can crash."});
  out.method("public static CLExtensions unchecked(MemorySegment platform)",
             "return new CLExtensions(ExtensionTable.unchecked(platform));");
  for (const CFunction& function : api.functions) {
    if (function.origin.extension.empty()) continue;
    declarations.function(out, function, "Linking.indirect(",
                          fmt::format("this.table.find({}, {})", string_literal(function.name),
                                      string_literal(function.origin.extension)));
  }
  return out.finish();
}

OutputFile types(const CApi& api, const CDeclarations& declarations) {
  Source out(kRaw, "CLTypes");
  out.doc(
      {"The layouts of OpenCL's typedefs, handles and vectors. A struct has a class of its own."});
  out.open_namespace();
  const auto add = [&](const std::string& type, const std::string& name, const std::string& value) {
    out.list(fmt::format("public static final {} {} = ", type, c_name(name)), {value}, ";");
  };
  const auto add_alias = [&](const std::string& name, const CType& target) {
    const std::string layout = declarations.layout(target);
    if (layout == "JAVA_VOID") return;
    if (layout.starts_with("JAVA_")) {
      add("ValueLayout.Of" + pascal_case(carrier(target.primitive)), name, layout);
    } else {
      add(layout == "ADDRESS" ? "AddressLayout" : "MemoryLayout", name, layout);
    }
  };
  out.gap();
  for (const CVector& vector : api.vectors) {
    add("GroupLayout", vector.name,
        fmt::format("Layouts.vector({}, {}, {}, {})", string_literal(vector.name),
                    declarations.layout(vector.element), vector.lanes, vector.size));
  }
  out.gap();
  for (const CHandle& handle : api.handles) add("AddressLayout", handle.name, "ADDRESS");
  out.gap();
  for (const CTypedef& alias : api.typedefs) add_alias(alias.name, alias.target);
  return out.finish();
}

OutputFile callbacks(const CApi& api, const CDeclarations& declarations) {
  Source out(kRaw, "CLCallbacks");
  out.doc(
      {"The type of each callback parameter, for {@link java.lang.foreign.Linker#upcallStub}."});
  out.open_namespace();
  for (const CFunction& function : api.functions) {
    for (const CParameter& parameter : function.signature.parameters) {
      if (parameter.type.base != TypeBase::Function) continue;
      out.doc({code(c_spelling(parameter.type))});
      out.open("public static final FunctionDescriptor {}_{} =", function.name, parameter.name);
      out.indent();
      declarations.descriptor(out, "", *parameter.type.function, ";");
      out.close();
      out.close();
    }
  }
  return out.finish();
}

OutputFile requirements(const std::vector<std::string>& words) {
  Source out("org.clframe.internal", "Requirements");
  out.doc({"What this binding needs of libclframe."});
  out.open("final class Requirements {");
  out.line("private Requirements() {}");
  out.gap();
  // One string constant can't pass 64 KiB, so the pieces are joined at run time.
  out.open("static String text() {");
  out.open("return String.join(");
  out.indent();
  std::string pieces = "\" \"";
  for (const std::string& piece : wrap(join(words, " "), 88)) {
    pieces += ",\n" + string_literal(piece);
  }
  out.line(pieces + ");");
  out.close();
  out.close();
  out.close("}");
  return out.finish();
}

}  // namespace

void emit_raw(const CApi& api, OutputFiles& files) {
  const CDeclarations declarations(api, kRaw);
  for (const auto file : {core, extensions, types, callbacks}) {
    files.push_back(file(api, declarations));
  }
  declarations.records(files);
}

void emit_flat(const Api& api, OutputFiles& files) {
  const CDeclarations declarations(api.flat, kFlat);
  Source out(kFlat, "Abi");
  out.doc(
      {"The constants and functions of libclframe. Give each function the pointer of a "
       "{@link Frame}, and its status to {@link Frame#check}."});
  out.open_namespace();
  declarations.constants(out);
  for (const CFunction& function : api.flat.functions) {
    declarations.function(out, function, "Shim.function(" + string_literal(function.name) + ",");
  }
  files.push_back(out.finish());
  declarations.records(files);
  files.push_back(requirements(api.requirements));
}

}  // namespace clframe::gen::java
