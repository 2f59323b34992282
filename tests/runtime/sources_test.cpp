// Building from a file or from text, with defines and headers.
#include <algorithm>

#include "support/fixtures.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string utf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

class Sources : public OnDevice {
 protected:
  /// Writes a file, and gives its path.
  std::string add(const std::string& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
    return utf8(folder / name);
  }

  template <class Function>
  [[nodiscard]] Id build(Function function, const std::string& what, const Pairs& defines = {},
                         const Pairs& headers = {}, const std::string& options = "") const {
    const auto column = [](const Pairs& pairs, std::string Pairs::value_type::* member) {
      std::vector<clf_text> texts;
      for (const auto& each : pairs)
        texts.push_back({(each.*member).data(), (each.*member).size()});
      return texts;
    };
    constexpr auto kName = &Pairs::value_type::first;
    constexpr auto kText = &Pairs::value_type::second;
    return make(function, context, what, options, column(defines, kName), column(defines, kText),
                column(headers, kName), column(headers, kText));
  }

  template <class Function>
  [[nodiscard]] Error failure(Function function, const std::string& what, const Pairs& defines = {},
                              const Pairs& headers = {}) const {
    try {
      build(function, what, defines, headers).close();
    } catch (const Failed& failed) {
      return {.code = failed.code, .message = failed.what()};
    }
    return {};
  }

  TemporaryFolder root;
#ifdef _WIN32
  fs::path folder = root.path / u8"Zoë's  kernels";
#else
  fs::path folder = root.path / u8"Zoë's \"best\" \\ kernels ?\?/* here";
#endif
};
using RealSources = Sources;

/// Each test on the fake driver has a process of its own, so the variables need no restoring.
class FakeSources : public Sources {
 protected:
  FakeSources() {
    setenv("CLFRAME_CACHE", "on", 1);
    setenv("CLFRAME_CACHE_DIR", (root.path / "cache").string().c_str(), 1);
  }
};

TEST_F(RealSources, IncludesAndValuesReachTheCompilerAsTheyAre) {
  const std::string bom = "\xEF\xBB\xBF";
  add("lib/first.h",
      bom + "#pragma once\r\n#include \"second.h\"\r\nconstant int kFirst = __LINE__;\r\n");
  add("lib/second.h",
      "#ifndef SECOND\n#define SECOND 20\n#include \"first.h\"\n#include \"second.h\"\n"
      "#include \"common.h\"\n#endif // ends in a backslash \\");
  add("second.h", "#error the one beside the includer comes first");
  add("common.h", "#error a header in memory comes first");
  add("open.h", "/* This comment has no end.");
  add("wide.h", std::string("\xFF\xFE#\0", 4));
  add("each.h", "+ EACH\n#undef EACH\n");
  add("self.h",
      "#ifndef AGAIN\n#define AGAIN\n#include \"self.h\"\n#else\n#define SELF 9\n#endif\n");
  add("named.h", "#ifndef NAMED\n#define NAMED 8\n#ifdef _MSC_VER\n#pragma once\n#endif\n#endif");
  add("unused.h", "#pragma once\n#define USED 7");
  fs::create_directories(root.path / "more");
  write_file(root.path / "more/far.h", "#define FAR 6");
  const std::string path = add("main.cl", bom + R"(#include "lib/first.h"
    /* #include "second.h" */  // #include "second.h"
    constant char kOpen[] = "/*";
    #if 0
    #include "missing.h"
    #include <missing.h>
    #include "open.h"
    #include "wide.h"
    #include "unused.h"
    #else
    constant int kElse = __LINE__;
    #endif
    /* A comment
       first. */ %: inc\
lude "lib/../lib/first.h"
    #include "self.h"
    #include "unused.h"
    #include <far.h>
    #if __has_include("named.h")
    #include NAME
    #include NAME
    #endif
    constant int kSum = 0
    #define EACH 100
    #include "each.h"
    #define EACH 10
    #include "each.h"
    ;
    kernel void k(global int* out, global char* text, real scale) {
      int all[] = {__LINE__, kFirst, kElse, SECOND, kSum, SELF, NAMED, USED, FAR, scale * (RADIUS) EMPTY};
      for (int i = 0; i < 10; ++i) out[i] = all[i];
      for (int i = 0; i < sizeof(TEXT); ++i) text[i] = TEXT[i];
    })");
  const Id program = build(clf_context_build_file, path,
                           {{"RADIUS", "1 + 3"},
                            {"TEXT", R"("a \"b\"  'ü' \\ /* -D")"},
                            {"EMPTY", ""},
                            {"NAME", "\"named.h\""}},
                           {{"common.h", "#include \"types/real.h\""},
                            {"types/real.h", bom + "#include \"float.h\"\r"},
                            {"types/float.h", "typedef float real;"}},
                           "-Werror -I " + (root.path / "more").generic_string());
  // The probe must not need the files.
  fs::remove_all(folder);
  const std::string expected = R"(a "b"  'ü' \ /* -D)";
  const Id out = buffer(10 * sizeof(int32_t));
  const Id text = buffer(expected.size() + 1);
  Launch{make(clf_program_create_kernel, program, "k"), queue, {1}, {out, text, 2.5}}.run();
  EXPECT_EQ(read<int32_t>(out), (Ints{30, 3, 11, 20, 110, 9, 8, 7, 6, 10}));
  EXPECT_EQ(read<char>(text).data(), expected);
}

TEST_F(RealSources, TheLogNamesEachFileAndItsOwnLines) {
  // Intel's compiler shows a name's quotes and backslashes as escapes.
  if (driver_name() == "intel") folder = root.path / u8"Zoë's  kernels";
  const std::string header = add("bad.h", "\r\n\r\nconstant int a = in_header;\r\n");
  const std::string path = add("main.cl", R"(#include "bad.h"
    #include "memory.h"
    constant int b = in_main;
    #line 100 "other.cl"
    #include "empty.h"
    constant int c = in_other;)");
  EXPECT_ERROR(failure(clf_context_build_file, path, {{"A", "1"}, {"B", "2"}},
                       {{"memory.h", "\nconstant int d = in_memory;"}, {"empty.h", ""}}),
               CL_BUILD_PROGRAM_FAILURE,
               header + ":3:", "memory.h:2:", path + ":3:", "other.cl:101:");
}

TEST_F(RealSources, AnIncludeThatCannotBeReadFailsTheBuildWithItsCause) {
  add("open.h", "\n#if 1\n");
  add("wide.h", std::string("\xFF\xFE#\0", 4));
  add("cycle.h", "#include \"cycle.h\"\n");
  const std::string path = add("main.cl", R"(
    #include "missing.h"
    #include "open.h"
    #include "wide.h"
    #include "cycle.h")");
  EXPECT_ERROR(failure(clf_context_build_file, path), CL_BUILD_PROGRAM_FAILURE,
               "main.cl:2:", "'missing.h' file not found", "open.h:2:", "#if has no #endif",
               "main.cl:4:", "UTF-16", "cycle.h:1:", "includes itself");
}

TEST_F(RealSources, HeadersThatAllIncludeEachOtherDoNotGrowWithoutBound) {
  Pairs headers;
  std::string includes;
  for (int i = 0; i < 40; ++i) {
    const std::string name = "H" + std::to_string(i);
    headers.emplace_back(name, "#ifndef " + name + "\n#define " + name + "\n" + includes +
                                   "typedef int T" + name + ";\n#endif\n");
    includes.insert(0, "#include \"" + name + "\"\n");
  }
  const Id program =
      build(clf_context_build_text, includes + "kernel void k(TH0 a, TH39 b) {}", {}, headers);
  EXPECT_EQ(get_texts(clf_program_kernel_names, program), std::vector<std::string>{"k"});
}

TEST_F(FakeSources, ADefineCannotChangeTheLinesAroundIt) {
  const auto refusal = [&](const std::string& name, const std::string& value) {
    return failure(clf_context_build_text, kAddSource, {{name, value}});
  };
  for (const char* name : {"", "1A", "A B", "F(x)", "A\n#undef B", "Ä", "defined"})
    EXPECT_ERROR(refusal(name, "1"), CLF_INVALID_ARGUMENT, "identifier");
  for (const char* value : {"1\n#undef B", "1\r2"})
    EXPECT_ERROR(refusal("A", value), CLF_INVALID_ARGUMENT, "define A", "line end");
  for (const char* value : {"1 \\", "1 \\ ", "1 ?\?/", "// \\", "\"\\"})
    EXPECT_ERROR(refusal("A", value), CLF_INVALID_ARGUMENT, "define A", "backslash");
  EXPECT_ERROR(refusal("A", "1 /*"), CLF_INVALID_ARGUMENT, "define A", "comment");
  EXPECT_ERROR(refusal("A", std::string("1\0", 2)), CLF_INVALID_ARGUMENT, "NUL");
  EXPECT_ERROR(failure(clf_context_build_text, "", {{"A", "1"}, {"A", "2"}}), CLF_INVALID_ARGUMENT,
               "two defines");
  EXPECT_ERROR(failure(clf_context_build_text, "", {}, {{"a.h", ""}, {"./a.h", ""}}),
               CLF_INVALID_ARGUMENT, "two headers");
  EXPECT_ERROR(attempt(clf_context_build_text, context, "", "", std::vector<clf_text>(1)),
               CLF_INVALID_ARGUMENT, "define_names", "define_values");
  EXPECT_EQ(calls("clBuildProgram"), 0U);
}

TEST_F(FakeSources, AFileThatIsNoSourceIsRefusedWithTheCause) {
  const auto refusal = [&](const std::string& path) {
    return failure(clf_context_build_file, path);
  };
  EXPECT_ERROR(refusal(add("wide.cl", std::string("\xFE\xFF\0k", 4))), CLF_INVALID_ARGUMENT,
               "wide.cl", "UTF-16");
  EXPECT_ERROR(refusal(add("bare.cl", std::string("k\0e\0", 4))), CLF_INVALID_ARGUMENT, "NUL");
  EXPECT_ERROR(refusal(utf8(folder)), CLF_INVALID_ARGUMENT, "directory");
  EXPECT_ERROR(refusal(utf8(folder / "absent.cl")), CLF_INVALID_ARGUMENT, "can't read",
               "absent.cl");
  EXPECT_ERROR(refusal(""), CLF_INVALID_ARGUMENT, "can't read");
}

TEST_F(FakeSources, TheCacheServesOnlyTheSameFilesDefinesAndHeaders) {
  const std::string path = add("include/main.cl", "#include \"a.h\"\n#include \"m.h\"\n");
  const auto compiles = [&](const char* value, const char* header) {
    const Word before = calls("clCreateProgramWithSource");
    build(clf_context_build_file, path, {{"A", value}}, {{"m.h", header}}).close();
    return calls("clCreateProgramWithSource") != before;
  };
  add("include/a.h", "#include \"b.h\"");
  add("include/b.h", "int a;");
  EXPECT_TRUE(compiles("1", "") && !compiles("1", ""));
  EXPECT_TRUE(compiles("2", "") && compiles("1", "int m;"));
  add("include/b.h", "int b;");
  EXPECT_TRUE(compiles("1", "") && !compiles("1", ""));
  // Only the compiler knows which file this is.
  add("include/b.h", "#include SOME_FILE");
  EXPECT_TRUE(compiles("1", "") && compiles("1", ""));
}

// The runtime reads a platform's name once, so this test uses no fixture.
TEST(FakeLog, GetsTheFilesLinesWhereTheDriverIgnoresLineDirectives) {
  fake("reply " + std::to_string(CL_PLATFORM_NAME) + " text NVIDIA CUDA");
  const Workplace place;
  const Id program = make(clf_context_build_text, place.context, "\n\nint here;");
  const std::string source = get_text(clf_program_source, program);
  const auto line = 1 + std::ranges::count(source.substr(0, source.find("here")), '\n');
  fake("reply " + std::to_string(CL_PROGRAM_BUILD_LOG) + " text <kernel>:" + std::to_string(line) +
       ":5: warning");
  EXPECT_EQ(get_text(clf_program_build_log, program), "<source>:3:5: warning");
}

}  // namespace
}  // namespace test
