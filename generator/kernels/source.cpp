#include "kernels/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "support/text.hpp"

namespace clframe::gen::kernels {
namespace {

constexpr std::string_view kPunctuation = " \n()[]*,;->&=?:#\"<";

class Checks {
 public:
  void add(const Enum& type) {
    begin("the values of " + type.c_name);
    require(fmt::format("sizeof({}) == {}", type.c_type, facts(type.number).size));
    for (const Enumerator& each : type.enumerators) {
      const bool is_lowest = each.value == std::numeric_limits<std::int64_t>::min();
      const std::string value = is_lowest ? "(1L << 63)" : fmt::format("{}L", each.value);
      require(fmt::format("(long){} == {}", each.c_name, value));
    }
  }

  void add(const Record& type) {
    begin("the layout of " + type.c_name);
    const std::string size = fmt::format("sizeof({}) == {}", type.c_type, type.size);
    const bool is_standard_c = !type.c_type.starts_with("__typeof__");
    if (is_standard_c) require(size);
    text_ += "#ifdef __clang__\n";
    if (!is_standard_c) require(size);
    // Clang warns of `&&` between constants, and the user's options may have -Werror.
    for (const Field& field : type.fields)
      require("((" + join(conditions(type, field), ") & (") + "))");
    text_ += "#endif\n";
  }

  /// A second declaration of a function compiles only if it has the same parameters.
  void add(const Kernel& kernel) {
    begin("the signature of kernel " + kernel.c_name);
    std::vector<std::string> types;
    types.reserve(kernel.parameters.size());
    for (const Parameter& parameter : kernel.parameters) types.push_back(parameter.c_type);
    text_ +=
        fmt::format("void {}({});\n", kernel.c_name, types.empty() ? "void" : join(types, ", "));
  }

  void add(const ComputedInclude& include) {
    const std::string macro = split(include.operand, kPunctuation).front();
    begin("the file that is included through " + macro);
    const auto is = [&](std::string_view open, std::string_view close) {
      return fmt::format(R"(!__builtin_strcmp(CLFRAME_TEXT({}), "{}{}{}"))", include.operand, open,
                         include.name, close);
    };
    text_ += fmt::format(
        "#if defined(__clang__) && defined({})\n#define CLFRAME_QUOTE(text) #text\n"
        "#define CLFRAME_TEXT(text) CLFRAME_QUOTE(text)\n_Static_assert({} || {}, \"\");\n#endif\n",
        macro, is("\\\"", "\\\""), is("<", ">"));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static std::vector<std::string> conditions(const Record& type, const Field& field) {
    std::vector<std::string> all{
        fmt::format("__builtin_offsetof({}, {}) == {}", type.c_type, field.c_name, field.offset)};
    std::string item = fmt::format("(({}*)0)->{}", type.c_type, field.c_name);
    std::uint64_t size = field.size;
    for (const std::uint64_t length : field.lengths) {
      all.push_back(fmt::format("sizeof({}) == {}", item, size));
      item += "[0]";
      size /= length;
    }
    all.push_back(field.c_element.empty()
                      ? fmt::format("sizeof({}) == {}", item, size)
                      : fmt::format("__builtin_types_compatible_p(__typeof__({}), {})", item,
                                    field.c_element));
    return all;
  }

  /// The subject is the file's name in the compiler's log, whatever the error is.
  void begin(const std::string& subject) {
    text_ += fmt::format("#line 1 \"<check of {}>\"\n", subject);
  }

  void require(const std::string& condition) {
    text_ += fmt::format("typedef char clframe_check_{}[{} ? 1 : -1];\n", ++count_, condition);
  }

  std::string text_;
  int count_ = 0;
};

/// Gives the words of the checks their own meaning back, as after `#define float double`. A driver
/// may rename functions with macros, so other words are left alone.
std::string undefinitions(const std::set<std::string>& words, std::set<std::string> macros) {
  for (auto number = static_cast<int>(Number::Char); number <= static_cast<int>(Number::Double);
       ++number) {
    for (const unsigned lanes : {1, 2, 3, 4, 8, 16}) {
      const Element type{Element::Kind::Number, static_cast<Number>(number), lanes};
      macros.insert(lower_case(type.number_name()));
    }
  }
  std::string text;
  for (const std::string& word : words) {
    if (macros.contains(word)) text += fmt::format("#undef {}\n", word);
  }
  return text;
}

/// The user's file may have disabled an extension after its last use.
std::string extension_pragmas(const std::set<std::string>& words) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kExtensions{
      {{"half", "cl_khr_fp16"},
       {"double", "cl_khr_fp64"},
       {"image3d_t", "cl_khr_3d_image_writes"}}};
  std::string text;
  for (const auto& [type, extension] : kExtensions) {
    const auto word = words.lower_bound(std::string(type));
    if (word == words.end() || !word->starts_with(type)) continue;
    text += fmt::format("#ifdef {0}\n#pragma OPENCL EXTENSION {0} : enable\n#endif\n", extension);
  }
  return text;
}

}  // namespace

std::string prologue(const std::vector<std::string>& defines, const std::string& main_file) {
  std::string text;
  // As for a compiler, the last value of a name counts.
  for (auto define = defines.rbegin(); define != defines.rend(); ++define) {
    const std::size_t equals = define->find('=');
    const std::string head = define->substr(0, equals);
    text += fmt::format("#ifndef {}\n#define {} {}\n#endif\n", head.substr(0, head.find('(')), head,
                        equals == std::string::npos ? "1" : define->substr(equals + 1));
  }
  return text + fmt::format("#include <{}>\n", main_file);
}

std::string module_source(const Module& module, const std::string& standard,
                          const std::string& prologue, const std::set<std::string>& macros,
                          const std::vector<ComputedInclude>& computed) {
  std::string head = "// clframe kernel module 1\n";
  if (!standard.empty()) head += fmt::format("// standard {}\n", standard);
  for (const Kernel& kernel : module.kernels) {
    head += "// declares " + kernel.c_name;
    for (const Parameter& parameter : kernel.parameters)
      head += ' ' + (parameter.c_name.empty() ? "-" : parameter.c_name);
    head += '\n';
  }
  Checks includes;
  for (const ComputedInclude& include : computed) includes.add(include);
  Checks types;
  for (const Enum& type : module.enums) types.add(type);
  for (const Record& type : module.records) types.add(type);
  for (const Kernel& kernel : module.kernels) types.add(kernel);
  std::set<std::string> words;
  for (const std::string& line : split(types.text(), "\n")) {
    if (line.starts_with('#')) continue;
    for (std::string& word : split(line, kPunctuation)) words.insert(std::move(word));
  }
  return head + prologue + includes.text() + undefinitions(words, macros) +
         extension_pragmas(words) + types.text();
}

}  // namespace clframe::gen::kernels
