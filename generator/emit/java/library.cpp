// A library's class for Java, over org.clframe.LibraryFunction.
#include <set>

#include "emit/java/names.hpp"
#include "emit/java/source.hpp"
#include "library/emit.hpp"
#include "support/text.hpp"

namespace clframe::gen::library {
namespace {

using java::html;
using java::Source;

std::string number_type(const std::string& number) {
  if (number == "half" || number == "float" || number == "cfloat") return "float";
  if (number == "double" || number == "cdouble") return "double";
  return number == "uint" || number == "size" || number.ends_with("long") ? "long" : "int";
}

class ClassWriter {
 public:
  ClassWriter(const Module& module, const std::string& package)
      : module_(&module),
        package_(package),
        out_(package, class_name(upper_case(module.name.substr(0, 1)) + module.name.substr(1))) {}

  OutputFile write() {
    std::vector<std::string> paragraphs{
        html(module_->name) +
        ", for clframe's objects. A failure throws {@link org.clframe.OpenCLException}."};
    for (const auto& [name, reason] : module_->left_out)
      paragraphs.push_back(java::code(name) + " is not bound: " + html(reason) + '.');
    out_.doc(paragraphs);
    out_.open("public final class {} {{", out_.name());
    out_.open("private static final String LIBRARY = String.join(");
    out_.line("\"\\n\",");
    for (const std::string& line : module_->description)
      out_.line(java::string_literal(line) + (&line == &module_->description.back() ? ");" : ","));
    out_.close();
    out_.gap();
    out_.line("private {}() {{}}", out_.name());
    for (const Enumeration& each : module_->enumerations) write_enumeration(each);
    for (const HandleType& each : module_->handles) write_handle(each);
    for (const Function& each : module_->functions) write_function(each);
    out_.close("}");

    std::string head = fmt::format("// {}\npackage {};\n\n", module_->notice, package_);
    for (const std::string& name : imports_) head += "import " + name + ";\n";
    return {out_.name() + ".java", head + '\n' + out_.text()};
  }

 private:
  /// A name that hides none of the classes that the module may import.
  static std::string class_name(const std::string& name) {
    const bool is_taken = matches(
        "Buffer|BufferLike|CommandQueue|Context|Device|Enum|Event|IllegalArgumentException|Kernel|"
        "Objects|Platform|Program|Record|Sampler",
        name);
    return is_taken ? name + '_' : java::type_name(name);
  }

  std::string use(const std::string& name, const std::string& package = "org.clframe") {
    imports_.insert(package + '.' + name);
    return name;
  }

  std::string type_of(const Value& value) {
    if (value.kind == Kind::Number)
      return number_type(value.type) + (value.is_list || is_complex(value.type) ? "[]" : "");
    if (value.kind == Kind::Object) return use(value.type);
    if (value.kind != Kind::Text && value.kind != Kind::Memory) return class_name(value.type);
    if (!value.is_list) return value.kind == Kind::Text ? "String" : use("BufferLike");
    return use("List", "java.util") +
           (value.kind == Kind::Text ? "<String>" : "<? extends " + use("BufferLike") + '>');
  }

  void write_enumeration(const Enumeration& enumeration) {
    const std::string name = class_name(enumeration.name);
    out_.doc({html(enumeration.comment)});
    out_.open("public enum {} {{", name);
    for (const Member& member : enumeration.members) {
      out_.doc({html(member.comment)});
      out_.line("{}({}L){}", java::constant_name(member.name), member.value,
                &member == &enumeration.members.back() ? ';' : ',');
    }
    out_.gap();
    out_.line("private final long value;");
    out_.gap();
    out_.method(name + "(long value)", "this.value = value;");
    out_.doc({"The number that stands for it in C."});
    out_.method("public long value()", "return value;");
    out_.close("}");
  }

  void write_handle(const HandleType& handle) {
    const std::string name = class_name(handle.name);
    out_.doc({html(summary(handle))});
    out_.open("public static final class {} extends {} {{", name, use("LibraryHandle"));
    out_.method(fmt::format("private {}(LibraryFunction.Outputs outputs)", name),
                "super(outputs);");
    out_.close("}");
  }

  void write_function(const Function& function) {
    out_.gap();
    out_.open("private static final {} {} = new LibraryFunction(", use("LibraryFunction"),
              constant_of(function));
    out_.line("LIBRARY,");
    const std::vector<std::string> lines = description_lines(function);
    for (const std::string& line : lines)
      out_.line((&line == &lines.front() ? "" : "+ ") + java::string_literal(line) +
                (&line == &lines.back() ? ");" : ""));
    out_.close();
    if (function.outputs.size() > 1) {
      std::vector<std::string> components;
      std::vector<std::string> paragraphs{"What {@link #" + java::member_name(function.name) +
                                          "} gives."};
      for (const Value& each : function.outputs) {
        const std::string name = java::member_name(each.name);
        components.push_back(type_of(each) + ' ' + name);
        paragraphs.push_back("@param " + name + ' ' +
                             html(each.comment.empty() ? each.name : each.comment));
      }
      out_.doc(paragraphs);
      out_.list("public record " + result_type(function) + '(', components, ") {}");
    }
    write_form(function, false);
    if (function.has_async_form()) write_form(function, true);
  }

  static std::string constant_of(const Function& function) {
    return "C_" + upper_case(function.name);
  }

  std::string result_type(const Function& function) {
    if (function.outputs.empty()) return "void";
    return function.outputs.size() == 1 ? type_of(function.outputs[0])
                                        : pascal_case(function.name) + "Result";
  }

  std::string argument_of(const Value& value, const std::string& name) {
    if (value.kind == Kind::Enumeration) return name + ".value()";
    const bool needs_check = (value.is_list || value.kind == Kind::Text) && !value.is_optional;
    const std::string checked = needs_check ? fmt::format("{}.requireNonNull({}, \"{}\")",
                                                          use("Objects", "java.util"), name, name)
                                            : name;
    return value.kind == Kind::Number && is_complex(value.type)
               ? fmt::format("LibraryFunction.complex({}, \"{}\")", checked, name)
               : checked;
  }

  std::string output_of(const Value& value) {
    const std::string type = type_of(value);
    if (value.kind == Kind::Handle) return fmt::format("new {}(result)", type);
    if (value.kind == Kind::Enumeration)
      return fmt::format("result.member({0}.values(), {0}::value)", type);
    if (value.kind == Kind::Object) return fmt::format("result.object({}.class)", type);
    if (value.kind == Kind::Text) return "result.text()";
    const std::string number = pascal_case(number_type(value.type));
    if (!type.ends_with("[]")) return fmt::format("result.next{}()", number);
    if (!is_complex(value.type)) return fmt::format("result.next{}s(result.nextInt())", number);
    return fmt::format("result.next{}s(2{})", number, value.is_list ? " * result.nextInt()" : "");
  }

  void write_form(const Function& function, bool is_async) {
    std::vector<std::string> paragraphs{html(summary(function, is_async)),
                                        java::code(function.c_name)};
    std::vector<std::string> parameters;
    std::vector<std::string> arguments{function.is_command ? "waitFor" : "null"};
    for (const Value& each : function.inputs) {
      const std::string name = java::parameter_name(each.name);
      const bool is_pair = each.kind == Kind::Number && is_complex(each.type);
      if (is_pair && !each.is_list) {
        for (const char* part : {"Real", "Imaginary"}) {
          parameters.push_back(number_type(each.type) + ' ' + name + part);
          arguments.push_back(name + part);
        }
        continue;
      }
      parameters.push_back(type_of(each) + ' ' + name);
      arguments.push_back(argument_of(each, name));
      const std::string comment =
          html(each.comment) +
          (is_pair ? " Each number is its real and then its imaginary part." : "") +
          (each.is_optional ? " It may be null." : "");
      if (!comment.empty()) paragraphs.push_back("@param " + name + ' ' + comment);
    }
    if (function.is_command) {
      parameters.push_back(use("Event") + "... waitFor");
      paragraphs.push_back(std::string("@param waitFor ") + kWaitForComment);
    }
    // A lone array would otherwise be taken for the list of arguments.
    if (arguments.size() == 2) arguments.back().insert(0, "(Object) ");

    out_.doc(paragraphs);
    out_.list(fmt::format("public static {} {}(", is_async ? "Event" : result_type(function),
                          java::member_name(function.name + (is_async ? "_async" : ""))),
              parameters, ") {");
    out_.indent();
    const char* lead = is_async ? "return " : (function.outputs.empty() ? "" : "var result = ");
    out_.list(lead + constant_of(function) + (is_async ? ".start(" : ".call("), arguments, ");");
    const auto outputs =
        spelt(function.outputs, [&](const Value& each) { return output_of(each); });
    if (outputs.size() == 1) out_.line("return {};", outputs[0]);
    if (outputs.size() > 1) out_.list("return new " + result_type(function) + '(', outputs, ");");
    out_.close("}");
  }

  const Module* module_;
  std::string package_;
  Source out_;
  std::set<std::string> imports_;
};

}  // namespace

OutputFile emit_java(const Module& module, const std::string& package) {
  return ClassWriter(module, package).write();
}

}  // namespace clframe::gen::library
