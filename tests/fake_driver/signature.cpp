#include "signature.hpp"

#include <algorithm>
#include <cctype>
#include <span>

namespace fake {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

void skip_past(std::string_view& text, std::string_view end) {
  const size_t found = text.find(end, 2);
  text.remove_prefix(found == text.npos ? text.size() : found + end.size());
}

Tokens tokenize(std::string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    if (text.starts_with("//") || text.starts_with("/*")) {
      skip_past(text, text[1] == '/' ? "\n" : "*/");
      continue;
    }
    const size_t word = std::ranges::find_if_not(text, is_word) - text.begin();
    const std::string_view token = text.substr(0, std::max<size_t>(word, 1));
    if (std::isspace(static_cast<unsigned char>(token[0])) == 0) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

/// Applies the word to the parameter if it is a qualifier, and says whether it was one.
bool apply_qualifier(std::string_view word, KernelParameter& parameter) {
  if (word.starts_with("__")) word.remove_prefix(2);
  const auto sets = [&](std::string_view name, auto& field, auto value) {
    if (word == name) field = value;
    return word == name;
  };
  auto& bits = parameter.qualifiers;
  return sets("global", parameter.address, CL_KERNEL_ARG_ADDRESS_GLOBAL) ||
         sets("local", parameter.address, CL_KERNEL_ARG_ADDRESS_LOCAL) ||
         sets("constant", parameter.address, CL_KERNEL_ARG_ADDRESS_CONSTANT) ||
         sets("private", parameter.address, CL_KERNEL_ARG_ADDRESS_PRIVATE) ||
         sets("read_only", parameter.access, CL_KERNEL_ARG_ACCESS_READ_ONLY) ||
         sets("write_only", parameter.access, CL_KERNEL_ARG_ACCESS_WRITE_ONLY) ||
         sets("read_write", parameter.access, CL_KERNEL_ARG_ACCESS_READ_WRITE) ||
         sets("const", bits, bits | CL_KERNEL_ARG_TYPE_CONST) ||
         sets("restrict", bits, bits | CL_KERNEL_ARG_TYPE_RESTRICT) ||
         sets("volatile", bits, bits | CL_KERNEL_ARG_TYPE_VOLATILE) ||
         sets("pipe", bits, bits | CL_KERNEL_ARG_TYPE_PIPE);
}

KernelParameter parse_parameter(std::span<const std::string_view> tokens) {
  KernelParameter parameter{.name = std::string(tokens.back())};
  std::string& type = parameter.type;
  for (const std::string_view token : tokens.first(tokens.size() - 1)) {
    if (apply_qualifier(token, parameter)) continue;
    if (type == "unsigned") {
      type = token == "*" ? "uint" : "u";
    } else if (!type.empty() && token != "*") {
      type += ' ';
    }
    type += token;
  }
  if (type == "unsigned") type = "uint";
  const bool is_image = type.starts_with("image") && type.ends_with("_t");
  if (is_image || (parameter.qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0) {
    parameter.address = CL_KERNEL_ARG_ADDRESS_GLOBAL;
    if (parameter.access == CL_KERNEL_ARG_ACCESS_NONE) {
      parameter.access = CL_KERNEL_ARG_ACCESS_READ_ONLY;
    }
  }
  return parameter;
}

}  // namespace

std::vector<Signature> find_kernels(std::string_view source) {
  const Tokens tokens = tokenize(source);
  std::vector<Signature> kernels;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (*token == "CLF_KERNEL") {
      const auto close = std::find(token, tokens.end(), ")");
      if (tokens.end() - close > 1) kernels.push_back({std::string(close[1]), {}, true});
    }
    if (*token != "kernel" && *token != "__kernel") continue;
    const auto result = std::find(token, tokens.end(), "void");
    const auto close = std::find(result, tokens.end(), ")");
    if (close == tokens.end() || close - result < 3 || result[2] != "(") continue;
    Signature& kernel = kernels.emplace_back(Signature{std::string(result[1]), {}});
    for (auto start = result + 3; start < close;) {
      const auto end = std::find(start, close, ",");
      if (end - start > 1) kernel.parameters.push_back(parse_parameter({start, end}));
      start = end + 1;
    }
  }
  return kernels;
}

size_t size_of_type(std::string_view type) {
  using Size = std::pair<std::string_view, size_t>;
  constexpr Size kScalars[] = {{"char", 1}, {"short", 2}, {"int", 4},   {"long", 8},
                               {"half", 2}, {"float", 4}, {"double", 8}};
  constexpr Size kLanes[] = {{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};
  if (type.starts_with('u')) type.remove_prefix(1);
  for (const auto& [scalar, size] : kScalars) {
    for (const auto& [suffix, lanes] : kLanes) {
      if (type.starts_with(scalar) && type.substr(scalar.size()) == suffix) return size * lanes;
    }
  }
  return 0;
}

}  // namespace fake
