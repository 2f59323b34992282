#include "library/formula.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/number.hpp"
#include "support/text.hpp"

namespace clframe::gen::library {
namespace {

constexpr std::string_view kOperators = "+-*/";

std::vector<std::string> tokens_of(std::string_view text) {
  std::string spaced;
  for (const char each : text) {
    const bool is_sign = each == '(' || each == ')' || kOperators.find(each) != std::string::npos;
    spaced += is_sign ? fmt::format(" {} ", each) : std::string(1, each);
  }
  return split(spaced, " \t\r\n");
}

int precedence(const std::string& sign) {
  if (sign == "(") return 0;
  return sign == "+" || sign == "-" ? 1 : 2;
}

}  // namespace

std::optional<std::string> postfix(const config::Node& formula, const std::string& function,
                                   const std::map<std::string, std::string>& names,
                                   Diagnostics& diagnostics) {
  std::vector<std::string> output;
  std::vector<std::string> waiting;
  const auto release = [&](int least) {
    for (; !waiting.empty() && precedence(waiting.back()) >= least; waiting.pop_back())
      output.push_back(waiting.back());
  };
  bool wants_value = true;
  bool is_sound = true;
  for (const std::string& token : tokens_of(formula.scalar)) {
    const bool follows_value = token == ")" || kOperators.find(token) != std::string::npos;
    is_sound = is_sound && follows_value != wants_value;
    wants_value = token == "(" || (follows_value && token != ")");
    if (token == ")") {
      release(1);
      is_sound = is_sound && !waiting.empty();
      if (!waiting.empty()) waiting.pop_back();
    } else if (wants_value) {
      if (token != "(") release(precedence(token));
      waiting.push_back(token);
    } else if (names.contains(token) || parse_number<std::uint64_t>(token)) {
      output.push_back(names.contains(token) ? names.at(token) : token);
    } else {
      std::vector<std::string> known;
      known.reserve(names.size());
      for (const auto& [name, other] : names) known.push_back(name);
      diagnostics.error(formula.location, fmt::format("{} has no integer parameter '{}'{}",
                                                      function, token, did_you_mean(token, known)));
      return std::nullopt;
    }
  }
  release(1);
  if (is_sound && !wants_value && waiting.empty()) return join(output, ",");
  diagnostics.error(formula.location,
                    "a formula has integers and parameters, with + - * / and parentheses");
  return std::nullopt;
}

}  // namespace clframe::gen::library
