// Collects errors and warnings, so that a run reports all of them and then writes nothing.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "support/location.hpp"

namespace clframe::gen {

class Diagnostics {
 public:
  enum class Severity : std::uint8_t { Warning, Error };
  struct Entry {
    Severity severity;
    Location location;
    std::string message;
  };

  /// Reporting the same thing twice records it once.
  void error(const Location& location, std::string message);
  void warning(const Location& location, std::string message);
  /// Reports a rule that matched nothing. That is an error under --strict and is otherwise ignored,
  /// since one configuration serves many releases of the headers.
  void unused(const Location& location, std::string message);

  void set_strict(bool strict) { strict_ = strict; }
  [[nodiscard]] bool strict() const { return strict_; }
  [[nodiscard]] bool failed() const;
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Prints each entry as "file:line:column: error: message".
  void print(std::ostream& out) const;

 private:
  void add(Severity severity, const Location& location, std::string message);

  std::vector<Entry> entries_;
  std::unordered_set<std::string> seen_;
  bool strict_ = false;
};

/// "; did you mean 'x'?" for the nearest candidate, or nothing if none is near.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace clframe::gen
