// The program cache.
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <csignal>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

namespace fs = std::filesystem;

class Cache : public OnDevice {
 protected:
  Cache() {
    setenv("CLFRAME_CACHE", "on", 1);
    setenv("CLFRAME_CACHE_DIR", folder.string().c_str(), 1);
  }

  // Other suites may run in the same process, with the caller's choice of cache.
  ~Cache() override {
    setenv("CLFRAME_CACHE", earlier_choice.c_str(), 1);
    setenv("CLFRAME_CACHE_DIR", earlier_folder.c_str(), 1);
  }

  static std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  }

  void expect_adds(const std::string& source = kAddSource, const std::string& options = "") {
    const Id values = buffer_from(Floats{1});
    const Id add =
        make(clf_program_create_kernel, make(clf_context_build, context, source, options), "add");
    Launch{add, queue, {1}, {values, values, values, 3}}.run();
    EXPECT_EQ(read<float>(values), Floats{6});
  }

  bool compiles(const std::string& source = kAddSource, const std::string& options = "") {
    const Word before = calls("clCreateProgramWithSource");
    expect_adds(source, options);
    return calls("clCreateProgramWithSource") != before;
  }

  [[nodiscard]] std::vector<fs::path> files() const {
    return {fs::directory_iterator(folder), fs::directory_iterator()};
  }

  std::string earlier_choice = variable("CLFRAME_CACHE");
  std::string earlier_folder = variable("CLFRAME_CACHE_DIR");
  TemporaryFolder root;
  fs::path folder = root.path / "cache";
};
using FakeCache = Cache;
using RealCache = Cache;

TEST_F(Cache, ACachedProgramRunsAndHasItsSourceAndArgumentInfo) {
  expect_adds();
  ASSERT_EQ(files().size(), 1U);
  expect_adds();
  const Id program = make(clf_context_build, context, kAddSource);
  EXPECT_EQ(get_text(clf_program_source, program), kAddSource);
}

TEST_F(Cache, ACachedProgramAnswersEveryQueryAsAFreshOneDoes) {
  const std::string source = R"(#warning mind this
    kernel __attribute__((reqd_work_group_size(2, 1, 1))) void k(global const float* restrict in,
                                                                 read_only image2d_t map, uint n) {})";
  const auto answers = [&] {
    const Id program = make(clf_context_build, context, source, "-D X");
    const Id one = make(clf_program_create_kernel, program, "k");
    std::vector<std::string> all{
        get_text(clf_program_get_info, program, CL_PROGRAM_SOURCE),
        get_text(clf_program_build_log, program), get_text(clf_program_build_options, program),
        get_text(clf_kernel_get_work_group_info, one, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
        std::to_string(get(clf_program_get_binary_type, program))};
    for (Word index = 0; index < 3; ++index) {
      for (Word query = CL_KERNEL_ARG_ADDRESS_QUALIFIER; query <= CL_KERNEL_ARG_NAME; ++query)
        all.push_back(get_text(clf_kernel_get_arg_info, one, index, query));
    }
    EXPECT_EQ(get_text(clf_kernel_arg_name, make(clf_object_share, one), 1), "map");
    return all;
  };
  const std::vector<std::string> fresh = answers();
  ASSERT_EQ(files().size(), 1U);
  EXPECT_EQ(answers(), fresh);
}

TEST_F(FakeCache, ArgumentsAreCheckedThoughABinaryHasNoArgumentInfo) {
  const std::string attributes = "reply " + std::to_string(CL_KERNEL_ATTRIBUTES);
  fake(attributes + " text vec_type_hint(int)");
  compiles();
  fake("arg-info never; " + attributes + " default");
  EXPECT_FALSE(compiles());
  EXPECT_EQ(get_text(clf_kernel_attributes, add_kernel()), "vec_type_hint(int)");
  const Id values = buffer(4);
  EXPECT_ERROR((Launch{add_kernel(), queue, {1}, {values, values, values, values}}.attempt()),
               CLF_INVALID_KERNEL_ARGUMENT, "argument 3 (float scale)");
}

TEST_F(RealCache, ACachedProgramIsBuiltAgainWithOtherOptionsAndServesAsAHeader) {
  const std::string source = "kernel void k(global int* out, int n) { *out = n * VALUE; }";
  const auto result_of = [&](clf_program program) {
    const Id out = buffer(4);
    Launch{make(clf_program_create_kernel, program, "k"), queue, {1}, {out, 10}}.run();
    return read<int32_t>(out).at(0);
  };
  make(clf_context_build, context, source, "-DVALUE=1").close();
  const Id program = make(clf_context_build, context, source, "-DVALUE=1");
  EXPECT_EQ(result_of(program), 10);

  const Id whole = make(clf_context_create_program_with_source, context, "#include \"k.h\"\n");
  run(clf_program_compile, whole, "-DVALUE=3", Words{program}, std::vector<clf_text>{{"k.h", 3}});
  EXPECT_EQ(get(clf_program_build_status, whole), CL_BUILD_SUCCESS);

  const Id other_id = make(clf_object_share, program);
  run(clf_program_build, other_id, "-DVALUE=2");
  other_id.close();
  EXPECT_EQ(result_of(program), 20);
  EXPECT_HAS(get_text(clf_program_build_options, program), "-DVALUE=2");
}

TEST_F(FakeCache, ARebuildReachesEveryIdUnlessTheHandleWasGivenOut) {
  compiles();
  const Id program = make(clf_context_build, context, kAddSource);
  const Id first = make(clf_object_share, program);
  const Id second = make(clf_object_share, program);
  program.close();
  run(clf_program_build, first, "-D OTHER");
  EXPECT_HAS(get_text(clf_program_build_options, second), "-D OTHER");

  const Id shown = make(clf_context_build, context, kAddSource);
  get(clf_program_native_handle, shown);
  EXPECT_ERROR(attempt(clf_program_build, shown, "-D OTHER"), CL_INVALID_OPERATION, "cache");
}

TEST_F(FakeCache, AChangeInAnythingThatAffectsTheBinaryGivesARebuild) {
  EXPECT_TRUE(compiles());
  EXPECT_FALSE(compiles());
  EXPECT_TRUE(compiles(std::string(kAddSource) + " "));
  EXPECT_TRUE(compiles(kAddSource, "-D X"));
  for (const Word query :
       {CL_DEVICE_NAME, CL_DEVICE_VERSION, CL_DRIVER_VERSION, CL_PLATFORM_VERSION}) {
    fake("reply " + std::to_string(query) + " text OpenCL 3.0 other");
    EXPECT_TRUE(compiles()) << query;
  }
  setenv("POCL_EXTRA_BUILD_FLAGS", "-D Y", 1);
  EXPECT_TRUE(compiles());
  EXPECT_FALSE(compiles());
}

TEST_F(FakeCache, SourceThatReadsFilesOrTheClockIsNeverCached) {
  for (const char* line :
       {"#include \"a.h\"\n", " # /* */ include <a.h>\n", "#inc\\\nlude <a.h>\n",
        "%:include <a.h>\n", "// __DATE__\n", "#if __has_include(<a.h>)\n#endif\n"}) {
    const std::string source = line + std::string(kAddSource);
    EXPECT_TRUE(compiles(source) && compiles(source)) << line;
  }
  EXPECT_TRUE(compiles(kAddSource, "-include a.h") && compiles(kAddSource, "-include a.h"));
  const std::string harmless = "// The sums include a scale.\n" + std::string(kAddSource);
  EXPECT_TRUE(compiles(harmless) && !compiles(harmless));
}

TEST_F(FakeCache, ADamagedEntryIsRebuiltAndNeverGivenToTheDriver) {
  compiles();
  const fs::path path = files().at(0);
  const std::string whole = read_file(path);
  std::vector<std::string> damaged{"", whole + "x", whole + whole};
  for (size_t i = 0; i < whole.size(); i += i < 64 || i + 400 > whole.size() ? 1 : 97) {
    damaged.push_back(whole.substr(0, i));
    damaged.emplace_back(whole)[i] ^= 0x40;
  }
  for (const std::string& contents : damaged) {
    write_file(path, contents);
    ASSERT_TRUE(compiles());
    ASSERT_EQ(read_file(path), whole);
  }
  EXPECT_EQ(calls("clCreateProgramWithBinary"), 0U);
}

std::string number(Word value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

TEST_F(FakeCache, AnEntryOfTheFirstFormatIsRebuiltInTheSecond) {
  compiles();
  const fs::path path = files().at(0);
  const std::string whole = read_file(path);
  EXPECT_EQ(whole.substr(0, 24), "clframe program\n" + number(2));

  Word key_size = 0;
  whole.copy(reinterpret_cast<char*>(&key_size), sizeof key_size, 32);
  const std::string binary = std::string("fake binary\n") + kAddSource;
  const std::string old = "clframe program\n" + number(1) + number(2) +
                          whole.substr(32, 8 + key_size) + number(binary.size()) + binary;
  Word hash = 0xCBF29CE484222325;
  for (const unsigned char byte : old) hash = (hash ^ byte) * 0x100000001B3;
  write_file(path, old + number(hash));
  EXPECT_TRUE(compiles());
  EXPECT_EQ(read_file(path), whole);
  EXPECT_EQ(calls("clCreateProgramWithBinary"), 0U);
}

TEST_F(FakeCache, ABinaryThatTheDriverRefusesIsRebuilt) {
  compiles();
  fake("fail clCreateProgramWithBinary 1 -42");
  EXPECT_TRUE(compiles());
}

#if defined(__MINGW32__)
constexpr std::chrono::milliseconds kFileTimeStep{1100};
#else
constexpr std::chrono::milliseconds kFileTimeStep{20};
#endif

TEST_F(FakeCache, StaysWithinItsSizeAndLeavesOtherFilesAlone) {
  setenv("CLFRAME_CACHE_MIB", "1", 1);
  const auto source = [](int number) { return kAddSource + std::string(100000 + number, ' '); };
  compiles(source(0));
  write_file(folder / "notes.txt", "mine");
  for (int i = 1; i < 12; ++i) {
    std::this_thread::sleep_for(kFileTimeStep);
    compiles(source(i));
    EXPECT_FALSE(compiles(source(0)));
  }
  Word total = 0;
  for (const fs::path& each : files()) total += fs::file_size(each);
  EXPECT_LE(total, 1U << 20);
  EXPECT_TRUE(compiles(source(1)));
  EXPECT_EQ(read_file(folder / "notes.txt"), "mine");
}

TEST_F(FakeCache, WritersAndReadersNeverSeeHalfAnEntry) {
  std::vector<std::jthread> threads(4);
  const std::string source = kAddSource + std::string(200000, ' ');
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 20; ++round) {
        expect_adds(source, "-D ROUND=" + std::to_string(round));
      }
    });
  }
  threads.clear();
  EXPECT_EQ(files().size(), 20U);
}

TEST_F(FakeCache, CanBeTurnedOffAndDoesWithoutAFolder) {
  write_file(folder, "a file is in the way");
  EXPECT_TRUE(compiles() && compiles());
  fs::remove(folder);
  setenv("CLFRAME_CACHE", "off", 1);
  EXPECT_TRUE(compiles() && compiles());
  EXPECT_FALSE(fs::exists(folder));
}

#ifndef _WIN32
TEST_F(FakeCache, IsPrivateToItsUser) {
  compiles();
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(files().at(0)).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  fs::permissions(folder, fs::perms::all);
  EXPECT_TRUE(compiles());
}
using FakeSharedCache = Checked;

TEST_F(FakeSharedCache, ProcessesThatAreKilledLeaveOnlyWholeEntries) {
  const TemporaryFolder folder;
  setenv("CLFRAME_CACHE", "on", 1);
  setenv("CLFRAME_CACHE_DIR", folder.path.c_str(), 1);
  const auto source = [](Word number) { return kAddSource + std::string(100000 + number, ' '); };
  const auto entries = [&] {
    return static_cast<Word>(std::ranges::count(
        fs::directory_iterator(folder.path), ".clprogram",
        [](const fs::directory_entry& file) { return file.path().extension(); }));
  };
  for (Word round = 1; round <= 4; ++round) {
    std::vector<pid_t> children(3);
    for (pid_t& child : children) {
      child = fork();
      if (child != 0) continue;
      const Workplace place;
      for (Word number = 0;; ++number)
        make(clf_context_build, place.context, source(number)).close();
    }
    EXPECT_TRUE(eventually([&] { return entries() >= 5 * round; }));
    for (const pid_t child : children) kill(child, SIGKILL);
    for (const pid_t child : children) waitpid(child, nullptr, 0);
  }
  const Workplace place;
  for (Word number = 0; number < entries(); ++number)
    make(clf_context_build, place.context, source(number)).close();
  EXPECT_EQ(calls("clCreateProgramWithSource"), 0U);
}
#endif

}  // namespace
}  // namespace test
