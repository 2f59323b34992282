// Options that would crash a compiler, and building a program a second time.
#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr const char* kStoreSource = "kernel void k(global int* out) { *out = VALUE; }";

class Builds : public OnDevice {
 protected:
  [[nodiscard]] Id from_source(const std::string& source = kStoreSource) const {
    return make(clf_context_create_program_with_source, context, source);
  }

  void launch(clf_program program, const Words& wait_for = {}) const {
    Launch{make(clf_program_create_kernel, program, "k"), queue, {1}, {out}, wait_for}.run();
  }

  [[nodiscard]] int32_t result_of(clf_program program) const {
    launch(program);
    return read<int32_t>(out).at(0);
  }

  Id out = buffer_from(Ints(1));
};
using RealBuilds = Builds;
using FakeBuilds = Builds;

TEST_F(Builds, AnOptionWithoutItsValueIsRefusedByName) {
  const Id program = from_source();
  const Id part = from_source(kAddSource);
  run(clf_program_compile, part);
  const std::pair<const char*, const char*> cases[] = {
      {"-I", "-I has no value"},           {"-D", "-D has no value"},
      {"-w -D \r\n", "-D has no value"},   {"-I \"\"", "-I has no value"},
      {"-I\"\"", "has no value"},          {"-I . -I\t", "-I has no value"},
      {"-I -DVALUE=1", "-I has no value"}, {"-x", "-x has no value"},
      {"-include", "has no value"},        {"-Xclang", "has no value"},
      {"-cl-std=", "-cl-std= has no"},     {"-D \"VALUE", "quote is not closed"},
      {"-DA=\\\"x", "quote is not"},       {"junk", "\"junk\" belongs to no switch"},
      {"-I my headers", "\"headers\""},    {"-cl-mad-enable 1", "\"1\" belongs"}};
  for (const auto& [options, cause] : cases) {
    EXPECT_ERROR(attempt(clf_context_build, context, kAddSource, options), CL_INVALID_BUILD_OPTIONS,
                 cause);
    EXPECT_ERROR(attempt(clf_program_build, program, options), CL_INVALID_BUILD_OPTIONS, cause);
    EXPECT_ERROR(attempt(clf_program_compile, program, options), CL_INVALID_COMPILER_OPTIONS,
                 cause);
    EXPECT_ERROR(attempt(clf_context_link_program, context, Words{part}, options),
                 CL_INVALID_LINKER_OPTIONS, cause);
  }
}

TEST_F(FakeBuilds, WellFormedOptionsReachTheDriverAsTheyAre) {
  for (const std::string options :
       {"-I \"my  headers\" -D A=1", "-I /home/o'brien -w", "-DA='1 + 2'", "-I my\\ headers",
        "-cl-nv-maxrregcount 32", "-Xclang -load -Xclang x", "-DA=-cl-kernel-arg-info", "@file",
        "-I C:\\headers\\ -DA="}) {
    EXPECT_EQ(get_text(clf_program_build_options, make(clf_context_build, context, "", options)),
              "-cl-kernel-arg-info " + options);
  }
}

TEST_F(RealBuilds, OptionsMayBeOnLinesOfTheirOwn) {
  EXPECT_EQ(result_of(make(clf_context_build, context, kStoreSource, "-DA=3\r\n-D\tVALUE=A\r\n")),
            3);
}

TEST_F(RealBuilds, ShortNamesWorkAndQuotedValuesWorkOrAreRefused) {
  const TemporaryFolder root;
  const std::filesystem::path folder = root.path / "my headers";
  std::filesystem::create_directory(folder);
  write_file(folder / "value.h", "#define VALUE 5\n");
  EXPECT_EQ(result_of(make(clf_context_build, context, kStoreSource, "-D X -D VALUE=X")), 1);
  const Id including = from_source(std::string("#include \"value.h\"\n") + kStoreSource);
  const Error outcome = attempt(clf_program_build, including, "-I \"" + folder.string() + "\"");
  if (outcome.code == CLF_SUCCESS) {
    EXPECT_EQ(result_of(including), 5);
  } else {
    EXPECT_ERROR(outcome, CL_BUILD_PROGRAM_FAILURE, "value.h");
  }
  // The specification leaves the quoting of a definition to the driver.
  for (const char* options : {"-DVALUE=\"1 + 2\"", "-DVALUE='1 + 2'", "-DVALUE=sizeof(\\\"ab\\\")",
                              "-DVALUE=3 -cl-unknown 32", "-DVALUE=3 -"}) {
    const Id program = from_source();
    const Error error = attempt(clf_program_build, program, options);
    if (error.code == CLF_SUCCESS) {
      EXPECT_EQ(result_of(program), 3) << options;
    } else if (error.code != CL_BUILD_PROGRAM_FAILURE) {
      EXPECT_ERROR(error, CL_INVALID_BUILD_OPTIONS);
    }
  }
}

TEST_F(Builds, AWrongKernelNameGetsTheChoicesAndTheNearest) {
  const Id program =
      make(clf_context_build, context,
           "kernel void blur_rows(global int* x) {} kernel void sum(global int* x) {}");
  EXPECT_ERROR(attempt(clf_program_create_kernel, program, "blurRows"), CL_INVALID_KERNEL_NAME,
               "\"blurRows\": did you mean \"blur_rows\"?", "sum");
  EXPECT_ERROR(attempt(clf_program_create_kernel, program, "other"), CL_INVALID_KERNEL_NAME,
               "\"other\". It has ", "blur_rows", "sum");
  EXPECT_ERROR(attempt(clf_program_create_kernel, from_source(), "k"),
               CL_INVALID_PROGRAM_EXECUTABLE, "not been built");
  EXPECT_ERROR(attempt(clf_context_create_program_with_built_in_kernels, context, Words{device},
                       "no_such_kernel"),
               CL_INVALID_VALUE, "no built-in kernel named \"no_such_kernel\"");
}

TEST_F(Builds, LinkingWhatWasNeverCompiledIsRefused) {
  EXPECT_ERROR(attempt(clf_context_link_program, context, Words{from_source()}),
               CL_INVALID_OPERATION, "programs[0] has not been compiled");
}

TEST_F(RealBuilds, AQueuedLaunchKeepsItsCodeWhenTheProgramIsBuiltAgain) {
  const Id program = from_source();
  const Id other_id = make(clf_object_share, program);
  run(clf_program_build, program, "-DVALUE=1");
  const Id gate = user_event();
  launch(program, {gate});
  run(clf_program_build, program, "-DVALUE=2");
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(read<int32_t>(out), Ints{1});
  EXPECT_EQ(result_of(other_id), 2);
  run(clf_program_build, program, "-DVALUE=3");
  EXPECT_EQ(result_of(program), 3);
}

TEST_F(FakeBuilds, AProgramThatMustKeepItsHandleIsRefusedUntilItsLaunchHasEnded) {
  const Id program = make(clf_context_build, context, kStoreSource);
  const Word handle = get(clf_program_native_handle, program);
  const Id gate = user_event();
  {
    const Id brief = make(clf_context_create_command_queue, context);
    const Id store = make(clf_program_create_kernel, program, "k");
    set_arguments(store, {out});
    run(clf_command_queue_task, brief, store, Words{gate});
  }
  EXPECT_ERROR(attempt(clf_program_compile, program), CL_INVALID_OPERATION, "still be queued");
  run(clf_event_set_status, gate, 0);
  run(clf_program_build, program);
  EXPECT_EQ(get(clf_program_native_handle, program), handle);
}

}  // namespace
}  // namespace test
