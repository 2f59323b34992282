// The Java class of `clframe-gen kernels`. org.clframe.KernelModule has what it builds on.
#include "emit/java/kernel_file.hpp"
#include "emit/java/names.hpp"
#include "kernels/emitters.hpp"
#include "support/text.hpp"

namespace clframe::gen::kernels {
namespace {

using java::KernelSource;
using Kind = Element::Kind;
using Takes = Parameter::Takes;

/// A constant has at most 65535 bytes of modified UTF-8, which can be half as long again as UTF-8.
constexpr std::size_t kMostConstantBytes = 40000;

/// The Java type that holds an array's elements on the host.
std::string host_type(KernelSource& out, const Element& element) {
  if (element.kind == Kind::Void) return "?";
  if (element.kind == Kind::Record) return out.list_of(out.module().type_name(element));
  const unsigned size = facts(element.number).size;
  if (size <= 2) return size == 1 ? "byte[]" : "short[]";
  return java::scalar_type(java::enum_scalar(element.number)) + "[]";
}

std::string type_of(KernelSource& out, const Parameter& parameter) {
  switch (parameter.takes) {
    case Takes::Value:
      return out.value_type(parameter.element);
    case Takes::Array:
      return out.ours("DeviceArray") + '<' + host_type(out, parameter.element) + '>';
    case Takes::Local:
      return "long";
    case Takes::Image:
      return out.ours("Image");
    case Takes::Sampler:
      return out.ours("Sampler");
    case Takes::Pipe:
      return out.ours("Pipe");
    case Takes::Queue:
      return out.ours("CommandQueue");
  }
  return {};
}

std::string local_type_name(std::size_t kernel, std::size_t parameter) {
  return fmt::format("LOCAL_{}_{}", kernel, parameter);
}

bool is_typed_local(const Parameter& parameter) {
  return parameter.takes == Takes::Local && parameter.element.kind != Kind::Void;
}

std::string argument(KernelSource& out, const Parameter& parameter, const std::string& local_type) {
  if (is_typed_local(parameter))
    return fmt::format("new {}({}, {})", out.ours("LocalArray"), local_type, parameter.name);
  if (parameter.takes == Takes::Local)
    return fmt::format("new {}({})", out.ours("LocalMemory"), parameter.name);
  return parameter.name + (parameter.takes == Takes::Value && parameter.element.kind == Kind::Enum
                               ? ".value()"
                               : "");
}

void write_method(KernelSource& out, std::size_t index, bool is_async, bool waits) {
  const Kernel& kernel = out.module().kernels[index];
  const LaunchNames& launch = kernel.launch;
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::vector<std::string> tags;
  const auto add = [&](const std::string& type, const std::string& name, const std::string& value,
                       const std::string& text) {
    parameters.push_back(type + ' ' + name);
    arguments.push_back(value);
    tags.push_back("@param " + name + ' ' + java::html(text));
  };
  add(out.ours("CommandQueue"), launch.queue, launch.queue, "the queue");
  if (waits) {
    add(out.list_of(out.ours("Event")), launch.wait_for, launch.wait_for,
        "the events that must complete first");
  }
  add(out.ours("Range"), launch.range, launch.range, "the work-items");
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    add(type_of(out, parameter), parameter.name,
        argument(out, parameter, local_type_name(index, i)), parameter.description());
  }
  if (is_async) tags.emplace_back("@return the launch's event");
  out.plain_doc(summary_of(kernel), tags);
  out.list(fmt::format("public {} {}(", is_async ? out.ours("Event") : "void",
                       is_async ? kernel.async_name : kernel.name),
           parameters, ") {");
  out.indent();
  out.list(fmt::format("{}this.kernel{}.launch{}(", is_async ? "return " : "", index,
                       is_async ? "Async" : ""),
           arguments, ");");
  out.close("}");
}

/// Writes the arguments of a call that joins them to the text.
void write_text(KernelSource& out, const std::string& head, std::string_view text) {
  out.open(head);
  std::size_t bytes = 0;
  std::string pending;
  for (std::string_view line : lines_in(text)) {
    while (!line.empty()) {
      // A very long line is cut before the first byte of a character.
      std::size_t size = std::min(line.size(), kMostConstantBytes);
      while (size < line.size() && (static_cast<unsigned char>(line[size]) & 0xC0U) == 0x80U)
        --size;
      const bool is_full = bytes + size > kMostConstantBytes;
      if (!pending.empty()) out.line(pending + (is_full ? "," : " +"));
      bytes = (is_full ? 0 : bytes) + size;
      const bool ends_line = size == line.size();
      pending = java::string_literal(line.substr(0, ends_line ? size - 1 : size));
      if (ends_line) pending.insert(pending.size() - 1, "\\n");
      line.remove_prefix(size);
    }
  }
  out.line(pending + ')');
  out.close();
}

void write_source(KernelSource& out) {
  const std::string source = out.ours("ProgramSource");
  const std::string string = out.imported("java.lang.String");
  out.gap();
  out.open("private static {} source() {{", source);
  write_text(out, fmt::format("return {}.of({}.join(\"\",", source, string), out.module().source);
  for (const SourceFile& file : out.module().files) {
    write_text(
        out, fmt::format(").withHeader({}, {}.join(\"\",", java::string_literal(file.name), string),
        file.text);
  }
  out.line(");");
  out.close("}");
}

void write_construction(KernelSource& out) {
  const Module& module = out.module();
  std::string statements = "super(context, source(), defines, options);";
  for (std::size_t k = 0; k < module.kernels.size(); ++k) {
    const Kernel& kernel = module.kernels[k];
    for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
      if (!is_typed_local(kernel.parameters[i])) continue;
      out.line("private static final {}<?> {} = {};", out.ours("ElementType"),
               local_type_name(k, i), out.element_type(kernel.parameters[i].element));
    }
    out.line("private final {} kernel{};", out.ours("Kernel"), k);
    statements += fmt::format("\nkernel{} = kernel({});", k, java::string_literal(kernel.c_name));
  }
  const std::string map = out.imported("java.util.Map");
  const std::string string = out.imported("java.lang.String");
  const std::string head = fmt::format("public {}({} context", module.name, out.ours("Context"));
  const std::string defines = fmt::format("{}, {}<{}, ?> defines", head, map, string);
  out.plain_doc({"Builds the kernels for every device of the context."});
  out.method(head + ')', fmt::format("this(context, {}.of());", map));
  out.plain_doc({"Builds them with macros. One that changes a signature or a layout is refused."});
  out.method(defines + ')', "this(context, defines, \"\");");
  out.plain_doc({"Builds them with macros, and with options for the compiler."});
  out.method(fmt::format("{}, {} options)", defines, string), statements);
}

}  // namespace

OutputFile java_module(const Module& module, const std::string& package) {
  KernelSource out(module, package);
  out.plain_doc({fmt::format("The kernels of {}, built for a context.", module.c_name)});
  out.open("public final class {} extends {} {{", module.name, out.ours("KernelModule"));
  write_construction(out);
  for (std::size_t i = 0; i < module.kernels.size(); ++i) {
    for (const bool is_async : {false, true}) {
      write_method(out, i, is_async, false);
      write_method(out, i, is_async, true);
    }
  }
  java::write_kernel_types(out);
  write_source(out);
  out.close("}");
  return out.file();
}

}  // namespace clframe::gen::kernels
