#include "emit/java/names.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "support/text.hpp"
#include "support/utf8.hpp"

namespace clframe::gen::java {
namespace {

using Words = std::set<std::string, std::less<>>;

Words words(std::string_view text) {
  const std::vector<std::string> list = split(text, " ");
  return {list.begin(), list.end()};
}

bool is_keyword(std::string_view name) {
  static const Words kKeywords = words(
      "_ abstract assert boolean break byte case catch char class const continue default do double "
      "else enum extends false final finally float for goto if implements import instanceof int "
      "interface long native new null package permits private protected public record return "
      "sealed short static strictfp super switch synchronized this throw throws transient true try "
      "var void volatile while yield");
  return kKeywords.contains(name);
}

/// Whether every class inherits a method of this name, from Object or from a hand-written base.
bool is_inherited(std::string_view name) {
  static const Words kMethods = words(
      "clone equals finalize getClass hashCode notify notifyAll toString wait "
      "confinedSegment endLoan isMarkedClosed keys markClosed ofId ofSameType toFuture withBytes");
  return kMethods.contains(name);
}

/// Whether generated code refers to a type of this name, or its package has a hand-written one.
bool is_taken_type(std::string_view name) {
  static const Words kTypes = words(
      "Abi Arguments Boolean Byte CL CLCallbacks CLExtensions CLTypes Call Checks Class Consumer "
      "DataType Deprecated Double Error EventCore EventProfile ExtensionTable Float Function "
      "FunctionDescriptor GroupLayout HostView IntConsumer Integer KernelCore KernelValue Layouts "
      "Linking List Loader Loan LocalMemory Long Map MappingCore Math Members Memory MemoryLayout "
      "MemorySegment MethodHandle Object OpenCLException OpenCLObject Optional Override "
      "PropertyList Range Results Runnable RuntimeException Scalar SegmentAllocator Shim Short "
      "String Struct StructType SuppressWarnings Throwable Transfers Version ViewCore "
      "A ArrayFactory ArrayMaker ArrayMapping ArrayTransfers BufferLike Collection "
      "CommandQueueCore "
      "LibraryFunction LibraryHandle "
      "ContextCore DeviceArrayCore ElementType FillValue HostElements ImageArrays LocalArray "
      "MemObjectLike ProgramCore ProgramSource CommandLine HostRows Info NamedValue Queries "
      "ArrayResults Number Operands R RandomSequence SortedPairs");
  return kTypes.contains(name);
}

std::string escaped(std::string name, bool clashes) {
  if (name.empty()) return "__";  // The name had only underscores, and a single one is a keyword.
  if (name[0] >= '0' && name[0] <= '9') return "_" + name;
  return clashes || is_keyword(name) ? name + "_" : name;
}

}  // namespace

std::string c_name(std::string_view name) {
  static const Words kLocals = words("ADDRESS HANDLE LAYOUT SIZE thrown");
  return escaped(std::string(name), is_inherited(name) || is_taken_type(name) ||
                                        kLocals.contains(name) || name.starts_with("JAVA_"));
}

std::string type_name(std::string_view pascal) {
  return escaped(std::string(pascal), is_taken_type(pascal));
}

std::string member_name(std::string_view snake) {
  // Object has a final wait(), so the JDK's own word for this is await.
  if (snake == "wait") return "await";
  if (snake == "wait_all") return "awaitAll";
  const std::string name = camel_case(snake);
  return escaped(name, is_inherited(name));
}

std::string parameter_name(std::string_view snake) {
  static const Words kLocals = words("at call item java result");
  const std::string name = camel_case(snake);
  return escaped(name, kLocals.contains(name));
}

std::string constant_name(std::string_view upper) { return escaped(std::string(upper), false); }

std::string carrier(Primitive primitive) {
  if (primitive == Primitive::F32) return "float";
  if (primitive == Primitive::F64) return "double";
  const std::uint64_t size = size_of(primitive);
  if (size == 0) return "void";
  if (size == 1) return "byte";
  if (size == 2) return "short";
  return size == 4 ? "int" : "long";
}

std::string boxed(const std::string& type) {
  if (type == "int") return "Integer";
  return is_keyword(type) ? pascal_case(type) : type;
}

std::string string_literal(std::string_view text) {
  const bool well_formed = find_non_text(text) == std::string_view::npos;
  std::string result = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !well_formed)) {
      result += fmt::format("\\{:03o}", byte);
    } else {
      if (c == '"' || c == '\\') result += '\\';
      result += c;
    }
  }
  return result + '"';
}

std::string integer_literal(std::uint64_t bits, Primitive primitive) {
  const std::uint64_t size = size_of(primitive);
  const std::string_view suffix = size == 8 ? "L" : "";
  if (is_signed(primitive)) return fmt::format("{}{}", static_cast<std::int64_t>(bits), suffix);
  const std::string cast = size < 4 ? "(" + carrier(primitive) + ") " : "";
  return bits < 10 ? fmt::format("{}{}", bits, suffix)
                   : fmt::format("{}0x{:X}{}", cast, bits, suffix);
}

std::string real_literal(double value, Primitive primitive) {
  const std::string box = boxed(carrier(primitive));
  if (std::isnan(value)) return box + ".NaN";
  if (std::isinf(value)) return box + (value < 0 ? ".NEGATIVE_INFINITY" : ".POSITIVE_INFINITY");
  return primitive == Primitive::F32 ? fmt::format("{}f", static_cast<float>(value))
                                     : fmt::format("{}d", value);
}

std::string html(std::string_view text) {
  const bool well_formed = find_non_text(text) == std::string_view::npos;
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // javac reads a backslash and a "u" as an escape, even in a comment.
    if (std::string_view("&<>@\\").find(c) != std::string_view::npos ||
        (c == '/' && result.ends_with('*'))) {
      result += fmt::format("&#{};", byte);
    } else {
      result += byte < ' ' || (byte > 0x7F && !well_formed) ? ' ' : c;
    }
  }
  return result;
}

}  // namespace clframe::gen::java
