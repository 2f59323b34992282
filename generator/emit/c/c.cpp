#include "emit/c/c.hpp"

#include "emit/c/query_table.hpp"
#include "lower/flat.hpp"
#include "support/text.hpp"

namespace clframe::gen {

OutputFiles emit_c(const Api& api) {
  OutputFiles files{c::public_header(api), c::opencl_declarations(api), c::query_table(api.surface),
                    c::packed_entries(api.flat)};
  for (const OutputFiles& more : {c::tables(api), c::shim(api)}) {
    files.insert(files.end(), more.begin(), more.end());
  }
  return files;
}

namespace c {

Writer new_file() {
  Writer out(2);
  out.line("/* {} */", kGeneratedNotice);
  return out;
}

std::string literal(std::string_view text) {
  std::string result = "\"";
  for (const char each : text) {
    const bool is_plain = each >= ' ' && each <= '~' && each != '"' && each != '\\' && each != '?';
    result +=
        is_plain ? std::string(1, each) : fmt::format("\\{:03o}", static_cast<unsigned char>(each));
  }
  return result + '"';
}

namespace {

/// Breaks up whatever would end a comment, start one, form a trigraph or join two lines.
std::string safe_in_comment(std::string_view text) {
  std::string safe;
  for (const char each : text) {
    const char last = safe.empty() ? ' ' : safe.back();
    const bool would_pair = (last == '*' && each == '/') || (last == '/' && each == '*') ||
                            (last == '?' && each == '?');
    if (would_pair) safe += ' ';
    const bool is_control = static_cast<unsigned char>(each) < ' ';
    safe += is_control || each == '\\' ? ' ' : each;
  }
  return safe;
}

}  // namespace

void comment(Writer& out, std::string_view text, const std::vector<Parameter>& parameters) {
  constexpr std::size_t kWidth = 93;
  std::vector<std::string> lines = wrap(safe_in_comment(text), kWidth);
  for (const Parameter& parameter : parameters) {
    if (parameter.summary.empty()) continue;
    const std::string tag = fmt::format("@param {} {}", c_parameter_name(parameter.name),
                                        safe_in_comment(parameter.summary));
    std::string indentation;
    for (const std::string& line : wrap(tag, kWidth)) {
      lines.push_back(indentation + line);
      indentation = "    ";
    }
  }
  if (lines.size() == 1) out.line("/** {} */", lines.front());
  if (lines.size() <= 1) return;
  out.line("/**");
  for (const std::string& line : lines) out.line(" * {}", line);
  out.line(" */");
}

std::string declare(const CType& type, const std::string& name) {
  if (type.base == TypeBase::Function) {
    std::vector<std::string> parameters;
    for (const CParameter& each : type.function->parameters)
      parameters.push_back(declare(each.type, ""));
    return fmt::format("{} (*{}{})({})", declare(type.function->result, ""),
                       std::string(type.pointers, '*'), name, join(parameters, ", "));
  }
  CType element = type;
  element.array_length = 0;
  std::string result = c_spelling(element) + (name.empty() ? "" : " " + name);
  return type.array_length == 0 ? result : fmt::format("{}[{}]", result, type.array_length);
}

void prototype(Writer& out, std::string_view before, const CFunction& function,
               std::string_view after) {
  std::vector<std::string> parameters;
  parameters.reserve(function.signature.parameters.size());
  for (const CParameter& each : function.signature.parameters)
    parameters.push_back(declare(each.type, each.name));
  out.list(fmt::format("{}{} {}(", before, c_spelling(function.signature.result), function.name),
           parameters, fmt::format("){}", after));
}

}  // namespace c
}  // namespace clframe::gen
