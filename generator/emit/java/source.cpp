#include "emit/java/source.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "emit/java/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::java {
namespace {

/// Maps each name that generated code may use to the package or class that it is imported from.
const std::unordered_map<std::string, std::string>& homes() {
  static const auto kHomes = [] {
    std::unordered_map<std::string, std::string> homes;
    const auto add = [&](const char* home, std::string_view names) {
      for (const std::string& name : split(names, " ")) homes[name] = home;
    };
    add("static java.lang.foreign.ValueLayout",
        "ADDRESS JAVA_BYTE JAVA_DOUBLE JAVA_FLOAT JAVA_INT JAVA_LONG JAVA_SHORT");
    add("java.lang.foreign",
        "AddressLayout FunctionDescriptor GroupLayout MemoryLayout MemorySegment SegmentAllocator "
        "ValueLayout");
    add("java.lang.invoke", "MethodHandle");
    add("java.util", "Collection List Map Optional");
    add("java.util.function", "Consumer IntConsumer");
    add("org.clframe.abi", "Abi");
    add("org.clframe.internal", "Layouts Linking Loader Memory Shim");
    return homes;
  }();
  return kHomes;
}

bool is_word(char c) {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

/// The imports for the names in the text, outside comments.
std::set<std::string> imports(std::string_view text, const std::string& package) {
  std::set<std::string> found;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    while (at < text.size() && is_word(text[at])) ++at;
    if (at == start) {
      const bool comment = text[at] == '/' && text.substr(at).starts_with("/**");
      // A string literal may contain "/**" too, but only a comment has it at the start of a line.
      at = comment && text.find_last_not_of(' ', at - 1) == text.rfind('\n', at)
               ? std::min(text.find("*/", at), text.size())
               : at + 1;
    } else if (text[start] >= 'A' && text[start] <= 'Z' && (start == 0 || text[start - 1] != '.')) {
      const auto home = homes().find(std::string(text.substr(start, at - start)));
      if (home != homes().end() && home->second != package) {
        found.insert(home->second + "." + home->first);
      }
    }
  }
  return found;
}

}  // namespace

void Source::doc(const std::vector<std::string>& paragraphs) {
  std::vector<std::string> lines;
  bool follows_tag = false;
  for (const std::string& paragraph : paragraphs) {
    if (paragraph.empty()) continue;
    const bool is_tag = paragraph.starts_with('@');
    const bool needs_mark = !lines.empty() && !is_tag;
    if (!lines.empty() && !follows_tag) lines.emplace_back();
    std::string indentation;
    for (const std::string& piece : wrap(needs_mark ? "<p>" + paragraph : paragraph, 91)) {
      lines.push_back(indentation + piece);
      if (is_tag) indentation = "    ";
    }
    follows_tag = is_tag;
  }
  gap();
  if (lines.size() == 1) {
    line("/** " + lines[0] + " */");
  } else if (!lines.empty()) {
    line("/**");
    for (const std::string& piece : lines) line(piece.empty() ? " *" : " * " + piece);
    line(" */");
  }
}

void Source::open_namespace() {
  open("public final class {} {{", name_);
  line("private {}() {{}}", name_);
}

void Source::method(std::string_view head, std::string_view statement) {
  open("{} {{", head);
  line(statement);
  close("}");
}

OutputFile Source::finish() {
  close("}");
  std::string statics;
  std::string types;
  for (const std::string& name : imports("\n" + text(), package_)) {
    (name.starts_with("static ") ? statics : types) += "import " + name + ";\n";
  }
  std::string head = fmt::format("// {}\npackage {};\n\n", kGeneratedNotice, package_);
  if (!statics.empty()) head += statics + "\n";
  if (!types.empty()) head += types + "\n";
  std::string folder = package_;
  std::ranges::replace(folder, '.', '/');
  return {fmt::format("bindings/java/src/generated/{}/{}.java", folder, name_), head + text()};
}

std::string code(std::string_view text) {
  return text.empty() ? "" : fmt::format("{{@code {}}}", html(text));
}

std::string see(std::string_view url, std::string_view label) {
  return url.empty() ? "" : fmt::format("@see <a href=\"{}\">{}</a>", html(url), html(label));
}

}  // namespace clframe::gen::java
