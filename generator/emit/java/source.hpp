// One Java source file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emit/writer.hpp"

namespace clframe::gen::java {

/// A writer for the top-level type of a file.
class Source : public Writer {
 public:
  Source(std::string package, std::string name)
      : Writer(2), package_(std::move(package)), name_(std::move(name)) {}

  /// Starts a member: a gap, then Javadoc with these paragraphs of HTML. Empty ones are left out,
  /// and one that starts with "@" is a block tag.
  void doc(const std::vector<std::string>& paragraphs);
  /// Opens a final class that has only static members.
  void open_namespace();
  /// A member whose body is one statement.
  void method(std::string_view head, std::string_view statement);
  /// Closes the type, and adds the notice, the package and the imports that the text needs.
  OutputFile finish();

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string package_;
  std::string name_;
};

/// `{@code text}`, for a C name or declaration.
std::string code(std::string_view text);
/// The tag that links to a reference page; nothing if there is none.
std::string see(std::string_view url, std::string_view label);

}  // namespace clframe::gen::java
