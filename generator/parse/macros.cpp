#include "parse/macros.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/utf8.hpp"

namespace clframe::gen::parse {
namespace {

constexpr std::string_view kProbePrefix = "clframe_probe_";

/// Rejects a macro whose body has a semicolon, a brace or unbalanced brackets. Its probe would
/// break the parsing of the probes after it.
bool could_be_expression(const std::vector<std::string>& tokens) {
  int depth = 0;
  for (const std::string& token : tokens) {
    if (token == ";" || token == "{" || token == "}") return false;
    if (token == "(" || token == "[") ++depth;
    if ((token == ")" || token == "]") && --depth < 0) return false;
  }
  return tokens.size() > 1 && depth == 0;
}

void read_value(CXCursor probe, const TypeReader& types, CConstant& constant) {
  const std::unique_ptr<void, void (*)(CXEvalResult)> result(clang_Cursor_Evaluate(probe),
                                                             clang_EvalResult_dispose);
  const CXEvalResultKind kind = result ? clang_EvalResult_getKind(result.get()) : CXEval_UnExposed;
  if (kind == CXEval_StrLiteral) {
    const std::string text = clang_EvalResult_getAsStr(result.get());
    if (find_non_text(text) != std::string::npos) throw Unsupported("it is not UTF-8 text");
    constant.type = {TypeBase::Primitive, "char", Primitive::Char, 1, true};
    constant.value = text;
    return;
  }
  if (kind != CXEval_Int && kind != CXEval_Float) throw Unsupported("it is no number or string");
  // The type is read from the initialiser, which unlike the variable keeps the typedef of a cast.
  constant.type = types.read(clang_getCursorType(children(probe).back()), probe);
  constant.type.is_const = false;
  if (kind == CXEval_Float) {
    constant.value = clang_EvalResult_getAsDouble(result.get());
  } else if (is_signed(constant.type.primitive)) {
    constant.value = std::int64_t{clang_EvalResult_getAsLongLong(result.get())};
  } else {
    constant.value = std::uint64_t{clang_EvalResult_getAsUnsigned(result.get())};
  }
}

}  // namespace

std::vector<Macro> find_macros(const Unit& unit) {
  std::vector<Macro> macros;
  std::unordered_set<std::string> seen;
  for (const CXCursor cursor : unit.top_level()) {
    if (cursor.kind != CXCursor_MacroDefinition || !is_bound(cursor) ||
        clang_Cursor_isMacroFunctionLike(cursor) != 0) {
      continue;
    }
    std::string name = name_of(cursor);
    if (!name.starts_with('_') && could_be_expression(unit.tokens(cursor)) &&
        seen.insert(name).second) {
      macros.push_back({std::move(name), unit.locate(cursor)});
    }
  }
  return macros;
}

std::string probes(const std::vector<Macro>& macros) {
  std::string text;
  // Undefining these leaves a macro such as __DATE__ without a value, which keeps the output the
  // same in every run.
  for (const std::string_view name : {"FILE", "FILE_NAME", "BASE_FILE", "LINE", "DATE", "TIME",
                                      "TIMESTAMP", "COUNTER", "VERSION"}) {
    text += fmt::format("#undef __{}__\n", name);
  }
  for (const Macro& macro : macros) {
    text += fmt::format("#ifdef {0}\nstatic const __auto_type {1}{0} = {0};\n#endif\n", macro.name,
                        kProbePrefix);
  }
  return text;
}

std::vector<CConstant> evaluate_macros(const Unit& unit, const std::vector<Macro>& macros,
                                       const Outlines& outlines, const TypeReader& types,
                                       Diagnostics& diagnostics) {
  std::unordered_map<std::string, CXCursor> variables;
  for (const CXCursor cursor : unit.top_level()) {
    if (cursor.kind == CXCursor_VarDecl) variables.emplace(name_of(cursor), cursor);
  }
  const std::unordered_set<unsigned> failed_lines = unit.failed_epilogue_lines();
  std::vector<CConstant> constants;
  for (const Macro& macro : macros) {
    const auto probe = variables.find(std::string(kProbePrefix) + macro.name);
    if (probe == variables.end()) continue;  // The header has undefined it again.
    CConstant constant{.name = macro.name, .origin = {.location = macro.location}};
    try {
      if (failed_lines.contains(unit.locate(probe->second).line)) {
        throw Unsupported("it is not a constant expression");
      }
      portable_name(probe->second);
      read_value(probe->second, types, constant);
    } catch (const Unsupported& reason) {
      diagnostics.warning(macro.location,
                          fmt::format("{} is left out: {}. List it under constants.omit to say so",
                                      macro.name, reason.what()));
      continue;
    }
    constant.comment = outlines.at(macro.location.file).documentation(macro.location.line);
    constants.push_back(std::move(constant));
  }
  return constants;
}

}  // namespace clframe::gen::parse
