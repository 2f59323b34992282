#include "kernel/signature.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/numbers.hpp"
#include "driver/info.hpp"
#include "memory/image_shape.hpp"
#include "memory/mem_object.hpp"
#include "memory/svm.hpp"
#include "program/record.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

using Takes = Parameter::Takes;
using numbers::code_of;
using numbers::count_of;

/// An upper bound on a kernel's parameters. No device takes even this many bytes of arguments.
constexpr cl_uint kMostParameters = 1U << 16U;

constexpr std::array<std::pair<cl_mem_object_type, std::string_view>, 6> kImageTypes{{
    {CL_MEM_OBJECT_IMAGE1D, "image1d_t"},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t"},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t"},
    {CL_MEM_OBJECT_IMAGE2D, "image2d_t"},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t"},
    {CL_MEM_OBJECT_IMAGE3D, "image3d_t"},
}};

std::string with_a(const std::string& noun) {
  return text_of(noun.starts_with('i') ? "an " : "a ", noun);
}

Parameter read_parameter(const Object& kernel, cl_uint index) {
  const auto ask = [&](cl_uint query, std::size_t size, void* value, std::size_t* size_ret) {
    check(get_kernel_arg_info(kernel, native<cl_kernel>(&kernel), index, query, size, value,
                              size_ret),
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
  Parameter parameter{.type_name = text(CL_KERNEL_ARG_TYPE_NAME), .name = text(CL_KERNEL_ARG_NAME)};
  const std::string& type = parameter.type_name;
  const auto is_pipe = [&] {
    cl_kernel_arg_type_qualifier qualifiers = 0;
    ask(CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers, nullptr);
    return (qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0;
  };
  // Drivers differ on the address space of images, pipes and samplers, so those are recognised by
  // their type or their qualifiers.
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    parameter.takes = Takes::Local;
  } else if (type.ends_with('*')) {
    parameter.takes = Takes::Pointer;
    parameter.element_type = numbers::type_named(type.substr(0, type.find_last_not_of("* ") + 1));
    // The elements of a pointer to pointers are not numbers.
    if (std::ranges::count(type, '*') != 1) parameter.element_type = 0;
    parameter.is_constant = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  } else if (type == "sampler_t") {
    parameter.takes = Takes::Sampler;
  } else if (type == "queue_t") {
    parameter.takes = Takes::Queue;
  } else if (is_pipe()) {
    parameter.takes = Takes::Pipe;
  } else if (const std::uint32_t known = numbers::type_named(type); known != 0) {
    parameter.takes = Takes::Number;
    parameter.number_type = known;
  } else if (const cl_uint access = number(CL_KERNEL_ARG_ACCESS_QUALIFIER);
             access != CL_KERNEL_ARG_ACCESS_NONE) {
    parameter.access = access;
    parameter.takes = Takes::Image;
  } else {
    parameter.takes = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? Takes::Unresolved : Takes::Pointer;
  }
  return parameter;
}

}  // namespace

Signature::Signature(const Object& kernel)
    : name(info_text<Fn::clGetKernelInfo>(*kernel.platform, native<cl_kernel>(&kernel),
                                          CL_KERNEL_FUNCTION_NAME)) {
  const auto count = info<cl_uint, Fn::clGetKernelInfo>(kernel, CL_KERNEL_NUM_ARGS);
  if (count > kMostParameters)
    fail(CLF_BAD_DRIVER_REPLY, "the driver says that kernel ", name, " has ", count, " parameters");
  parameters.resize(count);
  if (!kernel.platform->has(Fn::clGetKernelArgInfo)) return;
  try {
    for (cl_uint i = 0; i < count; ++i) parameters[i] = read_parameter(kernel, i);
  } catch (const Failure& failure) {
    if (failure.code != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) throw;
  }
}

std::string Signature::label(std::size_t index) const {
  std::string text = text_of("kernel ", name, ", argument ", index);
  if (index >= parameters.size() || parameters[index].takes == Takes::Anything) return text;
  const Parameter& parameter = parameters[index];
  const char* qualifier = parameter.takes == Takes::Local ? "local " : "";
  return text_of(text, " (", parameter.takes == Takes::Pipe ? "pipe " : qualifier,
                 parameter.type_name, parameter.name.empty() ? "" : " ", parameter.name, ")");
}

void Signature::refuse(std::size_t index, std::string_view got) const {
  fail(CLF_INVALID_KERNEL_ARGUMENT, label(index), ": got ", got);
}

bool Signature::takes(std::size_t index, Takes what) const {
  return parameters[index].takes == what || parameters[index].takes == Takes::Anything;
}

bool Signature::may_take_local() const {
  return std::ranges::any_of(parameters, [](const Parameter& each) {
    return each.takes == Takes::Local || each.takes == Takes::Anything;
  });
}

void Signature::check_object(std::size_t index, const Object& object) const {
  const Kind kind = object.kind();
  const bool is_of_extension = kind > kTransferKind;
  const bool fits =
      ((kind == Kind::Buffer || kind == Kind::SvmMemory) && takes(index, Takes::Pointer)) ||
      (kind == Kind::Image && takes(index, Takes::Image)) ||
      (kind == Kind::Pipe && takes(index, Takes::Pipe)) ||
      (kind == Kind::CommandQueue && takes(index, Takes::Queue)) ||
      ((kind == Kind::Sampler || is_of_extension) &&
       (takes(index, Takes::Sampler) || takes(index, Takes::Unresolved)));
  if (!fits) refuse(index, with_article(kind));
  if (kind == Kind::Image) check_image(index, object);
  // Processors load scalars from any address, so a buffer is checked only for a pointer to vectors.
  const std::uint32_t element = parameters[index].element_type;
  if (kind == Kind::SvmMemory ? element != 0 : count_of(element) != 0)
    check_alignment(index, object);
}

/// Compilers load a vector with instructions that fault unless it is aligned to its whole size.
void Signature::check_alignment(std::size_t index, const Object& memory) const {
  const std::uint32_t type = parameters[index].element_type;
  const void* start = nullptr;
  if (memory.kind() == Kind::SvmMemory) {
    start = memory.as<SvmState>().data;
  } else if (!memory.context->is_discrete()) {
    // A device with memory of its own works on an aligned copy. The answer is null for a buffer
    // that does not use host memory.
    start = info<void*, Fn::clGetMemObjectInfo>(memory, CL_MEM_HOST_PTR);
  }
  if (start == nullptr) return;
  const std::size_t alignment = numbers::size_of(code_of(type)) * std::bit_ceil(count_of(type));
  const std::size_t excess = reinterpret_cast<std::uintptr_t>(start) % alignment;
  if (excess == 0) return;
  refuse(index, text_of(with_article(memory.kind()), " whose memory starts ", excess,
                        " bytes past a multiple of ", alignment, ", but ", numbers::name_of(type),
                        " must be aligned to ", alignment,
                        " bytes: align the memory, or copy it into a buffer"));
}

void Signature::check_image(std::size_t index, const Object& image) const {
  const cl_uint access = parameters[index].access;
  if (access == CL_KERNEL_ARG_ACCESS_READ_ONLY || access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY) {
    const bool reads = access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    const auto flags = info<cl_mem_flags, Fn::clGetMemObjectInfo>(image, CL_MEM_FLAGS);
    if ((flags & (reads ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY)) != 0) {
      raise(driver_failure(
          CL_INVALID_ARG_VALUE, Fn::clSetKernelArg,
          text_of(label(index), ": got an Image with the flag ", reads ? "WRITE_ONLY" : "READ_ONLY",
                  ", but the parameter is ", reads ? "read_only" : "write_only",
                  ": make the image without that flag")));
    }
  }
  const auto* declared = std::ranges::find(kImageTypes, parameters[index].type_name,
                                           [](const auto& each) { return each.second; });
  if (declared == kImageTypes.end() || declared->first == shape_of(image).type) return;
  for (const auto& [type, type_name] : kImageTypes) {
    if (type == shape_of(image).type) refuse(index, text_of("an Image that is an ", type_name));
  }
}

void Signature::check_null(std::size_t index) const {
  if (!takes(index, Takes::Pointer)) refuse(index, "a null pointer");
}

void Signature::check_local(std::size_t index, std::uint64_t size) const {
  if (!takes(index, Takes::Local)) refuse(index, "local memory");
  // Drivers add up the sizes of local arguments in 32 bits.
  if (size >= std::uint64_t{1} << 31U)
    refuse(index, text_of("local memory of ", size, " bytes, which no device has"));
}

std::string Signature::encode(std::size_t index, std::uint32_t type, std::uint64_t value) const {
  const std::uint32_t code = code_of(type);
  const std::uint32_t count = count_of(type);
  const bool is_number = numbers::is_bare(code) || numbers::is_typed(code);
  if (is_number && count == 0)
    return encode_numbers(index, type, reinterpret_cast<const char*>(&value));
  const bool is_known =
      is_number ? numbers::is_lane_count(count) : code == CLF_ARG_STRUCT && count != 0;
  if (!is_known)
    fail(CLF_INVALID_ARGUMENT, label(index), ": its type, ", type,
         ", is none of the CLF_ARG_ types");
  if (value == 0) fail(CLF_INVALID_ARGUMENT, label(index), ": the address of its value is null");
  const auto* data = reinterpret_cast<const char*>(value);
  if (is_number) return encode_numbers(index, type, data);
  if (!takes(index, Takes::Unresolved)) refuse(index, text_of("a struct of ", count, " bytes"));
  return {data, count};
}

std::string Signature::encode_numbers(std::size_t index, std::uint32_t type,
                                      const char* data) const {
  const Parameter& parameter = parameters[index];
  const bool is_untold = takes(index, Takes::Unresolved);
  const std::string got = with_a(numbers::name_of(type));
  if (is_untold && numbers::is_bare(code_of(type))) {
    refuse(index,
           text_of(got, " that has no type, and the driver does not tell ",
                   parameter.takes == Takes::Anything ? "the parameter's"
                                                      : "what " + parameter.type_name + " is",
                   ". Give the value its type: in Python clframe.Float(2) or numpy.float32(2), ",
                   "in Java KernelValue.ofFloat(2), in C CLF_ARG_FLOAT"));
  }
  const std::uint32_t wanted = is_untold ? type : parameter.number_type;
  if (wanted == 0 || count_of(wanted) != count_of(type)) refuse(index, got);

  const std::uint32_t from = code_of(type);
  const std::uint32_t to = code_of(wanted);
  const std::size_t lanes = std::max(count_of(type), 1U);
  std::string bytes((lanes == 3 ? 4 : lanes) * numbers::size_of(to), '\0');
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, data + (lane * numbers::size_of(from)), numbers::size_of(from));
    const auto converted = numbers::convert(from, bits, to);
    if (!converted) {
      const bool is_inexact = numbers::is_real(from) && !numbers::is_real(to);
      refuse(index, text_of(got, lanes == 1 ? ", " : " with ", numbers::to_text(from, bits),
                            is_inexact ? ", but it takes integers" : ", which is out of range"));
    }
    std::memcpy(&bytes[lane * numbers::size_of(to)], &*converted, numbers::size_of(to));
  }
  return bytes;
}

}  // namespace clframe
