// The Rust module of `clframe-gen kernels`. clframe::kernel_modules has what it builds on. It has
// no inner attribute and no `use`, so it suits both `mod` and `include!`.
#include <algorithm>
#include <ranges>

#include "emit/rust/naming.hpp"
#include "kernels/emitters.hpp"
#include "support/text.hpp"

namespace clframe::gen::kernels {
namespace {

using Kind = Element::Kind;
using Takes = Parameter::Takes;

/// A program need not use every item, and the names are those of the kernels' author.
constexpr std::string_view kTypeLints =
    "#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]";
constexpr std::string_view kMethodLints =
    "#[allow(dead_code, clippy::disallowed_names, clippy::len_without_is_empty)]\n"
    "#[allow(clippy::new_ret_no_self, clippy::self_named_constructors)]\n"
    "#[allow(clippy::should_implement_trait, clippy::too_many_arguments)]\n"
    "#[allow(clippy::wrong_self_convention)]\n"
    "#[rustfmt::skip]";
constexpr std::size_t kLongestTuple = 16;

std::string scalar(Number number) {
  if (number == Number::Half) return "::clframe::Half";
  const NumberFacts& about = facts(number);
  const char sign = about.is_signed ? 'i' : 'u';
  return fmt::format("{}{}", about.is_real ? 'f' : sign, about.size * 8);
}

class Emitter {
 public:
  explicit Emitter(const Module& module) : module_(module) {}

  std::string write() {
    out_.line("// " + module_.notice());
    for (const Enum& type : module_.enums) write(type);
    for (const Record& type : module_.records) write(type);
    write_class();
    return out_.text();
  }

 private:
  [[nodiscard]] std::string type_of(const Element& element) const {
    if (element.kind == Kind::Void) return "::clframe::kernel_modules::Void";
    if (element.kind != Kind::Number) return module_.type_name(element);
    return element.is_vector() ? "::clframe::vector::" + element.number_name()
                               : scalar(element.number);
  }

  [[nodiscard]] std::string type_of(const Field& field) const {
    std::string type = type_of(field.element);
    for (const std::uint64_t length : std::views::reverse(field.lengths))
      type = fmt::format("[{}; {}]", type, length);
    return type;
  }

  [[nodiscard]] std::string type_of(const Parameter& parameter) const {
    const Element& element = parameter.element;
    switch (parameter.takes) {
      case Takes::Value:
        if (element.is_vector())
          return fmt::format("impl ::clframe::kernel_modules::Lanes<{}>", type_of(element));
        return type_of(element);
      case Takes::Array:
        return fmt::format("impl ::clframe::kernel_modules::Pointer<{}>", type_of(element));
      case Takes::Local:
        return "usize";
      case Takes::Image:
        return "&::clframe::Image";
      case Takes::Sampler:
        return "&::clframe::Sampler";
      case Takes::Pipe:
        return "&::clframe::Pipe";
      case Takes::Queue:
        return "&::clframe::CommandQueue";
    }
    return {};
  }

  [[nodiscard]] std::string argument(const Parameter& parameter) const {
    if (parameter.takes != Takes::Local) return parameter.name;
    if (parameter.element.kind == Kind::Void)
      return "::clframe::LocalMemory(" + parameter.name + ")";
    return fmt::format("::clframe::LocalMemory::of::<{}>({})", type_of(parameter.element),
                       parameter.name);
  }

  void doc(const std::vector<std::string>& paragraphs) {
    for (const std::string& paragraph : paragraphs) {
      if (&paragraph != &paragraphs.front()) out_.line("///");
      rust::write_text(out_, paragraph);
    }
  }

  void write(const Enum& type) {
    out_.gap();
    doc(summary_of(type));
    out_.line("#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]\n#[repr(transparent)]");
    out_.line("{}\npub struct {}(pub {});\n", kTypeLints, type.name, scalar(type.number));
    out_.open("#[allow(dead_code)]\n#[rustfmt::skip]\nimpl {} {{", type.name);
    std::vector<std::string> names;
    for (const Enumerator& each : type.enumerators) {
      doc(each.comment.empty() ? std::vector{each.c_name + '.'} : each.comment);
      out_.line("pub const {}: Self = Self({});", each.name, type.decimal(each));
      names.push_back(each.name);
    }
    out_.close("}\n");
    write_plain_data(type.name);
    write_macro("module_enum", fmt::format("{}({})", type.name, scalar(type.number)), names);
  }

  void write_macro(std::string_view name, const std::string& subject,
                   const std::vector<std::string>& items) {
    out_.open("#[rustfmt::skip]\n::clframe::{}! {{", name);
    out_.line("{}:\n{}", subject, join(items, ",\n"));
    out_.close("}");
  }

  void write_plain_data(const std::string& name) {
    for (const char* trait : {"Zeroable", "Pod"}) {
      out_.line("// SAFETY: it is made of numbers, and every byte belongs to one.");
      out_.line("unsafe impl ::clframe::{} for {} {{}}", trait, name);
    }
  }

  /// The `repr` with which Rust can have the fields as its own; empty if there is none.
  [[nodiscard]] std::string repr_with_fields(const Record& type) const {
    if (type.has_overlaps()) return {};
    const auto is_aligned = [&](const Field& field) {
      const std::uint64_t alignment = field.element.kind == Kind::Record
                                          ? module_.records[field.element.index].alignment
                                          : module_.size_of(field.element);
      return alignment <= type.alignment && field.offset % alignment == 0;
    };
    if (std::ranges::all_of(type.fields, is_aligned))
      return fmt::format("C, align({})", type.alignment);
    // A packed struct can't hold a type that has `align`.
    const auto can_be_packed = [](const Field& field) {
      return field.element.kind != Kind::Record && !field.element.is_vector();
    };
    return type.alignment == 1 && std::ranges::all_of(type.fields, can_be_packed) ? "C, packed"
                                                                                  : "";
  }

  void write(const Record& type) {
    const std::string repr = repr_with_fields(type);
    out_.gap();
    doc(summary_of(type));
    out_.line("#[derive(Clone, Copy)]\n#[repr({})]\n{}\n#[rustfmt::skip]",
              repr.empty() ? fmt::format("C, align({})", type.alignment) : repr, kTypeLints);
    if (repr.empty()) {
      write_accessors(type);
    } else {
      write_fields(type);
    }
    write_plain_data(type.name);
    std::vector<std::string> fields;
    fields.reserve(type.fields.size());
    for (const Field& field : type.fields)
      fields.push_back(repr.empty() ? field.name + "()"
                                    : fmt::format("{} @ {}", field.name, field.offset));
    write_macro("module_record",
                fmt::format("{}, size {}, alignment {}", type.name, type.size, type.alignment),
                fields);
  }

  void write_fields(const Record& type) {
    out_.open("pub struct {} {{", type.name);
    std::uint64_t end = 0;
    const auto pad_to = [&](std::uint64_t offset) {
      if (offset > end) out_.line("#[doc(hidden)]\npub _padding{}: [u8; {}],", end, offset - end);
    };
    for (const Field& field : type.fields) {
      pad_to(field.offset);
      doc(summary_of(field));
      out_.line("pub {}: {},", field.name, type_of(field));
      end = field.offset + field.size;
    }
    pad_to(type.size);
    out_.close("}\n");
  }

  void write_accessors(const Record& type) {
    out_.line("pub struct {}([u8; {}]);\n", type.name, type.size);
    out_.open("{}\nimpl {} {{", kMethodLints, type.name);
    for (const Field& field : type.fields) {
      out_.gap();
      doc(summary_of(field));
      out_.line(R"(pub fn {name}(&self) -> {type} {{
    ::clframe::kernel_modules::read(&self.0, {offset})
}}

/// Sets `{name}`.
pub fn {setter}(&mut self, value: {type}) -> &mut Self {{
    ::clframe::kernel_modules::write(&mut self.0, {offset}, value);
    self
}})",
                fmt::arg("name", field.name), fmt::arg("setter", field.setter),
                fmt::arg("type", type_of(field)), fmt::arg("offset", field.offset));
    }
    out_.close("}\n");
  }

  void write_text(const std::string& head, std::string_view text, std::string_view tail) {
    std::vector<std::string> literals;
    for (const std::string_view line : lines_in(text)) {
      std::string literal = rust::quoted(line.substr(0, line.size() - 1));
      literals.push_back(literal.insert(literal.size() - 1, "\\n"));
    }
    if (literals.size() == 1) {
      out_.line("{}{}{}", head, literals.front(), tail);
      return;
    }
    out_.open(head + "concat!(");
    out_.line(join(literals, ",\n"));
    out_.close(')' + std::string(tail));
  }

  void write_class() {
    out_.gap();
    doc({fmt::format("The kernels of {}, built for a context.", module_.c_name)});
    out_.line("#[derive(Clone, Debug)]\n{}\n#[rustfmt::skip]", kTypeLints);
    out_.line("pub struct {}(::clframe::kernel_modules::Module<{}>);\n", module_.name,
              module_.kernels.size());
    out_.open("{}\nimpl {} {{", kMethodLints, module_.name);
    out_.line(R"(/// Builds the kernels for every device of the context.
#[track_caller]
pub fn new(context: &::clframe::Context) -> ::clframe::Result<Self> {
    Self::new_with(context, ::core::convert::identity)
}

/// As `new`, with options and macros. One that changes a signature or a layout is refused.
#[track_caller]
pub fn new_with(
    context: &::clframe::Context,
    configure: impl ::core::ops::FnOnce(::clframe::options::ContextBuild) -> ::clframe::options::ContextBuild,
) -> ::clframe::Result<Self> {
    ::clframe::kernel_modules::Module::build(context, Self::SOURCE, Self::FILES, Self::KERNELS, configure).map(Self)
}

/// The program that has the kernels.
pub fn program(&self) -> &::clframe::Program {
    self.0.program()
})");
    std::vector<std::string> names;
    for (std::size_t i = 0; i < module_.kernels.size(); ++i) {
      for (const bool is_async : {false, true}) {
        write_method(i, is_async, false);
        write_method(i, is_async, true);
      }
      names.push_back(rust::quoted(module_.kernels[i].c_name));
    }
    out_.gap();
    out_.list(fmt::format("const KERNELS: [&'static str; {}] = [", names.size()), names, "];");
    out_.open("const FILES: &'static [(&'static str, &'static str)] = &[");
    for (const SourceFile& file : module_.files)
      write_text('(' + rust::quoted(file.name) + ", ", file.text, "),");
    out_.close("];");
    write_text("const SOURCE: &'static str = ", module_.source, ";");
    out_.close("}");
  }

  void write_method_doc(const Kernel& kernel, bool is_async, bool has_options) {
    std::vector<std::string> summary = summary_of(kernel);
    if (is_async) summary.back() += " Returns the launch's event.";
    if (has_options) summary.back() += " The closure sets the wait list.";
    doc(summary);
    if (!kernel.parameters.empty()) out_.line("///");
    for (const Parameter& parameter : kernel.parameters)
      rust::write_item(out_, parameter.name, parameter.description());
    out_.line("///\n/// # Safety\n///");
    out_.line(
        "/// With this range and these arguments, the kernel must stay within the memory that");
    out_.line("/// it is given, and leave alone whatever is borrowed from a mapping.");
  }

  void write_method(std::size_t index, bool is_async, bool has_options) {
    const Kernel& kernel = module_.kernels[index];
    const LaunchNames& launch = kernel.launch;
    out_.gap();
    write_method_doc(kernel, is_async, has_options);
    out_.line(is_async ? "#[inline(always)]\n#[track_caller]" : "#[inline(always)]");
    const std::string& plain = is_async ? kernel.async_name : kernel.name;
    const std::string& with = is_async ? kernel.async_with_name : kernel.with_name;
    out_.open("pub unsafe fn {}<const DIMENSIONS: usize>(", has_options ? with : plain);
    out_.line("&self,\n{}: &::clframe::CommandQueue,", launch.queue);
    out_.line("{}: impl ::clframe::IntoRange<DIMENSIONS>,", launch.range);
    std::vector<std::string> arguments;
    const bool is_tuple = kernel.parameters.size() <= kLongestTuple;
    for (const Parameter& parameter : kernel.parameters) {
      out_.line("{}: {},", parameter.name, type_of(parameter));
      arguments.push_back((is_tuple ? "" : "&") + argument(parameter));
    }
    if (has_options) {
      out_.line("{0}: impl ::core::ops::FnOnce({1}) -> {1},", launch.configure,
                "::clframe::options::KernelLaunch");
    }
    out_.close();
    out_.open(") -> ::clframe::Result<{}> {{", is_async ? "::clframe::Event" : "()");
    const std::string list =
        is_tuple ? fmt::format("({}{})", join(arguments, ", "), arguments.size() == 1 ? "," : "")
                 : fmt::format("[{} as &dyn ::clframe::Argument]",
                               join(arguments, " as &dyn ::clframe::Argument, "));
    out_.line(
        "// SAFETY: the arguments have the parameters' types, and the caller vouches for the "
        "rest.");
    out_.line("unsafe {{ self.0.kernel({}).launch{}{}({}, {}, {}{}) }}", index,
              is_async ? "_async" : "", has_options ? "_with" : "", launch.queue, launch.range,
              list, has_options ? ", " + launch.configure : "");
    out_.close("}");
  }

  const Module& module_;  // NOLINT(*-avoid-const-or-ref-data-members): an emitter is never copied.
  Writer out_{4};
};

}  // namespace

OutputFile rust_module(const Module& module) { return {{}, Emitter(module).write()}; }

}  // namespace clframe::gen::kernels
