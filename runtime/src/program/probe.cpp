#include "program/probe.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "base/failure.hpp"
#include "base/identifiers.hpp"
#include "base/numbers.hpp"
#include "base/strings.hpp"
#include "driver/platform.hpp"
#include "program/directives.hpp"
#include "program/source_file.hpp"

namespace clframe::probe {
namespace {

using Of = Question::Of;

constexpr std::array<std::pair<cl_mem_object_type, std::string_view>, 6> kImageTypes{{
    {CL_MEM_OBJECT_IMAGE1D, "image1d_t"},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t"},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t"},
    {CL_MEM_OBJECT_IMAGE2D, "image2d_t"},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t"},
    {CL_MEM_OBJECT_IMAGE3D, "image3d_t"},
}};

/// The dimensions of nested arrays through which the probe finds a pointer's elements.
constexpr int kArrayLevels = 3;

// What __builtin_classify_type gives. An array counts as a pointer.
constexpr int kPointerClass = 5;
constexpr int kStructClass = 12;
constexpr int kUnionClass = 13;

std::string is_same(std::string_view type, std::string_view other) {
  return text_of("__builtin_types_compatible_p(", type, ", ", other, ")");
}

std::string is_of_class(std::string_view type, int type_class) {
  return text_of("(__builtin_classify_type(*(", type, "*)0) == ", type_class, ")");
}

/// The type that `pointer` points to if the condition holds, and otherwise the type `other`.
std::string pointee_if(std::string_view condition, std::string_view pointer,
                       std::string_view other) {
  return text_of("__typeof__(*__builtin_choose_expr(", condition, ", ", pointer, ", (", other,
                 "*)0))");
}

/// One link of the chain of conditional operators that gives an answer's code.
std::string link(std::string_view condition, std::uint32_t code) {
  return text_of(condition, " ? ", code, " :\n");
}

std::string only_if(std::string_view condition, std::string_view lines) {
  return text_of("#if ", condition, "\n", lines, "#endif\n");
}

std::string number_links(std::string_view type) {
  const auto vectors_of = [&](std::uint32_t code) {
    std::string links;
    for (const std::uint32_t lanes : {2U, 3U, 4U, 8U, 16U}) {
      const std::uint32_t vector = code | (lanes << CLF_ARG_COUNT_SHIFT);
      links += link(is_same(type, numbers::name_of(vector)), vector);
    }
    return links;
  };
  std::string links = link(is_same(type, "signed char"), CLF_ARG_CHAR);
  for (std::uint32_t code = CLF_ARG_CHAR; code <= CLF_ARG_DOUBLE; ++code) {
    const std::string scalar = link(is_same(type, numbers::name_of(code)), code);
    if (code == CLF_ARG_DOUBLE) {
      links +=
          only_if("defined(cl_khr_fp64) || defined(__opencl_c_fp64)", scalar + vectors_of(code));
    } else {
      links += scalar + (code == CLF_ARG_HALF ? only_if("defined(cl_khr_fp16)", vectors_of(code))
                                              : vectors_of(code));
    }
  }
  return links;
}

/// Declarations, the links of the code, and the type whose size and alignment are the answer.
struct Parts {
  std::string declarations;
  std::string links;
  std::string measured;
};

/// A kernel takes nothing else by value than numbers, samplers, queues, structs and unions.
Parts ask_of_value(const std::string& type) {
  return {"",
          number_links(type) + link(is_same(type, "sampler_t"), kSampler) +
              only_if("__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_device_enqueue)",
                      link(is_same(type, "queue_t"), kQueue)) +
              link("1", CLF_ARG_STRUCT),
          type};
}

Parts ask_of_image(const std::string& type, std::string_view access) {
  std::string links;
  for (const auto& [code, name] : kImageTypes) {
    const std::string one = link(is_same(type, text_of(access, " ", name)), code);
    const bool is_optional = code == CL_MEM_OBJECT_IMAGE3D && access != "__read_only";
    links += is_optional ? only_if("defined(cl_khr_3d_image_writes)", one) : one;
  }
  return {"", links, "char"};
}

/// `sizeof` of void or of an incomplete type would stop the build, so `char` stands in for those.
/// A type is complete if the size of an external variable of it is a constant.
Parts ask_of_element(const std::string& type, const std::string& prefix) {
  const std::string declared = prefix + "declared";
  const std::string variable = prefix + "variable";
  const std::string is_complete = prefix + "is_complete";
  std::string level = prefix + "level";
  // OpenCL C 1.1 has no `extern`, and no variable may be a half.
  std::string declarations = text_of(
      "typedef __constant ", type, " ", declared, ";\n#if __OPENCL_C_VERSION__ >= 120\nextern ",
      pointee_if(is_same(declared, "half"), "(__constant short*)0", declared), " ", variable,
      ";\nenum { ", is_complete, " = __builtin_constant_p(__builtin_object_size(&", variable,
      ", 0)) };\n#else\nenum { ", is_complete, " = !", is_same(declared, "void"),
      " };\n#endif\ntypedef ",
      pointee_if(is_complete, text_of("(", declared, "*)0"), "__constant char"), " ", level, ";\n");
  for (int i = 0; i < kArrayLevels; ++i) {
    // Unlike an array, a pointer has the type of the address of its first element.
    const std::string value = text_of("*(", level, "*)0");
    const std::string is_indirect = is_of_class(level, kPointerClass);
    const std::string is_array =
        text_of(is_indirect, " && !", is_same(level, pointee_if(is_indirect, value, "char") + "*"));
    declarations += text_of("typedef ", pointee_if(is_array, value, level), " ", level, "_;\n");
    level += '_';
  }
  const std::string atomics = link(is_same(level, "atomic_int"), CLF_ARG_INT) +
                              link(is_same(level, "atomic_uint"), CLF_ARG_UINT) +
                              link(is_same(level, "atomic_float"), CLF_ARG_FLOAT);
  return {declarations,
          link(is_same(declared, "void"), kVoid) + link("!" + is_complete, kUnknown) +
              number_links(level) + link(is_same(level, "bool"), kBool) +
              only_if("__OPENCL_C_VERSION__ >= 200", atomics) +
              link(is_of_class(level, kStructClass), CLF_ARG_STRUCT) +
              link(is_of_class(level, kUnionClass), CLF_ARG_STRUCT),
          level};
}

Parts parts_for(const Question& question, const std::string& prefix) {
  switch (question.of) {
    case Of::Element:
      return ask_of_element(question.type, prefix);
    case Of::ReadOnlyImage:
      return ask_of_image(question.type, "__read_only");
    case Of::WriteOnlyImage:
      return ask_of_image(question.type, "__write_only");
    case Of::ReadWriteImage:
      return ask_of_image(question.type, "__read_write");
    case Of::Value:
      break;
  }
  return ask_of_value(question.type);
}

/// Takes away the macros that the source may have made of the probe's words and the type's name.
std::string undefining(std::string_view text, std::string_view type) {
  std::set<std::string_view> names;
  for (const std::string_view word : words_in(text)) {
    const bool is_of_compiler = word.starts_with("__") || word.starts_with("cl_khr_");
    if (is_identifier(word) && !is_of_compiler && word != "defined") names.insert(word);
  }
  for (const std::string_view word : words_in(type)) names.insert(word);
  std::string lines;
  for (const std::string_view name : names) lines += text_of("#undef ", name, "\n");
  return lines;
}

bool is_code(std::uint32_t code) {
  const std::uint32_t lanes = numbers::count_of(code);
  return (numbers::is_typed(numbers::code_of(code)) &&
          (lanes == 0 || numbers::is_lane_count(lanes))) ||
         code == CLF_ARG_STRUCT || (code > kUnknown && code <= kQueue) ||
         !image_type_name(code).empty();
}

}  // namespace

// No side of a work-group may be 0, so the first is one more than the size.
Answer Answer::from_sizes(std::uint64_t first, std::uint64_t second, std::uint64_t third) {
  const Answer answer{static_cast<std::uint32_t>(second), static_cast<std::uint32_t>(first - 1),
                      static_cast<std::uint32_t>(third)};
  const bool fits =
      std::max({first - 1, second, third}) <= std::numeric_limits<std::int32_t>::max();
  return fits && third != 0 && is_code(answer.code) ? answer : Answer();
}

Answer Answer::from_text(const std::string& text) {
  const std::vector<std::string_view> words = split_list(text, " ");
  const auto at = [&](std::size_t i) -> std::uint64_t {
    return parse_number(words[i]).value_or(0);
  };
  return words.size() == 3 ? from_sizes(at(1) + 1, at(0), at(2)) : Answer();
}

std::string Answer::to_text() const { return text_of(code, " ", size, " ", alignment); }

std::string kernel_name(std::size_t number) { return text_of("clframe_probe_", number); }

std::string quiet_source(const std::string& source) {
  // Oclgrind's compiler ignores the option -w. The empty line ends a last line that has a
  // backslash.
  constexpr std::string_view kQuiet = "#pragma clang diagnostic ignored \"-Weverything\"\n";
  return text_of(kQuiet, "#line 1\n", with_plain_lines(source), "\n", kQuiet);
}

std::string source_for(const Question& question, std::size_t number) {
  const std::string name = kernel_name(number);
  const Parts parts = parts_for(question, name + "_");
  // NVIDIA's compiler needs the kernel to have a parameter and a body.
  const std::string text =
      text_of(parts.declarations, "enum { ", name, "_code =\n", parts.links, kUnknown, " };\n",
              "__kernel __attribute__((reqd_work_group_size(sizeof(", parts.measured, ") + 1, ",
              name, "_code, __alignof__(", parts.measured, "))))\nvoid ", name,
              "(__global int* clframe_out) { *clframe_out = 0; }\n");
  std::string extensions;
  for (const char* each : {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_3d_image_writes"}) {
    extensions += only_if(text_of("defined(", each, ")"),
                          text_of("#pragma OPENCL EXTENSION ", each, " : enable\n"));
  }
  // C++ for OpenCL lacks the built-in functions.
  return only_if("!defined(__cplusplus)", undefining(text, question.type) + extensions + text);
}

std::string image_type_name(std::uint32_t type) {
  const auto* found =
      std::ranges::find(kImageTypes, type, [](const auto& each) { return each.first; });
  return std::string(found != kImageTypes.end() ? found->second : "");
}

std::uint32_t image_type_named(std::string_view name) {
  const auto* found =
      std::ranges::find(kImageTypes, name, [](const auto& each) { return each.second; });
  return found != kImageTypes.end() ? found->first : 0;
}

}  // namespace clframe::probe
