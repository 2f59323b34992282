#include "program/parameter.hpp"

#include <algorithm>
#include <bit>

#include "base/identifiers.hpp"
#include "base/numbers.hpp"
#include "driver/info.hpp"
#include "program/record.hpp"

namespace clframe {
namespace {

using Takes = Parameter::Takes;

/// An upper bound on a kernel's parameters. No device takes even this many bytes of arguments.
constexpr cl_uint kMostParameters = 1U << 16U;

/// Compilers leave qualifiers in the name of a pointer to arrays, as in "__global float[3]*", and
/// some have a space before its bracket.
std::string without_qualifiers(std::string_view type) {
  std::vector<std::string_view> words = split_list(type, " ");
  std::erase_if(words, [](std::string_view word) {
    return word == "__global" || word == "__local" || word == "__constant" || word == "const" ||
           word == "volatile";
  });
  std::string name;
  for (const std::string_view word : words)
    name += text_of(name.empty() || word[0] == '[' ? "" : " ", word);
  return name;
}

/// What the probe would answer for a built-in type, by its name.
probe::Answer built_in(std::string_view name) {
  const std::uint32_t type = numbers::type_named(name);
  if (type == 0) return {name == "void" ? probe::kVoid : probe::kUnknown};
  const auto size = static_cast<std::uint32_t>(numbers::size_of(numbers::code_of(type)) *
                                               std::bit_ceil(numbers::count_of(type)));
  return {type, size, size};
}

bool is_built_in_image(std::string name) {
  // Depth and multi-sample images are variants of the plain ones.
  for (const std::string_view variant : {"_depth", "_msaa"}) {
    if (const std::size_t at = name.find(variant); at != std::string::npos)
      name.erase(at, variant.size());
  }
  return probe::image_type_named(name) != 0;
}

Parameter read_parameter(const Object& program, cl_kernel kernel, cl_uint index) {
  const auto ask = [&](cl_uint query, std::size_t size, void* value, std::size_t* size_ret) {
    check(get_argument_info(program, kernel, index, query, size, value, size_ret),
          Fn::clGetKernelArgInfo);
  };
  const auto text = [&](cl_uint query) {
    std::size_t size = 0;
    ask(query, 0, nullptr, &size);
    std::string answer(size, '\0');
    if (size != 0) ask(query, size, answer.data(), nullptr);
    return std::string(until_nul(answer));
  };
  const auto number = [&](cl_uint query) {
    cl_uint answer = 0;
    ask(query, sizeof answer, &answer, nullptr);
    return answer;
  };
  const cl_uint space = number(CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  Parameter parameter{.type_name = without_qualifiers(text(CL_KERNEL_ARG_TYPE_NAME)),
                      .name = text(CL_KERNEL_ARG_NAME)};
  const std::string& type = parameter.type_name;
  const auto is_pipe = [&] {
    cl_kernel_arg_type_qualifier qualifiers = 0;
    ask(CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers, nullptr);
    return (qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0;
  };
  // Drivers differ on the address space of images, pipes and samplers, so those are recognised by
  // their type or their qualifiers.
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL || type.ends_with('*')) {
    parameter.takes = space == CL_KERNEL_ARG_ADDRESS_LOCAL ? Takes::Local : Takes::Pointer;
    parameter.is_constant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    parameter.take(built_in(parameter.base_name()));
  } else if (type == "sampler_t" || type == "queue_t") {
    parameter.take({type == "sampler_t" ? probe::kSampler : probe::kQueue});
  } else if (is_pipe()) {
    parameter.takes = Takes::Pipe;
    if (numbers::type_named(type) != 0) parameter.resolved_name = type;
  } else if (numbers::type_named(type) != 0) {
    parameter.take(built_in(type));
  } else if (const cl_uint access = number(CL_KERNEL_ARG_ACCESS_QUALIFIER);
             access != CL_KERNEL_ARG_ACCESS_NONE) {
    parameter.access = access;
    parameter.takes = Takes::Image;
    if (is_built_in_image(type)) parameter.resolved_name = type;
  } else {
    parameter.takes = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? Takes::Unresolved : Takes::Pointer;
    parameter.is_constant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  }
  return parameter;
}

void take_element(Parameter& pointer, const probe::Answer& answer) {
  std::string name = pointer.base_name();
  if (answer.code == probe::kVoid) {
    pointer.resolved_name = "void*";
    return;
  }
  if (answer.code == CLF_ARG_STRUCT) {
    const std::uint32_t type = CLF_ARG_STRUCT | (answer.size << CLF_ARG_COUNT_SHIFT);
    if (answer.size != 0 && numbers::count_of(type) == answer.size) pointer.element_type = type;
  } else if (answer.code == probe::kBool) {
    name = "bool";
    if (answer.size == 1) pointer.element_type = CLF_ARG_UCHAR;
  } else if (numbers::is_typed(numbers::code_of(answer.code))) {
    name = numbers::name_of(answer.code);
    pointer.element_type = answer.code;
  } else {
    return;
  }
  pointer.resolved_name = name + "*";
  pointer.size = answer.size;
  pointer.alignment = answer.alignment;
}

void take_value(Parameter& value, const probe::Answer& answer) {
  if (answer.code == probe::kSampler || answer.code == probe::kQueue) {
    value.takes = answer.code == probe::kSampler ? Takes::Sampler : Takes::Queue;
    value.resolved_name = answer.code == probe::kSampler ? "sampler_t" : "queue_t";
    return;
  }
  if (answer.code == CLF_ARG_STRUCT) {
    value.takes = Takes::Struct;
    value.resolved_name = value.type_name;
  } else if (numbers::is_typed(numbers::code_of(answer.code))) {
    value.takes = Takes::Number;
    value.number_type = answer.code;
    value.resolved_name = numbers::name_of(answer.code);
  } else {
    return;
  }
  value.size = answer.size;
  value.alignment = answer.alignment;
}

}  // namespace

std::vector<Parameter> Parameter::all_of(const Object& program, cl_kernel kernel,
                                         const std::string& kernel_name) {
  Platform& platform = *program.platform;
  const auto count = info<cl_uint, Fn::clGetKernelInfo>(platform, kernel, CL_KERNEL_NUM_ARGS);
  if (count > kMostParameters) {
    fail(CLF_BAD_DRIVER_REPLY, "the driver says that kernel ", kernel_name, " has ", count,
         " parameters");
  }
  std::vector<Parameter> parameters(count);
  if (!platform.has(Fn::clGetKernelArgInfo)) return parameters;
  try {
    for (cl_uint i = 0; i < count; ++i) parameters[i] = read_parameter(program, kernel, i);
  } catch (const Failure& failure) {
    if (failure.code != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) throw;
  }
  return parameters;
}

std::optional<probe::Question> Parameter::question() const {
  using Of = probe::Question::Of;
  if (!resolved_name.empty()) return std::nullopt;
  const std::string base = base_name();
  const std::vector<std::string_view> words = split_list(base, " ");
  const bool is_tagged =
      words.size() == 2 && (words[0] == "struct" || words[0] == "union" || words[0] == "enum");
  if ((words.size() != 1 && !is_tagged) || !is_identifier(words.back())) return std::nullopt;
  if (takes == Takes::Unresolved) return probe::Question{Of::Value, base};
  if (is_pointer() && type_name.ends_with('*')) return probe::Question{Of::Element, base};
  if (takes != Takes::Image) return std::nullopt;
  if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY) return probe::Question{Of::ReadOnlyImage, base};
  return probe::Question{
      access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? Of::WriteOnlyImage : Of::ReadWriteImage, base};
}

void Parameter::take(const probe::Answer& answer) {
  if (is_pointer()) {
    take_element(*this, answer);
  } else if (takes == Takes::Image) {
    resolved_name = probe::image_type_name(answer.code);
  } else {
    take_value(*this, answer);
  }
}

std::string Parameter::declaration() const {
  const char* qualifier = takes == Takes::Pipe ? "pipe " : "";
  if (takes == Takes::Pointer) qualifier = is_constant ? "constant " : "global ";
  if (takes == Takes::Local) qualifier = "local ";
  return text_of(qualifier, type_name, name.empty() ? "" : " ", name);
}

std::string Parameter::base_name() const {
  // The elements of a pointer to pointers keep their own star.
  if (std::ranges::count(type_name, '*') > 1) return type_name.substr(0, type_name.rfind('*'));
  const std::string base = type_name.substr(0, type_name.find_first_of("[*"));
  return base.substr(0, base.find_last_not_of(' ') + 1);
}

}  // namespace clframe
