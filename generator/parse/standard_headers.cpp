#include <fmt/core.h>

#include "parse/sources.hpp"

namespace clframe::gen::parse {
namespace {

/// Marked as a system header, so that its declarations are used but not bound.
SourceFile standard_header(const std::string& name, const std::string& body) {
  return {name, "<" + name + ">", "#pragma once\n#pragma clang system_header\n" + body};
}

std::string stdint_body() {
  std::string body = "#define SIZE_MAX __SIZE_MAX__\n";
  for (const std::string_view width : {"8", "16", "32", "64", "PTR", "MAX"}) {
    const std::string_view lower = width == "PTR" ? "ptr" : width == "MAX" ? "max" : width;
    body += fmt::format(R"(
typedef __INT{0}_TYPE__ int{1}_t;
typedef __UINT{0}_TYPE__ uint{1}_t;
#define INT{0}_MAX __INT{0}_MAX__
#define INT{0}_MIN (-__INT{0}_MAX__ - 1)
#define UINT{0}_MAX __UINT{0}_MAX__
)",
                        width, lower);
  }
  return body + R"(
#define INT32_C(value) value
#define UINT32_C(value) value##U
#define INT64_C(value) value##L
#define UINT64_C(value) value##UL
)";
}

}  // namespace

std::vector<SourceFile> standard_headers() {
  return {standard_header("stdint.h", stdint_body()),
          standard_header("stdbool.h", "#define bool _Bool\n#define true 1\n#define false 0\n"),
          standard_header("stddef.h", R"(
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef __WCHAR_TYPE__ wchar_t;
#define NULL ((void*)0)
#define offsetof(type, member) __builtin_offsetof(type, member)
)")};
}

}  // namespace clframe::gen::parse
