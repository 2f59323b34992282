#include "kernel/signature.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/elements.hpp"
#include "base/numbers.hpp"
#include "driver/info.hpp"
#include "memory/image_shape.hpp"
#include "memory/mem_object.hpp"
#include "memory/svm.hpp"
#include "program/program.hpp"
#include "program/types.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

using Takes = Parameter::Takes;
using numbers::code_of;
using numbers::count_of;

/// The alignment of the largest vector, in bytes.
constexpr std::uintptr_t kLargestAlignment = 128;

std::string with_a(const std::string& noun) {
  return text_of(noun.starts_with('i') ? "an " : "a ", noun);
}

/// Whether both are typed integers, or vectors of them, of one width and one count of lanes.
bool differ_only_in_sign(std::uint32_t one, std::uint32_t other) {
  const auto is_integer = [](std::uint32_t code) {
    return numbers::is_typed(code) && !numbers::is_real(code);
  };
  return is_integer(code_of(one)) && is_integer(code_of(other)) &&
         count_of(one) == count_of(other) &&
         numbers::size_of(code_of(one)) == numbers::size_of(code_of(other));
}

/// What to pass for a parameter; empty if that is not known.
std::string argument_for(const Parameter& parameter) {
  switch (parameter.takes) {
    case Takes::Pointer:
      return "an array, a buffer or SVM memory";
    case Takes::Local:
      return "local memory";
    case Takes::Image:
      return with_article(Kind::Image);
    case Takes::Pipe:
      return with_article(Kind::Pipe);
    case Takes::Sampler:
      return with_article(Kind::Sampler);
    case Takes::Queue:
      return with_article(Kind::CommandQueue);
    case Takes::Number:
      return count_of(parameter.number_type) == 0
                 ? "a number"
                 : text_of("a vector of ", count_of(parameter.number_type), " numbers");
    case Takes::Struct:
      return "a struct with the fields that the kernel declares, in their order";
    case Takes::Anything:
    case Takes::Unresolved:
      break;
  }
  return {};
}

}  // namespace

Signature::Signature(const Object& kernel)
    : name(info_text<Fn::clGetKernelInfo>(*kernel.platform, native<cl_kernel>(&kernel),
                                          CL_KERNEL_FUNCTION_NAME)),
      parameters(Parameter::all_of(program_of(kernel), native<cl_kernel>(&kernel), name)),
      resolved_(parameters.size()) {}

const Parameter& Signature::resolved(const Object& kernel, std::size_t index) const {
  if (!parameters[index].resolved_name.empty() || resolved_[index]) return known(index);
  Parameter parameter = parameters[index];
  if (parameter.question()) parameter.take(probed_type(program_of(kernel), name, index));
  return resolved_[index].emplace(std::move(parameter));
}

const Parameter& Signature::known(std::size_t index) const {
  const std::optional<Parameter>& found = resolved_[index];
  return found ? *found : parameters[index];
}

std::string Signature::label(std::size_t index) const {
  std::string text = text_of("kernel ", name, ", argument ", index);
  if (index >= parameters.size() || parameters[index].takes == Takes::Anything) return text;
  return text_of(text, " (", parameters[index].declaration(), ")");
}

std::string Signature::meaning(std::size_t index) const {
  const Parameter& parameter = known(index);
  const std::string declared = parameter.base_name();
  const std::string behind = parameter.resolved_name.substr(0, parameter.resolved_name.find('*'));
  if (parameter.takes == Takes::Struct || code_of(parameter.element_type) == CLF_ARG_STRUCT)
    return text_of(", but ", declared, " has ", parameter.size, " bytes");
  return behind.empty() || behind == declared ? "" : text_of(", but ", declared, " is ", behind);
}

void Signature::refuse(std::size_t index, std::string_view got) const {
  fail(CLF_INVALID_KERNEL_ARGUMENT, label(index), ": got ", got);
}

void Signature::refuse_kind(std::size_t index, std::string_view got) const {
  const std::string wanted = argument_for(known(index));
  refuse(index, text_of(got, known(index).is_pointer() ? "" : meaning(index),
                        wanted.empty() ? "" : ". Pass ", wanted));
}

bool Signature::takes(std::size_t index, Takes what) const {
  return known(index).takes == what || known(index).takes == Takes::Anything;
}

bool Signature::may_take_local() const {
  return std::ranges::any_of(parameters, [](const Parameter& each) {
    return each.takes == Takes::Local || each.takes == Takes::Anything;
  });
}

void Signature::check_object(const Object& kernel, std::size_t index, const Object& object) const {
  const Kind kind = object.kind();
  const bool is_of_extension = kind > kTransferKind;
  if (parameters[index].takes == Takes::Unresolved &&
      (kind == Kind::Sampler || kind == Kind::CommandQueue)) {
    static_cast<void>(resolved(kernel, index));
  }
  const bool fits =
      ((kind == Kind::Buffer || kind == Kind::SvmMemory) && takes(index, Takes::Pointer)) ||
      (kind == Kind::Image && takes(index, Takes::Image)) ||
      (kind == Kind::Pipe && takes(index, Takes::Pipe)) ||
      (kind == Kind::CommandQueue && takes(index, Takes::Queue)) ||
      (kind == Kind::Sampler &&
       (takes(index, Takes::Sampler) || takes(index, Takes::Unresolved))) ||
      // The probe takes an extension's own type for a struct.
      (is_of_extension &&
       (takes(index, Takes::Sampler) || parameters[index].takes == Takes::Unresolved));
  if (!fits) refuse_kind(index, with_article(kind));
  if (kind == Kind::Image) check_image(kernel, index, object);
  // Processors load scalars from any address, so a buffer is checked only for a pointer to vectors.
  if (const std::uint32_t element = known(index).element_type;
      kind == Kind::Buffer && count_of(element) != 0 && numbers::is_typed(code_of(element))) {
    check_alignment(index, object, element);
  }
  if (kind == Kind::SvmMemory &&
      reinterpret_cast<std::uintptr_t>(object.as<SvmState>().data) % kLargestAlignment != 0) {
    const std::uint32_t element = resolved(kernel, index).element_type;
    if (numbers::is_typed(code_of(element))) check_alignment(index, object, element);
  }
}

/// Compilers load a vector with instructions that fault unless it is aligned to its whole size.
void Signature::check_alignment(std::size_t index, const Object& memory, std::uint32_t type) const {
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

void Signature::check_image(const Object& kernel, std::size_t index, const Object& image) const {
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
  const std::string& declared = resolved(kernel, index).resolved_name;
  const std::string given = probe::image_type_name(shape_of(image).type);
  if (probe::image_type_named(declared) == 0 || given.empty() || declared == given) return;
  refuse(index, text_of("an Image that is an ", given, meaning(index), ". Pass an ", declared));
}

void Signature::check_null(std::size_t index) const {
  if (!takes(index, Takes::Pointer)) refuse_kind(index, "a null pointer");
}

std::uint64_t Signature::local_size(const Object& kernel, std::size_t index, std::uint32_t type,
                                    std::uint64_t value) const {
  if (!takes(index, Takes::Local)) refuse_kind(index, "local memory");
  std::uint64_t element_size = 1;
  std::string unit = "bytes";
  if (type != CLF_ARG_LOCAL) {
    const ElementType given(type & ~CLF_ARG_LOCAL_ARRAY);
    element_size = given.size();
    unit = "elements of " + given.description();
    const Parameter& parameter = resolved(kernel, index);
    if (parameter.element_type != 0 &&
        why_pointer_refuses(ElementType(parameter.element_type), given, std::span(&value, 1))) {
      const std::string& pointer = parameter.resolved_name;
      refuse(index, text_of("local memory of ", value, " ", unit, meaning(index),
                            ". Give it elements of ", pointer.substr(0, pointer.find('*'))));
    }
  }
  // Drivers add up the sizes of local arguments in 32 bits.
  constexpr std::uint64_t kMostBytes = (std::uint64_t{1} << 31U) - 1;
  if (value > kMostBytes / element_size)
    refuse(index, text_of("local memory of ", value, " ", unit, ", which no device has"));
  return value * element_size;
}

std::string Signature::encode(const Object& kernel, std::size_t index, std::uint32_t type,
                              std::uint64_t value) const {
  if (parameters[index].takes == Takes::Unresolved) static_cast<void>(resolved(kernel, index));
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
  // A struct may stand for a typedef of a vector, such as two floats for a complex number.
  const bool takes_its_size =
      known(index).takes == Takes::Struct ||
      (parameters[index].takes == Takes::Unresolved && count_of(known(index).number_type) != 0);
  const bool fits = takes_its_size ? known(index).size == count : takes(index, Takes::Unresolved);
  if (!fits) refuse_kind(index, text_of("a struct of ", count, " bytes"));
  return {data, count};
}

std::string Signature::encode_numbers(std::size_t index, std::uint32_t type,
                                      const char* data) const {
  const Parameter& parameter = known(index);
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
  // A typed value may stand for a struct of its size, such as a float4 for a quaternion.
  const bool fills_struct =
      parameter.takes == Takes::Struct && numbers::is_typed(code_of(type)) &&
      numbers::size_of(code_of(type)) * std::bit_ceil(count_of(type)) == parameter.size;
  // A language with no unsigned types gives the bits of a signed one to a typedef such as u64.
  const bool keeps_bits = parameters[index].takes == Takes::Unresolved &&
                          differ_only_in_sign(type, parameter.number_type);
  const std::uint32_t wanted =
      is_untold || fills_struct || keeps_bits ? type : parameter.number_type;
  if (wanted == 0 || count_of(wanted) != count_of(type)) refuse_kind(index, got);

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
      const std::string behind = meaning(index);
      const char* why = is_inexact ? ", but it takes integers" : ", which is out of range";
      if (!behind.empty())
        why = is_inexact ? ", which takes integers" : ", for which that is out of range";
      refuse(index,
             text_of(got, lanes == 1 ? ", " : " with ", numbers::to_text(from, bits), behind, why));
    }
    std::memcpy(&bytes[lane * numbers::size_of(to)], &*converted, numbers::size_of(to));
  }
  return bytes;
}

}  // namespace clframe
