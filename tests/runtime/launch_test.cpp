#include <cmath>

#include "support/fixtures.hpp"

namespace test {
namespace {

class FakeLaunch : public OnDevice {
 protected:
  /// What reaches the driver for a parameter of that type, or else the error.
  std::string pass(const std::string& type, const Value& value) {
    const Error error = attempt_with(type, value);
    if (error.code != CLF_SUCCESS) return error.message;
    const std::string lines = fake("arguments");
    return lines.substr(0, lines.size() - 1);
  }

  Error attempt_with(const std::string& type, const Value& value) {
    return Launch{kernel("kernel void k(" + type + " x) {}"), queue, {1}, {value}}.attempt();
  }
};

#define EXPECT_REFUSED(type, value, ...)                                                         \
  EXPECT_ERROR(attempt_with(type, value), CLF_INVALID_KERNEL_ARGUMENT, "kernel k", "argument 0", \
               __VA_ARGS__)

TEST_F(FakeLaunch, SetsOnlyTheArgumentsThatChangedAndMakesNoEvent) {
  const Id add = add_kernel();
  const Id a = buffer(4);
  const Id b = buffer(4);
  Launch{add, queue, {1}, {a, a, a, 1.0}}.run();
  fake("record");
  Launch{add, queue, {1}, {a, a, a, 1.0}}.run();
  EXPECT_EQ(fake("trace"),
            "clEnqueueNDRangeKernel(command_queue=queue1, kernel=kernel1, work_dim=1, "
            "global_work_offset=null, global_work_size=[1], local_work_size=null, "
            "num_events_in_wait_list=0, event_wait_list=null, event=null)\n");
  Launch{add, queue, {1}, {a, b, a, 2.0}}.run();
  EXPECT_EQ(calls("clSetKernelArg"), 2U);
  EXPECT_EQ(calls("clGetKernelArgInfo"), 0U);
}

TEST_F(FakeLaunch, PassesEveryPartOfTheShape) {
  const Id gate = user_event();
  const Id empty = kernel("kernel void k() {}");
  fake("record");
  const Id event =
      Launch{empty, queue, {Word{1} << 33, 6, 4}, {}, {gate}, {2, 3, 4}, {7, 8, 9}}.start();
  EXPECT_HAS(fake("trace"),
             "work_dim=3, global_work_offset=[7 8 9], global_work_size=[8589934592 6 4], "
             "local_work_size=[2 3 4], num_events_in_wait_list=1, event_wait_list=[event1], "
             "event=event2");
}

TEST_F(FakeLaunch, RefusesAShapeWithoutOneToThreeDimensions) {
  const Id empty = kernel("kernel void k() {}");
  EXPECT_NE((Launch{empty, queue, {}}.attempt().code), CLF_SUCCESS);
  EXPECT_NE((Launch{empty, queue, {1, 1, 1, 1}}.attempt().code), CLF_SUCCESS);
  EXPECT_EQ(calls("clEnqueueNDRangeKernel"), 0U);
}

TEST_F(FakeLaunch, SetsAnArgumentAgainAfterTheDriverRefusedIt) {
  const Id one = kernel("kernel void k(int x) {}");
  Launch{one, queue, {1}, {1}}.run();
  fake("fail clSetKernelArg 1");
  EXPECT_ERROR((Launch{one, queue, {1}, {2}}.attempt()), kInjected, "argument 0");
  Launch{one, queue, {1}, {2}}.run();
  EXPECT_EQ(fake("arguments"), "02000000\n");
}

TEST_F(FakeLaunch, SetsANewBufferThatHasTheAddressOfAnOldOne) {
  fake("reuse-handles");
  const Id add = add_kernel();
  for (const float value : {1.0F, 2.0F, 3.0F}) {
    const Id values = buffer_from(Floats{value});
    Launch{add, queue, {1}, {values, values, values, 1.0}}.run();
    EXPECT_EQ(read<float>(values), Floats{2 * value});
  }
}

TEST_F(FakeLaunch, NoticesNewContentsAtTheSameAddress) {
  const Id pair = kernel("kernel void k(short2 x, Pair y) {}");
  int16_t lanes[2] = {1, 2};
  const Launch launch{pair, queue, {1}, {{CLF_ARG_SHORT, 2, lanes}, {CLF_ARG_STRUCT, 4, lanes}}};
  launch.run();
  lanes[1] = 3;
  launch.run();
  EXPECT_EQ(fake("arguments"), "01000300\n01000300\n");
}

TEST_F(FakeLaunch, IdsOfOneKernelAgreeOnWhatIsSet) {
  const Id first = kernel("kernel void k(int x) {}");
  const Id second = make(clf_kernel_from_native, get(clf_kernel_native_handle, first));
  Launch{first, queue, {1}, {1}}.run();
  Launch{second, queue, {1}, {2}}.run();
  Launch{first, queue, {1}, {1}}.run();
  EXPECT_EQ(fake("arguments"), "01000000\n");
}

TEST_F(FakeLaunch, SetsEverythingOnceAnotherLibraryMayHaveTouchedTheKernel) {
  const Id one = kernel("kernel void k(int x) {}");
  auto* handle = from_word<cl_kernel>(get(clf_kernel_native_handle, one));
  const auto set = reinterpret_cast<decltype(&clSetKernelArg)>(fake_symbol("clSetKernelArg"));
  Launch{one, queue, {1}, {1}}.run();
  const int other = 2;
  set(handle, 0, sizeof other, &other);
  Launch{one, queue, {1}, {1}}.run();
  EXPECT_EQ(fake("arguments"), "01000000\n");
}

TEST_F(FakeLaunch, ConvertsBareNumbersToTheParametersType) {
  EXPECT_EQ(pass("float", 3), "00004040");
  EXPECT_EQ(pass("float", 0.5), "0000003f");
  EXPECT_EQ(pass("float", HUGE_VAL), "0000807f");
  EXPECT_EQ(pass("double", -2), "00000000000000c0");
  EXPECT_EQ(pass("half", 1.0), "003c");
  EXPECT_EQ(pass("half", -65504), "fffb");
  EXPECT_EQ(pass("half", std::ldexp(1.0, -24)), "0100");
  EXPECT_EQ(pass("char", -128), "80");
  EXPECT_EQ(pass("uchar", 255), "ff");
  EXPECT_EQ(pass("short", -2), "feff");
  EXPECT_EQ(pass("unsigned int", int64_t{0xFFFFFFFF}), "ffffffff");
  EXPECT_EQ(pass("long", INT64_MIN), "0000000000000080");
  EXPECT_EQ(pass("ulong", Value(CLF_ARG_UNSIGNED, ~Word{0})), "ffffffffffffffff");
}

TEST_F(FakeLaunch, ConvertsTypedNumbersAndIgnoresTheirHighBytes) {
  EXPECT_EQ(pass("long", Value(CLF_ARG_CHAR, 0x12FF)), "ffffffffffffffff");
  EXPECT_EQ(pass("int", Value(CLF_ARG_UCHAR, 0x12FF)), "ff000000");
  EXPECT_EQ(pass("double", 1.0F), "000000000000f03f");
  EXPECT_EQ(pass("float", Value(CLF_ARG_HALF, 0x3C00)), "0000803f");
}

TEST_F(FakeLaunch, RefusesNumbersThatDoNotFit) {
  EXPECT_REFUSED("char", 128, "char x", "128");
  EXPECT_REFUSED("uchar", -1, "uchar x", "-1");
  EXPECT_REFUSED("ushort", 65536, "65536");
  EXPECT_REFUSED("int", int64_t{1} << 31, "2147483648");
  EXPECT_REFUSED("ulong", -1, "-1");
  EXPECT_REFUSED("long", Value(CLF_ARG_UNSIGNED, Word{1} << 63), "9223372036854775808");
  EXPECT_REFUSED("float", 1e39, "float x");
  EXPECT_REFUSED("half", 65520.0, "half x");
  EXPECT_REFUSED("int", 2.0, "int x");
  EXPECT_REFUSED("int", 2.0F, "int x", "float");
  EXPECT_EQ(calls("clSetKernelArg"), 0U);
}

TEST_F(FakeLaunch, ConvertsVectorsLaneByLaneAndPadsThoseOfThree) {
  const int64_t whole[] = {1, 2, 300};
  const float reals[] = {1, 2};
  EXPECT_EQ(pass("short3", Value(CLF_ARG_INTEGER, 3, whole)), "010002002c010000");
  EXPECT_EQ(pass("float2", Value(CLF_ARG_INTEGER, 2, whole)), "0000803f00000040");
  EXPECT_EQ(pass("half2", Value(CLF_ARG_FLOAT, 2, reals)), "003c0040");
  EXPECT_REFUSED("uchar3", Value(CLF_ARG_INTEGER, 3, whole), "300");
  EXPECT_REFUSED("float4", Value(CLF_ARG_FLOAT, 2, reals), "float4 x", "float2");
  EXPECT_REFUSED("float2", 1.0, "float2 x");
  EXPECT_REFUSED("float", Value(CLF_ARG_FLOAT, 2, reals), "float2");
}

TEST_F(FakeLaunch, TakesEachKindWhereItIsDeclared) {
  const Id sampler =
      make(clf_context_create_sampler, context, 0, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  EXPECT_EQ(pass("constant int*", buffer(4)), "mem");
  EXPECT_EQ(pass("global int*", make(clf_context_svm_alloc, context, 4)), "svm");
  EXPECT_EQ(pass("global int*", Value(CLF_ARG_NULL, 0)), "null");
  EXPECT_EQ(pass("local int*", Value(CLF_ARG_LOCAL, 64)), "local 64");
  EXPECT_EQ(pass("write_only image2d_t", image(kFourByFour)), "mem");
  EXPECT_EQ(pass("sampler_t", sampler), "sampler");
  EXPECT_EQ(pass("read_only pipe int", make(clf_context_create_pipe, context, 4, 4)), "mem");
}

TEST_F(FakeLaunch, RefusesTheWrongKindAndNamesBothSides) {
  EXPECT_REFUSED("float", buffer(4), "(float x): got a Buffer");
  EXPECT_REFUSED("ulong", buffer(4), "Buffer");
  EXPECT_REFUSED("global int*", 0, "int*");
  EXPECT_REFUSED("global int*", image(kFourByFour), "Image");
  EXPECT_REFUSED("global int*", Value(CLF_ARG_LOCAL, 8), "int*");
  EXPECT_REFUSED("global int*", user_event(), "Event");
  EXPECT_REFUSED("local int*", buffer(4), "Buffer");
  EXPECT_REFUSED("image2d_t", buffer(4), "image2d_t", "Buffer");
  EXPECT_REFUSED("image2d_t", Value(CLF_ARG_NULL, 0), "image2d_t");
  EXPECT_REFUSED("sampler_t", buffer(4), "sampler_t");
  EXPECT_REFUSED("sampler_t", 1, "sampler_t");
}

TEST_F(FakeLaunch, RefusesEncodingsThatMeanNothing) {
  const float lanes[16] = {};
  for (const Value& value : {Value(0, 0), Value(200, 0), Value(CLF_ARG_FLOAT, 5, lanes),
                             Value(CLF_ARG_FLOAT, 1000, lanes), Value(CLF_ARG_FLOAT, 4, nullptr),
                             Value(CLF_ARG_STRUCT, 4, nullptr), Value(CLF_ARG_STRUCT, 0, lanes)}) {
    EXPECT_NE(attempt_with("float4", value).code, CLF_SUCCESS) << value.type;
    EXPECT_NE(attempt_with("Unknown", value).code, CLF_SUCCESS) << value.type;
  }
}

TEST_F(FakeLaunch, RefusesTheWrongNumberOfArguments) {
  const Id add = add_kernel();
  EXPECT_ERROR((Launch{add, queue, {1}, {1, 2}}.attempt()), CLF_INVALID_KERNEL_ARGUMENT, "add", "4",
               "2");
  EXPECT_THROW(set_arguments(add, {buffer(4), buffer(4), buffer(4), 1, 2}), Failed);
}

TEST_F(FakeLaunch, ATypedefTakesTypedValuesAndExplainsBareOnes) {
  EXPECT_EQ(pass("real", 1.0F), "0000803f");
  EXPECT_EQ(pass("real", Value(CLF_ARG_SHORT, 0x10002)), "0200");
  EXPECT_REFUSED("real", 1.0, "real x", "type");
}

TEST_F(FakeLaunch, WithoutArgumentInfoOnlyBareNumbersAreRefused) {
  fake("arg-info never");
  EXPECT_EQ(pass("float", 1.0F), "0000803f");
  EXPECT_EQ(pass("global int*", buffer(4)), "mem");
  EXPECT_EQ(pass("local int*", Value(CLF_ARG_LOCAL, 8)), "local 8");
  EXPECT_EQ(pass("global int*", Value(CLF_ARG_NULL, 0)), "null");
  EXPECT_REFUSED("float", 1.0, "type");
}

TEST_F(FakeLaunch, TellsALanguageWhatEachParameterTakes) {
  const Id many = kernel("kernel void k(global int* a, local int* b, uint c, float4 d, real e) {}");
  EXPECT_EQ(get_list<uint32_t>(clf_kernel_parameter_types, many),
            (std::vector<uint32_t>{CLF_ARG_OBJECT, CLF_ARG_LOCAL, CLF_ARG_UINT,
                                   CLF_ARG_FLOAT | 4 << CLF_ARG_COUNT_SHIFT, 0}));
  EXPECT_ERROR(attempt(clf_kernel_refuse_argument, many, 2, "a str"), CLF_INVALID_KERNEL_ARGUMENT,
               "kernel k, argument 2 (uint c): got a str");
  EXPECT_NE(attempt(clf_kernel_refuse_argument, many, 99, "a str").code, CLF_SUCCESS);
}

using RealLaunch = OnDevice;

TEST_F(RealLaunch, EveryKindOfValueReachesTheKernel) {
  const Id all = kernel(R"(
    typedef struct { char tag; float weight; } Item;
    typedef int number;
    kernel void k(global float* out, char c, uint u, long l, float f, int3 v, Item item, number n,
                  local float* scratch, global int* absent) {
      scratch[0] = f;
      float all[] = {c, u, l, scratch[0], v.z, item.tag, item.weight, n, absent == 0};
      for (int i = 0; i < 9; ++i) out[i] = all[i];
    })");
  const Id out = buffer(9 * sizeof(float));
  const int64_t lanes[] = {0, 0, 5};
  const struct {
    char tag;
    float weight;
  } item{6, 7.5F};
  Launch{all,
         queue,
         {1},
         {out,
          -1,
          2,
          -3,
          4,
          {CLF_ARG_INTEGER, 3, lanes},
          {CLF_ARG_STRUCT, sizeof item, &item},
          {CLF_ARG_INT, 8},
          {CLF_ARG_LOCAL, 16},
          {CLF_ARG_NULL, 0}}}
      .run();
  EXPECT_EQ(read<float>(out), (Floats{-1, 2, -3, 4, 5, 6, 7.5F, 8, 1}));
  EXPECT_ERROR((Launch{add_kernel(), queue, {1}, {out, out, out, out}}.attempt()),
               CLF_INVALID_KERNEL_ARGUMENT, "kernel add, argument 3 (float scale): got a Buffer");
}

TEST_F(RealLaunch, TheShapeReachesTheKernel) {
  const Id shape = kernel(R"(kernel void k(global int* out) {
    for (int i = 0; i < 2; ++i) {
      atomic_max(&out[i], (int)get_global_id(i));
      atomic_max(&out[2 + i], (int)get_local_size(i));
    }})");
  const Id out = buffer_from(Ints(4));
  Launch{shape, queue, {4, 6}, {out}, {}, {2, 3}, {10, 20}}.run();
  EXPECT_EQ(read<int32_t>(out), (Ints{13, 25, 2, 3}));
}

TEST_F(RealLaunch, ACommandTakesTheKernelAsItWasSet) {
  const Id add = add_kernel();
  const Id values = buffer_from(Floats{1, 2});
  set_arguments(add, {values, values, values, 2});
  run(clf_command_queue_nd_range_kernel, queue, add, Words{2});
  run(clf_command_queue_task, queue, add);
  EXPECT_EQ(read<float>(values), (Floats{16, 8}));
}

}  // namespace
}  // namespace test
