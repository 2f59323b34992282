#include "emit/java/kernel_file.hpp"

#include "emit/java/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {

using kernels::Element;
using kernels::Number;

std::string scalar_type(Number number) {
  const kernels::NumberFacts& about = kernels::facts(number);
  if (about.is_real) return number == Number::Double ? "double" : "float";
  return about.size == 8 || number == Number::UInt ? "long" : "int";
}

Number enum_scalar(Number number) { return number == Number::UInt ? Number::Int : number; }

KernelSource::KernelSource(const kernels::Module& module, const std::string& package)
    : Source(package, module.name), module_(&module), package_(package), own_types_{module.name} {
  for (const kernels::Enum& type : module.enums) own_types_.insert(type.name);
  for (const kernels::Record& type : module.records) own_types_.insert(type.name);
}

std::string KernelSource::imported(const std::string& qualified) {
  std::string simple = qualified.substr(qualified.rfind('.') + 1);
  if (own_types_.contains(simple)) return qualified;
  // Even a class of java.lang is imported, since another in the user's package would hide it.
  imports_.insert(qualified);
  return simple;
}

std::string KernelSource::value_type(const Element& element) const {
  if (element.kind != Element::Kind::Number) return module_->type_name(element);
  return element.is_vector() ? element.number_name() : scalar_type(element.number);
}

std::string KernelSource::element_type(const Element& element) {
  if (element.kind == Element::Kind::Record) return module_->type_name(element) + ".TYPE";
  const std::string scalar =
      ours("ElementType") + '.' + upper_case(kernels::facts(element.number).name);
  return element.is_vector() ? fmt::format("{}.vector({})", scalar, element.lanes) : scalar;
}

void KernelSource::plain_doc(std::vector<std::string> paragraphs,
                             const std::vector<std::string>& tags) {
  for (std::string& paragraph : paragraphs) paragraph = html(paragraph);
  paragraphs.insert(paragraphs.end(), tags.begin(), tags.end());
  doc(paragraphs);
}

OutputFile KernelSource::file() {
  std::string head = fmt::format("// {}\npackage {};\n\n", module_->notice(), package_);
  for (const std::string& name : imports_) head += "import " + name + ";\n";
  return {module_->name + ".java", head + '\n' + text()};
}

}  // namespace clframe::gen::java
