// The Python module of `clframe-gen kernels`. clframe.kernel_modules has what it builds on.
#include "emit/python/names.hpp"
#include "kernels/emitters.hpp"
#include "support/text.hpp"

namespace clframe::gen::kernels {
namespace {

using Kind = Element::Kind;
using Takes = Parameter::Takes;

class Emitter {
 public:
  explicit Emitter(const Module& module) : module_(module) {}

  std::string write() {
    out_.line("# " + module_.notice());
    out_.line("# fmt: off\n# ruff: noqa: E501, E741, E742, E743, RUF100");
    python::docstring(out_, {fmt::format("The kernels of {}, and their types.", module_.c_name)});
    out_.line("\nfrom __future__ import annotations\n");
    out_.line("import clframe as _cl\nfrom clframe import kernel_modules as _modules");
    for (const Enum& type : module_.enums) write(type);
    for (const Record& type : module_.records) write(type);
    write_class();
    write_source();
    return out_.text();
  }

 private:
  /// The class of a value.
  [[nodiscard]] std::string class_of(const Element& element) const {
    return element.kind == Kind::Number ? "_cl." + element.number_name()
                                        : module_.type_name(element);
  }

  [[nodiscard]] std::string given(const Element& element) const {
    if (element.kind != Kind::Number || element.is_vector()) return class_of(element);
    return facts(element.number).is_real ? "float" : "int";
  }

  [[nodiscard]] std::string taken(const Element& element) const {
    if (!element.is_vector()) return given(element);
    const bool is_real = facts(element.number).is_real;
    const std::vector<std::string> lanes(element.lanes, is_real ? "float" : "int");
    const bool takes_complex = is_real && element.lanes == 2 && element.number != Number::Half;
    return fmt::format("{} | tuple[{}]{}", class_of(element), join(lanes, ", "),
                       takes_complex ? " | complex" : "");
  }

  [[nodiscard]] std::string annotation(const Parameter& parameter) const {
    switch (parameter.takes) {
      case Takes::Value:
        return taken(parameter.element);
      case Takes::Array:
        return "_modules.Pointer";
      case Takes::Local:
        return "int | _cl.LocalMemory";
      case Takes::Image:
        return "_cl.Image";
      case Takes::Sampler:
        return "_cl.Sampler";
      case Takes::Pipe:
        return "_cl.Pipe";
      case Takes::Queue:
        return "_cl.CommandQueue";
    }
    return {};
  }

  /// The parameter's entry in its kernel's `Signature`.
  [[nodiscard]] std::string entry(const Parameter& parameter) const {
    if (parameter.takes == Takes::Value) return class_of(parameter.element);
    if (parameter.takes != Takes::Local) return "_modules.OBJECT";
    const bool is_bytes = parameter.element.kind == Kind::Void;
    return fmt::format("_modules.Local({})", is_bytes ? "" : class_of(parameter.element));
  }

  static std::string nested(std::string type, const Field& field, bool is_taken) {
    for (std::size_t i = 0; i < field.lengths.size(); ++i)
      type = is_taken ? "_modules.Sequence[" + type + "]" : "tuple[" + type + ", ...]";
    return type;
  }

  void write(const Enum& type) {
    out_.line("\n");
    out_.line("@_modules.stored_as(_cl.{})", facts(type.number).name);
    out_.open("class {}(_modules.Enum):", type.name);
    python::docstring(out_, summary_of(type));
    out_.line();
    for (const Enumerator& each : type.enumerators) {
      out_.line("{} = {}", each.name, type.decimal(each));
      if (!each.comment.empty()) python::docstring(out_, each.comment);
    }
    out_.close();
  }

  void write(const Record& type) {
    out_.line("\n");
    out_.open("class {}(_modules.Record, size={}, alignment={}, fields=(", type.name, type.size,
              type.alignment);
    for (const Field& field : type.fields) {
      std::string lengths;
      for (const std::uint64_t length : field.lengths) lengths += fmt::format(", {}", length);
      out_.line("_modules.field(\"{}\", {}, {}{}),", field.name, field.offset,
                class_of(field.element), lengths);
    }
    out_.close();
    out_.open(")):");
    python::docstring(out_, summary_of(type));
    out_.line();
    std::vector<std::string> names;
    for (const Field& field : type.fields) {
      out_.line("{}: {}", field.name, nested(given(field.element), field, false));
      python::docstring(out_, summary_of(field));
      names.push_back(field.name);
    }
    out_.gap();
    out_.open("def __init__(");
    out_.line("self,");
    for (const Field& field : type.fields)
      out_.line("{}: {} | None = None,", field.name, nested(taken(field.element), field, true));
    out_.close();
    out_.open(") -> None:");
    out_.list("super().__init__(", names, ")");
    out_.close();
    out_.close();
  }

  void write_class() {
    out_.line("\n");
    out_.open("class {}(_modules.Module, signatures=(", module_.name);
    for (const Kernel& kernel : module_.kernels) {
      std::vector<std::string> entries{python::text_literal(kernel.c_name)};
      for (const Parameter& parameter : kernel.parameters) entries.push_back(entry(parameter));
      out_.list("_modules.Signature(", entries, "),");
    }
    out_.close();
    out_.open(")):");
    python::docstring(out_,
                      {fmt::format("The kernels of {}, built for a context.", module_.c_name)});
    out_.line(R"(
def __init__(
    self, context: _cl.Context, options: str = "", *, defines: _modules.Defines | None = None
) -> None:
    """Builds the kernels. A define that changes a signature or a layout is refused."""
    super().__init__(context, _SOURCE, _FILES, options, defines))");
    for (std::size_t i = 0; i < module_.kernels.size(); ++i) {
      write_method(i, false);
      write_method(i, true);
    }
    out_.close();
  }

  void write_method(std::size_t index, bool is_async) {
    const Kernel& kernel = module_.kernels[index];
    const LaunchNames& launch = kernel.launch;
    out_.gap();
    out_.line("@_modules.launches({}{})", index, is_async ? ", with_event=True" : "");
    out_.open("def {}(", is_async ? kernel.async_name : kernel.name);
    out_.line("self, {}: _cl.CommandQueue, {}: _modules.Range, /,", launch.queue, launch.range);
    python::Section section{"Args", {}};
    std::vector<std::string> names;
    for (const Parameter& parameter : kernel.parameters) {
      out_.line("{}: {},", parameter.name, annotation(parameter));
      section.items.emplace_back(parameter.name, parameter.description());
      names.push_back(parameter.name);
    }
    out_.line("*, {}: _modules.Range | None = None, {}: _modules.Range | None = None,",
              launch.local_size, launch.offset);
    out_.line("{}: _modules.Events = None, {}: bool = False,", launch.wait_for, launch.round_up);
    out_.close();
    out_.open(") -> {}:", is_async ? "_cl.Event" : "None");
    std::vector<std::string> summary = summary_of(kernel);
    if (is_async) summary.back() += " Returns the launch's event.";
    python::docstring(out_, summary, section);
    out_.list(is_async ? "return self._launch_async(" : "self._launch(",
              {std::to_string(index), launch.queue, launch.range, '[' + join(names, ", ") + ']',
               launch.local_size, launch.offset, launch.wait_for, launch.round_up},
              ")");
    out_.close();
  }

  void write_text(const std::string& head, std::string_view text, std::string_view tail) {
    out_.open(head + '(');
    for (const std::string_view line : lines_in(text)) {
      std::string literal = python::text_literal(line.substr(0, line.size() - 1));
      out_.line(literal.insert(literal.size() - 1, "\\n"));
    }
    out_.close(tail);
  }

  void write_source() {
    out_.line("\n");
    out_.open("_FILES = {");
    for (const SourceFile& file : module_.files)
      write_text(python::text_literal(file.name) + ": ", file.text, "),");
    out_.close("}");
    write_text("_SOURCE = ", module_.source, ")");
  }

  const Module& module_;  // NOLINT(*-avoid-const-or-ref-data-members): an emitter is never copied.
  Writer out_{4};
};

}  // namespace

OutputFile python_module(const Module& module) { return {{}, Emitter(module).write()}; }

}  // namespace clframe::gen::kernels
