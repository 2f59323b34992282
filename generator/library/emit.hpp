// The emitters of a library's module, and the wording that they share.
#pragma once

#include "emit/writer.hpp"
#include "library/model.hpp"

namespace clframe::gen::library {

OutputFile emit_python(const Module& module);
OutputFile emit_java(const Module& module, const std::string& package);
OutputFile emit_rust(const Module& module);

/// The first paragraph of a function's documentation.
std::string summary(const Function& function, bool is_async);
std::string summary(const HandleType& handle);
/// Says in which order several outputs come; empty if there are fewer than two.
std::string output_order(const Function& function);
/// The function's description in pieces that each fit a line, for a string literal.
std::vector<std::string> description_lines(const Function& function);

/// The text that `spell` gives for each value.
template <class Spell>
std::vector<std::string> spelt(const std::vector<Value>& values, const Spell& spell) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const Value& each : values) texts.push_back(spell(each));
  return texts;
}

inline constexpr const char* kWaitForComment = "Events that must end before the command starts.";

}  // namespace clframe::gen::library
