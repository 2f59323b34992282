// Programs, and the devices that they are built for.
#include "support/fixtures.hpp"

namespace test {
namespace {

class Programs : public OnDevice {
 protected:
  void expect_adds(clf_program program) {
    const Id values = buffer_from(Floats{1, 2});
    const Id add = make(clf_program_create_kernel, program, "add");
    Launch{add, queue, {2}, {values, values, values, 3}}.run();
    EXPECT_EQ(read<float>(values), (Floats{6, 12}));
  }

  Id from_source(const std::string& source) {
    return make(clf_context_create_program_with_source, context, source);
  }
};
using RealPrograms = Programs;

TEST_F(Programs, AFailedBuildCarriesTheLog) {
  const Error error = attempt(clf_context_build, context, "#error no such thing\n");
  EXPECT_ERROR(error, CL_BUILD_PROGRAM_FAILURE, "no such thing");
  EXPECT_HAS(error.log, "no such thing");
  const Id program = from_source("#error still wrong\n");
  EXPECT_HAS(attempt(clf_program_build, program).log, "still wrong");
  EXPECT_HAS(get_text(clf_program_build_log, program), "still wrong");
  EXPECT_HAS(attempt(clf_program_compile, from_source("#error and again\n")).log, "and again");
}

TEST_F(Programs, SourceIsReadOnlyAsFarAsItsSize) {
  const std::string longer = std::string(kAddSource) + "\n#error too far\n";
  expect_adds(make(clf_context_build, context, Argument(longer.data(), longer.find('#'))));
  const Id empty =
      make(clf_context_create_program_with_source, context, Argument(longer.data(), 0));
  EXPECT_EQ(get_text(clf_program_source, empty).find("add"), std::string::npos);
}

TEST_F(Programs, KernelsAreListedAndAWrongNameIsNamed) {
  const Id program = make(clf_context_build, context,
                          "kernel void one(global int* x) {} kernel void two(global int* x) {}");
  EXPECT_EQ(get_texts(clf_program_kernel_names, program), (std::vector<std::string>{"one", "two"}));
  const std::vector<Id> kernels = make_all(clf_program_create_kernels, program);
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_EQ(get_text(clf_kernel_function_name, kernels[1]), "two");
  EXPECT_ERROR(attempt(clf_program_create_kernel, program, "three"), CL_INVALID_KERNEL_NAME);
  EXPECT_NE(attempt(clf_program_create_kernel, program, std::string("one\0x", 5)).code,
            CLF_SUCCESS);
}

TEST_F(Programs, ABinaryBuildsAndTakesTypedNumbersWithOrWithoutArgumentInfo) {
  const auto binaries =
      get_list<clf_bytes>(clf_program_binaries, make(clf_context_build, context, kAddSource));
  ASSERT_EQ(binaries.size(), 1U);
  const Id program = make(clf_context_create_program_with_binary, context, binaries);
  run(clf_program_build, program);
  const Id add = make(clf_program_create_kernel, program, "add");
  const Id values = buffer_from(Floats{1, 2});
  Launch{add, queue, {2}, {values, values, values, 3.0F}}.run();
  EXPECT_EQ(read<float>(values), (Floats{6, 12}));
  // The specification promises argument info only for a program that was made from source.
  if (attempt(clf_kernel_arg_name, add, 3).code == CL_KERNEL_ARG_INFO_NOT_AVAILABLE) {
    EXPECT_ERROR((Launch{add, queue, {2}, {values, values, values, 3}}.attempt()),
                 CLF_INVALID_KERNEL_ARGUMENT, "has no type");
  } else {
    expect_adds(program);
  }
}

TEST_F(Programs, ABuildCallsBackOnce) {
  const Id program = from_source(kAddSource);
  run(clf_program_build, program, kNone, kNone, 41);
  const auto notifications = await_last(41);
  ASSERT_EQ(notifications.size(), 1U);
  EXPECT_EQ(notifications[0].flags, CLF_NOTIFY_CALL | CLF_NOTIFY_LAST);
  expect_adds(program);
}

TEST_F(Programs, ARebuildUnderLiveKernelsIsRefusedOnEveryDriver) {
  const Id program = make(clf_context_build, context, kAddSource);
  const Id add = make(clf_program_create_kernel, program, "add");
  EXPECT_ERROR(attempt(clf_program_build, program), CL_INVALID_OPERATION);
  expect_adds(program);
}

TEST_F(RealPrograms, AKernelWithoutParametersBuildsOrTheErrorSaysWhatToChange) {
  Launch{kernel("kernel void k() {}"), queue, {1}}.run();
  finish();
  const Error mixed =
      attempt(clf_context_build, context, "kernel void k() {} kernel void other(int a) {}");
  if (mixed.code != CLF_SUCCESS) {
    EXPECT_ERROR(mixed, CL_BUILD_PROGRAM_FAILURE, "give it an unused parameter");
  }
}

TEST_F(RealPrograms, OptionsReachTheCompiler) {
  expect_adds(make(clf_context_build, context,
                   std::string("#ifndef WANTED\n#error\n#endif\n") + kAddSource, "-D WANTED"));
}

TEST_F(RealPrograms, PartsAreCompiledWithHeadersAndLinked) {
  const Id header = from_source("float sum(float a, float b);");
  const Id library = from_source("float sum(float a, float b) { return a + b; }");
  const Id main = from_source(R"(#include "sum.h"
    kernel void add(global float* a, global float* b, global float* out, float scale) {
      size_t i = get_global_id(0);
      out[i] = sum(a[i], b[i]) * scale;
    })");
  const std::vector<clf_text> names{{"sum.h!", 5}};
  run(clf_program_compile, library);
  EXPECT_NE(attempt(clf_program_compile, main, kNone, Words{header}).code, CLF_SUCCESS);
  run(clf_program_compile, main, kNone, Words{header}, names);
  expect_adds(make(clf_context_link_program, context, Words{main, library}));
}

/// kernel void k(global uint* out) { *out = 42; }
std::vector<uint32_t> spirv_module() {
  enum : uint32_t { kVoid = 1, kUint, kPointer, kType, kAnswer, kKernel, kOut, kEntry, kBound };
  std::vector<uint32_t> words{0x07230203, 0x10000, 0, kBound, 0};
  const auto op = [&](uint32_t code, std::initializer_list<uint32_t> operands) {
    words.push_back(static_cast<uint32_t>(operands.size() + 1) << 16 | code);
    words.insert(words.end(), operands);
  };
  op(17, {4});                         // Capability Addresses
  op(17, {6});                         // Capability Kernel
  op(14, {2, 2});                      // MemoryModel Physical64 OpenCL
  op(15, {6, kKernel, 'k'});           // EntryPoint Kernel
  op(19, {kVoid});                     // TypeVoid
  op(21, {kUint, 32, 0});              // TypeInt
  op(32, {kPointer, 5, kUint});        // TypePointer CrossWorkgroup
  op(33, {kType, kVoid, kPointer});    // TypeFunction
  op(43, {kUint, kAnswer, 42});        // Constant
  op(54, {kVoid, kKernel, 0, kType});  // Function
  op(55, {kPointer, kOut});            // FunctionParameter
  op(248, {kEntry});                   // Label
  op(62, {kOut, kAnswer});             // Store
  op(253, {});                         // Return
  op(56, {});                          // FunctionEnd
  return words;
}

TEST_F(RealPrograms, SpirvRunsWhereTheDeviceTakesIt) {
  const std::vector<uint32_t> module = spirv_module();
  if (attempt(clf_device_il_version, device).code != CLF_SUCCESS ||
      get_texts(clf_device_il_version, device).empty()) {
    EXPECT_NE(attempt(clf_context_create_program_with_il, context, bytes(module)).code,
              CLF_SUCCESS);
    return;
  }
  const Id program = make(clf_context_create_program_with_il, context, bytes(module));
  EXPECT_EQ(get(clf_program_il, program).count, 4 * module.size());
  run(clf_program_build, program);
  const Id out = buffer(4);
  Launch{make(clf_program_create_kernel, program, "k"), queue, {1}, {out}}.run();
  EXPECT_EQ(read<int32_t>(out), Ints{42});
}

using SubDevices = OnDevice;
using FakeSubDevices = Checked;

TEST_F(FakeSubDevices, OneOutlastsAQueueThatIsClosedWhileBusy) {
  fake("hold");
  {
    const Words equally{CL_DEVICE_PARTITION_EQUALLY, 1, 1};
    const std::vector<Id> parts =
        make_all(clf_device_create_sub_devices, get(clf_device_preferred), equally);
    const Workplace part(parts[0]);
    run(clf_command_queue_barrier, part.queue);
  }
  EXPECT_EQ(fake_number("live queue"), 1U);
  EXPECT_EQ(fake_number("live device"), 1U);
}

TEST_F(SubDevices, ArePartitionedEquallyOrByCountsAndRunKernels) {
  const Words equally{CL_DEVICE_PARTITION_EQUALLY, 1, 1};
  if (get(clf_device_partition_max_sub_devices, device) < 2) {
    EXPECT_TRUE(!driver_name().starts_with("pocl") ||
                get(clf_device_max_compute_units, device) == 1);
    EXPECT_NE(attempt(clf_device_create_sub_devices, device, equally).code, CLF_SUCCESS);
    return;
  }
  EXPECT_EQ(
      make_all(clf_device_create_sub_devices, device, Words{CL_DEVICE_PARTITION_BY_COUNTS, 2, 1, 1})
          .size(),
      2U);
  const std::vector<Id> parts = make_all(clf_device_create_sub_devices, device, equally);
  ASSERT_EQ(parts.size(), get(clf_device_max_compute_units, device));
  EXPECT_EQ(get(clf_device_parent_device, parts[0]), device);
  const Workplace part(parts[0]);
  parts[0].close();
  const Id values = part.buffer_from(Floats{1});
  Launch{part.add_kernel(), part.queue, {1}, {values, values, values, 2}}.run();
  EXPECT_EQ(part.read<float>(values), Floats{4});
  EXPECT_EQ(get(clf_device_max_compute_units, make(clf_command_queue_device, part.queue)), 1U);
}

}  // namespace
}  // namespace test
