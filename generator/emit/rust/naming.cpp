#include "emit/rust/naming.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.hpp"

namespace clframe::gen::rust {
namespace {

constexpr std::size_t kCommentWidth = 92;

class Words {
 public:
  explicit Words(std::string_view words) {
    for (std::string& word : split(words, " ")) words_.insert(std::move(word));
  }
  [[nodiscard]] bool has(std::string_view word) const { return words_.contains(word); }

 private:
  std::set<std::string, std::less<>> words_;
};

std::string avoiding(const Words& taken, std::string_view name) {
  return taken.has(name) ? std::string(name) + '_' : identifier(name);
}

std::string unraw(const std::string& name) {
  return name.starts_with("r#") ? name.substr(2) : name;
}

/// rustc refuses a comment that holds a bare CR or a mark that changes the direction of text.
std::string without_controls(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view three = text.substr(i, 3);
    if ((three >= "\xE2\x80\xAA" && three <= "\xE2\x80\xAE") ||
        (three >= "\xE2\x81\xA6" && three <= "\xE2\x81\xA9")) {
      i += 2;
    } else {
      result += static_cast<unsigned char>(text[i]) < ' ' ? ' ' : text[i];
    }
  }
  return result;
}

std::string without_markup(std::string_view text) {
  std::string result;
  for (const char c : without_controls(text)) {
    if (std::string_view("\\`*[]<>#~|").find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

/// Escapes what Markdown takes for a list item or a heading's underline at the start of a line.
std::string without_block_marker(std::string line) {
  const std::size_t mark = line.find_first_not_of("0123456789");
  if (mark != std::string::npos &&
      std::string_view(mark == 0 ? "-+=" : ".)").find(line[mark]) != std::string_view::npos) {
    line.insert(mark, "\\");
  }
  return line;
}

}  // namespace

std::string identifier(std::string_view name) {
  static const Words keywords(
      "abstract as async await become box break const continue do dyn else enum extern false "
      "final fn for gen if impl in let loop macro match mod move mut override priv pub ref return "
      "static struct trait true try type typeof unsafe unsized use virtual where while yield");
  static const Words never_raw("_ crate self Self super");
  std::string result(name);
  std::ranges::replace(result, '$', '_');
  if (never_raw.has(result)) return result + '_';
  if (keywords.has(result)) return "r#" + result;
  return !result.empty() && result[0] >= '0' && result[0] <= '9' ? '_' + result : result;
}

std::string c_type_name(std::string_view name) {
  static const Words taken(
      "bool c_char c_void CStr Default Extensions f32 f64 i16 i32 i64 i8 isize opaque Option "
      "Result std str Symbol u16 u32 u64 u8 usize");
  return avoiding(taken, name);
}

std::string parameter_name(std::string_view name) {
  static const Words taken(
      "bytes_of bytes_of_mut configure Err frame function identity None Ok optional pointer_to "
      "result share_all Some span_of SYMBOL");
  return avoiding(taken, name);
}

std::string type_name(std::string_view name) {
  static const Words taken(
      "Argument Arguments ArrayMapping AsRef Box Callback Clone Complex Copy Default DefineValue "
      "Dimensions E Element Entries Err Error EventProfile Few FnMut FnOnce Frame FromFlat Half "
      "Handle Holds IntoRange KernelField KernelStruct Keys Lend LendElements LendMut Loan "
      "LocalArray LocalMemory M None Null Numeric Object Ok Option Ordered Origin Owner Pending "
      "Pod Range Registration Result Seal Send Shape Some SortKey String Subclass T U Vec "
      "Version WaitList Word Zeroable");
  return avoiding(taken, name);
}

std::string method_name(const Class& owner, const Method& method) {
  // A generated method of one of these names would hide, or clash with, one that a class has.
  static const Words taken(
      "array_from as_array as_id as_ref build_by build_file check_array clone create_array "
      "create_image_of deref downcast downcast_ref enqueue_unmap flush_and_test from_id full "
      "header "
      "image_from_array into into_id listen map_by new read_image_array set_arguments_from share "
      "spin typed_image write_image_array zeros");
  if (method.kind == MethodKind::Constructor) return "new";
  if (taken.has(method.name)) return method.name + '_' + snake_case(owner.name);
  return method.name.ends_with("_with") ? method.name + '_' : identifier(method.name);
}

bool is_written_by_hand(const Method& method) {
  // One also takes macros and headers, and the other takes a range.
  static const Words by_hand("clf_context_build clf_device_array_slice");
  return by_hand.has(method.flat_function);
}

std::string twin_name(const Class& owner, const Method& method) {
  return unraw(method_name(owner, method)) + "_with";
}

std::string getter_name(const PropertyKey& key) {
  static const Words taken("clone default is_empty new unknown");
  return key.name.starts_with("with_") ? "get_" + key.name : avoiding(taken, key.name);
}

std::string setter_name(const PropertyKey& key) { return "with_" + unraw(getter_name(key)); }

std::string module_name(const Class& a_class) { return "class_" + snake_case(a_class.name); }

std::string quoted(std::string_view text, bool c_string) {
  std::string result = c_string ? "c\"" : "\"";
  for (const char c : text.substr(0, text.find('\0'))) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') {
      result += {'\\', c};
    } else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && c_string)) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += c;
    }
  }
  return result + '"';
}

void write_text(Writer& out, std::string_view text) {
  for (const std::string& line : wrap(without_markup(text), kCommentWidth))
    out.line("/// {}", without_block_marker(line));
}

void write_item(Writer& out, std::string_view name, std::string_view text) {
  char bullet = '*';
  for (const std::string& line :
       wrap(fmt::format("`{}`: {}", name, without_markup(text)), kCommentWidth - 2)) {
    out.line("/// {} {}", std::exchange(bullet, ' '), without_block_marker(line));
  }
}

void write_reference(Writer& out, std::string_view code, std::string_view url) {
  if (url.empty()) {
    out.line("/// `{}`", code);
  } else {
    out.line("/// [`{}`]({})", code, url);
  }
}

Writer begin_file() {
  Writer out(4);
  out.line("// {}", kGeneratedNotice);
  out.gap();
  return out;
}

OutputFile end_file(std::string_view module, const Writer& out) {
  std::string text = out.text();
  while (text.ends_with("\n\n")) text.pop_back();
  return {fmt::format("bindings/rust/src/generated/{}.rs", module), std::move(text)};
}

}  // namespace clframe::gen::rust
