// Launches that a device can't run, and what their errors say.
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr const char* kLocalSizesSource = R"(
  kernel __attribute__((reqd_work_group_size(4, 2, 1))) void k(global int* out) {
    if (get_global_id(0) + get_global_id(1) != 0) return;
    out[0] = get_local_size(0);
    out[1] = get_local_size(1);
  })";

Value local(Word size) { return {CLF_ARG_LOCAL, size}; }

class LaunchChecks : public OnDevice {
 protected:
  /// The error of a launch, which the command that takes the kernel as it is set must repeat.
  Error error_of(const Launch& launch) const {
    const Error error = launch.attempt();
    set_arguments(launch.kernel, launch.values);
    const Error other = attempt(clf_command_queue_nd_range_kernel, queue, launch.kernel,
                                launch.global_size, launch.offset, launch.local_size);
    EXPECT_EQ(other.code, error.code) << other.message;
    return error;
  }

  Error error_of_sizes(const Words& global, const Words& local_size, const Words& offset = {}) {
    // A launch that succeeds comes first, so that the next one takes the fast path.
    Launch{one, queue, {1}, {out}}.run();
    return error_of({one, queue, global, {out}, {}, local_size, offset});
  }

  Id out = buffer_from(Ints(2));
  Id one = kernel("kernel void k(global int* out) { if (get_global_id(0) == 0) *out = 1; }");
  Word local_memory = get(clf_device_local_mem_size, device);
};
using RealLaunchChecks = LaunchChecks;
using FakeLaunchChecks = LaunchChecks;

TEST_F(LaunchChecks, WorkSizesAreRefusedWithTheValueAndTheLimit) {
  const Word most = get(clf_device_max_work_group_size, device);
  EXPECT_ERROR(error_of_sizes({most, 2}, {most, 2}), CL_INVALID_WORK_GROUP_SIZE, "kernel k",
               std::to_string(2 * most) + " work-items", "at most " + std::to_string(most));
  EXPECT_ERROR(error_of_sizes({4, 4}, {2, 0}), CL_INVALID_WORK_GROUP_SIZE, "2x0", "at least 1");
  EXPECT_ERROR(error_of_sizes({10}, {4}), CL_INVALID_WORK_GROUP_SIZE, "global size 10",
               "local size 4", "up to 12", "round_up");
  EXPECT_ERROR(error_of_sizes({4}, {}, {~Word{1}}), CL_INVALID_GLOBAL_OFFSET, "overflows");
  const Word side = Word{1} << 31;
  EXPECT_ERROR(error_of_sizes({side, side, 4}, {}), CL_INVALID_GLOBAL_WORK_SIZE, "64 bits");
  EXPECT_ERROR(attempt(clf_command_queue_nd_range_kernel, queue, one, Words{1, 1, 1, 1}),
               CL_INVALID_WORK_DIMENSION, "got 4");
}

TEST_F(RealLaunchChecks, TheGlobalSizeIsRoundedUpOnRequest) {
  const Id program = make(clf_context_build, context, R"(
    #define NOTE_SIZES if (get_global_id(0) + get_global_id(1) == 0) \
                         vstore2((int2)((int)get_global_size(0), (int)get_global_size(1)), 0, out);
    kernel void any_size(global int* out) { NOTE_SIZES }
    kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed_size(global int* out) {
      NOTE_SIZES
    })");
  const Id any_size = make(clf_program_create_kernel, program, "any_size");
  const Id fixed_size = make(clf_program_create_kernel, program, "fixed_size");
  const auto sizes = [&](const Id& launched, const Words& global, const Words& local_size) {
    Launch{launched, queue, global, {out}, {}, local_size, {}, true}.run();
    return read<int32_t>(out);
  };
  EXPECT_EQ(sizes(any_size, {10, 3}, {4, 2}), (Ints{12, 4}));
  EXPECT_EQ(sizes(any_size, {8, 5}, {4, 2}), (Ints{8, 6}));
  EXPECT_EQ(sizes(fixed_size, {1, 1}, {}), (Ints{4, 2}));
  EXPECT_EQ(sizes(fixed_size, {5, 2}, {}), (Ints{8, 2}));
  EXPECT_EQ(sizes(any_size, {3, 1}, {}), (Ints{3, 1}));
}

TEST_F(LaunchChecks, RoundingUpRefusesWhatItCannotRound) {
  const auto error_of_rounding = [&](Word global, Word local_size) {
    Launch{one, queue, {1}, {out}, {}, {4}, {}, true}.run();
    return Launch{one, queue, {global}, {out}, {}, {local_size}, {}, true}.attempt();
  };
  EXPECT_ERROR(error_of_rounding(~Word{1}, 4), CL_INVALID_GLOBAL_WORK_SIZE, "overflows", "rounded");
  EXPECT_ERROR(error_of_rounding(5, 0), CL_INVALID_WORK_GROUP_SIZE, "at least 1");
}

TEST_F(LaunchChecks, AGlobalSizeBeyond32BitsIsRefusedOrQueued) {
  const Id gate = user_event();
  const Error error = Launch{one, queue, {Word{1} << 32}, {out}, {gate}, {32}}.attempt();
  run(clf_event_set_status, gate, static_cast<Word>(-5));
  if (error.code != CLF_SUCCESS) {
    EXPECT_ERROR(error, CL_INVALID_GLOBAL_WORK_SIZE, "4294967296", "at most 4294967295");
  }
}

TEST_F(FakeLaunchChecks, EachSideAndTheAddressWidthHaveTheirLimit) {
  fake("reply " + std::to_string(CL_DEVICE_MAX_WORK_ITEM_SIZES) + " u64 1024 1024 64");
  fake("reply " + std::to_string(CL_DEVICE_ADDRESS_BITS) + " u32 32");
  EXPECT_ERROR(error_of_sizes({1, 1, 128}, {1, 1, 128}), CL_INVALID_WORK_ITEM_SIZE, "dimension 2",
               "at most 64");
  EXPECT_ERROR(error_of_sizes({Word{1} << 32}, {}), CL_INVALID_GLOBAL_WORK_SIZE, "4294967295");
}

TEST_F(FakeLaunchChecks, ADriversRefusalIsExplainedByTheKernelsOwnLimits) {
  fake("reply " + std::to_string(CL_KERNEL_WORK_GROUP_SIZE) + " u64 128");
  fake("fail clEnqueueNDRangeKernel always " + std::to_string(CL_INVALID_WORK_GROUP_SIZE));
  EXPECT_ERROR(error_of({one, queue, {256}, {out}, {}, {256}}), CL_INVALID_WORK_GROUP_SIZE,
               "256 work-items", "at most 128");
  fake("reset; fail clEnqueueNDRangeKernel always " + std::to_string(CL_OUT_OF_RESOURCES));
  EXPECT_ERROR(error_of({kernel("kernel void k(constant int* c) {}"), queue, {1}, {buffer(70000)}}),
               CL_OUT_OF_RESOURCES, "argument 0 has 70000 bytes", "at most 65536");
}

TEST_F(FakeLaunchChecks, EveryChangeOfTheShapeReachesTheDriverAndNoneAsksItAgain) {
  const Words sizes{2, 2, 2};
  for (Words Launch::* part : {&Launch::global_size, &Launch::local_size, &Launch::offset}) {
    for (size_t i = 0; i < 3; ++i) {
      Launch launch{one, queue, {8, 8, 8}, {out}, {}, sizes, sizes};
      launch.run();
      (launch.*part)[i] = 4;
      fake("record");
      launch.run();
      const Words& now = launch.*part;
      EXPECT_HAS(fake("trace"), "[" + std::to_string(now[0]) + " " + std::to_string(now[1]) + " " +
                                    std::to_string(now[2]) + "]");
      EXPECT_EQ(fake("trace").find("clGet"), std::string::npos);
    }
  }
}

TEST_F(RealLaunchChecks, ARequiredWorkGroupSizeIsTheDefaultAndNoOtherIsTaken) {
  const Id fixed = kernel(kLocalSizesSource);
  Launch{fixed, queue, {8, 4}, {out}}.run();
  EXPECT_EQ(read<int32_t>(out), (Ints{4, 2}));
  const Id second = buffer_from(Ints(2));
  set_arguments(fixed, {second});
  run(clf_command_queue_nd_range_kernel, queue, fixed, Words{8, 4});
  EXPECT_EQ(read<int32_t>(second), (Ints{4, 2}));
  EXPECT_ERROR(error_of({fixed, queue, {8, 4}, {out}, {}, {2, 2}}), CL_INVALID_WORK_GROUP_SIZE,
               "4x2x1", "2x2");
  EXPECT_ERROR(error_of({fixed, queue, {8}, {out}}), CL_INVALID_WORK_GROUP_SIZE, "2 dimensions");
  EXPECT_ERROR(attempt(clf_command_queue_task, queue, fixed), CL_INVALID_WORK_GROUP_SIZE, "4x2x1");
}

TEST_F(LaunchChecks, LocalArgumentsAreSummedAgainstTheDevicesMemory) {
  const Id two = kernel(R"(kernel void k(global int* out, local int* a, local int* b) {
    a[0] = 1;
    b[0] = 2;
    *out = a[out[1]] + b[out[1]];
  })");
  const Word half = local_memory / 2;
  Launch{two, queue, {1}, {out, local(half), local(half / 2)}}.run();
  EXPECT_ERROR(error_of({two, queue, {1}, {out, local(half), local(half + 4)}}),
               CL_OUT_OF_RESOURCES, std::to_string(local_memory + 4) + " bytes",
               "has " + std::to_string(local_memory));
  EXPECT_ERROR(attempt(clf_command_queue_task, queue, two), CL_OUT_OF_RESOURCES, "local memory");
  Launch{two, queue, {1}, {out, local(4), local(half + 4)}}.run();
  finish();
}

TEST_F(RealLaunchChecks, LocalVariablesCountToo) {
  const Word quarter = local_memory / 4;
  const Id mixed = kernel("#define COUNT " + std::to_string(3 * quarter / 4) + R"(
    kernel void k(global int* out, local int* given) {
      local int declared[COUNT];
      declared[out[1]] = 3;
      given[out[1]] = 4;
      barrier(CLK_LOCAL_MEM_FENCE);
      *out = declared[*out] + given[*out];
    })");
  EXPECT_ERROR(error_of({mixed, queue, {1}, {out, local(2 * quarter)}}), CL_OUT_OF_RESOURCES,
               std::to_string(3 * quarter) + " for its variables");
  Launch{mixed, queue, {1}, {out, local(quarter / 2)}}.run();
  EXPECT_EQ(read<int32_t>(out), (Ints{7, 0}));
}

TEST_F(FakeLaunchChecks, CopiesAndCommandBuffersAreCheckedToo) {
  const Id greedy = kernel("kernel void k(local int* a) {}");
  set_arguments(greedy, {local(local_memory + 1)});
  EXPECT_ERROR(attempt(clf_command_queue_task, queue, make(clf_kernel_duplicate, greedy)),
               CL_OUT_OF_RESOURCES, "local memory");
  const Id commands = make(clf_command_buffer_khr_create, Words{queue});
  EXPECT_ERROR(attempt(clf_command_buffer_khr_nd_range_kernel, commands, greedy, Words{1}),
               CL_OUT_OF_RESOURCES, "local memory");
}

TEST_F(LaunchChecks, ArgumentsThatWereNeverSetAreNamed) {
  const Id add = add_kernel();
  set_arguments(add, {out, out});
  EXPECT_ERROR(attempt(clf_command_queue_nd_range_kernel, queue, add, Words{1}),
               CL_INVALID_KERNEL_ARGS, "2 (out), 3 (scale)");
}

TEST_F(LaunchChecks, AnImagesFlagsMustAllowWhatTheParameterDoes) {
  const Id copy = kernel(R"(kernel void k(read_only image2d_t from, write_only image2d_t to) {
    write_imageui(to, (int2)(0, 0), read_imageui(from, (int2)(0, 0)));
  })");
  const Id source =
      make(clf_context_create_image, context, &kRgba8, &kFourByFour, CL_MEM_READ_ONLY);
  const Id sink = make(clf_context_create_image, context, &kRgba8, &kFourByFour, CL_MEM_WRITE_ONLY);
  EXPECT_ERROR((Launch{copy, queue, {1}, {sink, sink}}.attempt()), CL_INVALID_ARG_VALUE,
               "argument 0", "WRITE_ONLY");
  EXPECT_ERROR((Launch{copy, queue, {1}, {source, source}}.attempt()), CL_INVALID_ARG_VALUE,
               "argument 1", "READ_ONLY");
  set_arguments(copy, {source, sink});
}

TEST_F(LaunchChecks, MemoryUnderAVectorPointerMustBeAligned) {
  const Id twice = kernel("kernel void k(global float4* x) { x[get_global_id(0)] *= x[8]; }");
  alignas(4096) static std::array<float, 2048> host;
  const auto error_at = [&](size_t first) {
    const Id values =
        make(clf_context_buffer_using, context, Argument(&host.at(first), 1024), 0, 0, kWhole);
    const Error error = Launch{twice, queue, {8}, {values}}.attempt();
    finish();
    return error;
  };
  EXPECT_EQ(error_at(4).code, CLF_SUCCESS);
  if (get(clf_device_host_unified_memory, device) != 0) {
    EXPECT_ERROR(error_at(1025), CLF_INVALID_KERNEL_ARGUMENT, "4 bytes past a multiple of 16");
  }
  if (!has_svm()) return;
  const Id shared = make(clf_context_svm_alloc, context, 1024);
  set_arguments(twice, {make(clf_svm_memory_slice, shared, 16, kWhole)});
  EXPECT_ERROR(
      (Launch{twice, queue, {8}, {make(clf_svm_memory_slice, shared, 8, kWhole)}}.attempt()),
      CLF_INVALID_KERNEL_ARGUMENT, "8 bytes past", "float4");
}

TEST_F(FakeLaunchChecks, ALaunchOnAFullDeviceIsTriedTwiceAtMost) {
  const Id pool = make(clf_context_create_buffer_pool, context);
  const Launch launch{one, queue, {1}, {out}};
  launch.run();
  const auto tries = [&] {
    const Word before = calls("clEnqueueNDRangeKernel");
    EXPECT_EQ(launch.attempt().code, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return calls("clEnqueueNDRangeKernel") - before;
  };
  fake("fail clEnqueueNDRangeKernel always -4");
  EXPECT_EQ(tries(), 1U);
  make(clf_buffer_pool_take, pool, 64).close();
  EXPECT_EQ(tries(), 2U);

  // With another thread refilling the pool, a second trim finds something to free as well.
  const std::jthread refill([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) make(clf_buffer_pool_take, pool, 64).close();
  });
  for (int round = 0; round < 3000; ++round) ASSERT_LE(tries(), 2U);
}

TEST_F(LaunchChecks, AProgramForOneSubDeviceRunsThereAndIsSafeOnAnother) {
  if (get(clf_device_partition_max_sub_devices, device) < 2) GTEST_SKIP() << "no sub-devices";
  const std::vector<Id> parts =
      make_all(clf_device_create_sub_devices, device, Words{CL_DEVICE_PARTITION_EQUALLY, 1, 1});
  const Id both = make(clf_context_create, Words{parts[0], parts[1]});
  const Id program = make(clf_context_create_program_with_source, both, kAddSource);
  run(clf_program_build, program, kNone, Words{parts[1]});
  const Id add = make(clf_program_create_kernel, program, "add");
  const Id values = make(clf_context_create_buffer, both, 4);
  const auto error_on = [&](clf_device part) {
    const Id own = make(clf_context_create_command_queue, both, part);
    const Error error = Launch{add, own, {1}, {values, values, values, 1}}.attempt();
    run(clf_command_queue_finish, own);
    return error;
  };
  EXPECT_EQ(error_on(parts[1]).message, "");
  if (const Error error = error_on(parts[0]); error.code != CLF_SUCCESS) {
    EXPECT_ERROR(error, CL_INVALID_PROGRAM_EXECUTABLE, "not built for");
  }
}

/// A context of all the devices of a platform, which has two if the driver can be told to.
class HazardTwoDevices : public Checked {
 protected:
  HazardTwoDevices() {
    setenv("POCL_DEVICES", "basic pthread", 1);
    if (on_fake_driver()) fake("devices 0 2");
    devices = get_list(clf_platform_devices, get(clf_device_platform, get(clf_device_preferred)));
    context = make(clf_context_create, devices);
  }

  void SetUp() override {
    if (devices.size() < 2) GTEST_SKIP() << "the platform has one device";
  }

  /// Launches on each of the first two devices in turn, and gives the errors.
  std::vector<Error> launch_on_both(clf_program program) const {
    const Id add = make(clf_program_create_kernel, program, "add");
    const Id values = make(clf_context_create_buffer, context, 4);
    std::vector<Error> errors;
    for (const clf_device device : {devices[0], devices[1]}) {
      const Id queue = make(clf_context_create_command_queue, context, device);
      errors.push_back(Launch{add, queue, {1}, {values, values, values, 1.0F}}.attempt());
      EXPECT_EQ(attempt(clf_command_queue_task, queue, add).code, errors.back().code);
      run(clf_command_queue_finish, queue);
    }
    return errors;
  }

  void expect_runs_only_on(size_t position, clf_program program) const {
    const std::vector<Error> errors = launch_on_both(program);
    EXPECT_EQ(errors[position].message, "");
    EXPECT_ERROR(errors[1 - position], CL_INVALID_PROGRAM_EXECUTABLE, "not built for",
                 get_text(clf_device_name, devices[1 - position]));
  }

  Words devices;
  Id context;
};

TEST_F(HazardTwoDevices, AKernelRunsOnlyWhereItsProgramWasBuilt) {
  for (const size_t position : {0, 1}) {
    const Id program = make(clf_context_create_program_with_source, context, kAddSource);
    run(clf_program_build, program, kNone, Words{devices[position]});
    expect_runs_only_on(position, program);
    run(clf_program_build, program);
    for (const Error& error : launch_on_both(program)) EXPECT_EQ(error.message, "");
  }
}

TEST_F(HazardTwoDevices, AKernelRunsOnlyWhereItsProgramHasABinary) {
  auto binaries =
      get_list<clf_bytes>(clf_program_binaries, make(clf_context_build, context, kAddSource));
  binaries.resize(1);
  const Id program =
      make(clf_context_create_program_with_binary, context, binaries, Words{devices[0]});
  run(clf_program_build, program);
  expect_runs_only_on(0, program);
}

TEST_F(HazardTwoDevices, ALinkIsForTheDevicesThatItsInputsWereCompiledFor) {
  const Id part = make(clf_context_create_program_with_source, context, kAddSource);
  run(clf_program_compile, part, kNone, kNone, kNone, Words{devices[1]});
  expect_runs_only_on(1, make(clf_context_link_program, context, Words{part}));
  const Id other = make(clf_context_create_program_with_source, context, "void unused(void) {}");
  run(clf_program_compile, other);
  EXPECT_ERROR(attempt(clf_context_link_program, context, Words{part, other}), CL_INVALID_OPERATION,
               "same devices");
}

TEST_F(HazardTwoDevices, ABuildForOneDeviceAfterAnotherNeverCrashesALaunch) {
  const Id program = make(clf_context_create_program_with_source, context, kAddSource);
  run(clf_program_build, program, kNone, Words{devices[0]});
  run(clf_program_build, program, kNone, Words{devices[1]});
  const std::vector<Error> errors = launch_on_both(program);
  EXPECT_EQ(errors[1].message, "");
  if (errors[0].code != CLF_SUCCESS) {
    EXPECT_ERROR(errors[0], CL_INVALID_PROGRAM_EXECUTABLE, "not built for");
  }
}

}  // namespace
}  // namespace test
