#include "model/c_api.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

struct PrimitiveFacts {
  std::string_view spelling;
  std::uint64_t size;
  bool is_signed;
};

const PrimitiveFacts& facts(Primitive primitive) {
  // In the order of the enumeration.
  static constexpr std::array<PrimitiveFacts, 14> kFacts{{
      {"void", 0, false},
      {"char", 1, true},
      {"int8_t", 1, true},
      {"uint8_t", 1, false},
      {"int16_t", 2, true},
      {"uint16_t", 2, false},
      {"int32_t", 4, true},
      {"uint32_t", 4, false},
      {"int64_t", 8, true},
      {"uint64_t", 8, false},
      {"size_t", 8, false},
      {"intptr_t", 8, true},
      {"float", 4, true},
      {"double", 8, true},
  }};
  return kFacts.at(static_cast<std::size_t>(primitive));
}

std::string declare(const CType& type, const std::string& name);

std::string parameter_list(const Signature& signature) {
  std::vector<std::string> parameters;
  parameters.reserve(signature.parameters.size());
  for (const CParameter& parameter : signature.parameters) {
    parameters.push_back(declare(parameter.type, parameter.name));
  }
  return parameters.empty() ? "void" : join(parameters, ", ");
}

/// The declaration of a name, which may be empty.
std::string declare(const CType& type, const std::string& name) {
  const std::string stars(static_cast<std::size_t>(type.pointers), '*');
  const std::string length = type.array_length == 0 ? "" : fmt::format("[{}]", type.array_length);
  if (type.base == TypeBase::Function) {
    return fmt::format("{} (*{}{}{})({})", declare(type.function->result, ""), stars, name, length,
                       parameter_list(*type.function));
  }
  return fmt::format("{}{}{}{}{}{}", type.is_const ? "const " : "",
                     type.name.empty() ? c_spelling(type.primitive) : type.name, stars,
                     name.empty() ? "" : " ", name, length);
}

}  // namespace

std::uint64_t size_of(Primitive primitive) { return facts(primitive).size; }
bool is_signed(Primitive primitive) { return facts(primitive).is_signed; }
std::string c_spelling(Primitive primitive) { return std::string(facts(primitive).spelling); }
std::string c_spelling(const CType& type) { return declare(type, ""); }

std::string to_string(const Version& version) {
  const std::string text = fmt::format("{}.{}", version.major, version.minor);
  return version.patch == 0 ? text : fmt::format("{}.{}", text, version.patch);
}

std::string c_declaration(const CFunction& function) {
  return declare(function.signature.result,
                 fmt::format("{}({})", function.name, parameter_list(function.signature)));
}

std::optional<std::uint64_t> integer_bits(const CConstant& constant) {
  if (const auto* value = std::get_if<std::uint64_t>(&constant.value)) return *value;
  if (const auto* value = std::get_if<std::int64_t>(&constant.value)) {
    return static_cast<std::uint64_t>(*value);
  }
  return std::nullopt;
}

}  // namespace clframe::gen
