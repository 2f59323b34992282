// The type probe: typedefs, enums and structs among a kernel's parameters.
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

using Texts = std::vector<std::string>;

/// Each parameter as "declared type=resolved type size/alignment".
Texts types_of(clf_kernel kernel) {
  Texts types;
  for (const auto& each : get_list<clf_kernel_parameter>(clf_kernel_parameters, kernel)) {
    types.push_back(to_string(each.declared_type) + "=" + to_string(each.resolved_type) + " " +
                    std::to_string(each.size) + "/" + std::to_string(each.alignment));
  }
  return types;
}

Error setting_error(clf_kernel kernel, uint32_t index, Value value) {
  return attempt(clf_kernel_set_arguments, kernel, index, &value.type, &value.bits, 1);
}

Id kernel_of(clf_program program, const char* name) {
  return make(clf_program_create_kernel, program, name);
}

constexpr const char* kAllTypes = R"(
  typedef float real;  typedef real metres;  typedef signed char tiny;  typedef int3 cell;
  typedef unsigned short word;  typedef half half_t;  typedef void nothing;
  typedef sampler_t sampling;  typedef image2d_t picture;  typedef global real* reals;
  typedef write_only image2d_t image2d_wo_t;  typedef real block[4][2];
  enum Mode { kOff, kOn };  typedef enum { kDown = -1, kUp = 1 } Way;
  struct Item { char tag; float weight; };  union Either { int number; char text[9]; };
  typedef struct { float x, y, z, w; } Turn;  typedef struct { int all[5001]; } Large;
  struct Hidden;  typedef struct Hidden Opaque;

  kernel void values(global real* out, metres a, tiny b, cell c, enum Mode d, Way e,
                     struct Item f, Turn g) {
    real all[] = {a, b, c.z, d, e, f.weight, g.w};
    for (int i = 0; i < 7; ++i) out[i] = all[i];
  }
  kernel void pointers(reals a, constant word* b, local struct Item* c, global union Either* d,
                       global const Large* e, global nothing* f, global Opaque* g,
                       global struct Hidden* h, global bool* i, global half_t* j,
                       global size_t* k, global block* l, global real (*m)[3],
                       global float4* n, global void* o) {}
  kernel void objects(sampling a, picture b, image2d_wo_t c) {}

  // None of these may change what the names above have meant.
  #define real int
  #define float int
  #define Item Hidden
  #define sizeof(x) 1
  // A last line that ends in a backslash: \)";

class RealTypes : public OnDevice {
 protected:
  [[nodiscard]] Id build(const std::string& source, const std::string& options = "") const {
    return make(clf_context_build, context, source, options);
  }
};

TEST_F(RealTypes, AreResolvedAndTheirArgumentsAreConvertedOrRefused) {
  const Id program = build(kAllTypes);
  const Id values = kernel_of(program, "values");
  const Id out = buffer(7 * sizeof(float));
  const int64_t lanes[] = {0, 0, 3};
  const Floats turn{0, 0, 0, 8};
  const struct {
    char tag;
    float weight;
  } item{1, 6.5F};
  Launch launch{values,
                queue,
                {1},
                {out,
                 2.5,
                 -2,
                 {CLF_ARG_INTEGER, 3, lanes},
                 1,
                 -1,
                 {CLF_ARG_STRUCT, sizeof item, &item},
                 {CLF_ARG_FLOAT, 4, turn.data()}}};
  testing::internal::CaptureStderr();
  const int32_t status = launch.status();
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  check(status);
  EXPECT_EQ(read<float>(out), (Floats{2.5F, -2, 3, 1, -1, 6.5F, 8}));
  for (const Value length : {Value(CLF_ARG_INT, 7), Value(7.0F), Value(7), Value(7.0)}) {
    launch.values[1] = 0;
    launch.run();
    launch.values[1] = length;
    launch.run();
    EXPECT_EQ(read<float>(out)[0], 7);
  }

  constexpr int32_t kRefused = CLF_INVALID_KERNEL_ARGUMENT;
  EXPECT_ERROR(setting_error(values, 1, {CLF_ARG_STRUCT, 4, &item}), kRefused,
               "kernel values, argument 1 (metres a): got a struct of 4 bytes, but metres is "
               "float. Pass a number");
  EXPECT_ERROR(setting_error(values, 2, 200), kRefused, "200, but tiny is char", "out of range");
  EXPECT_ERROR(setting_error(values, 4, 0.5), kRefused, "enum Mode is uint, which takes integers");
  EXPECT_ERROR(setting_error(values, 6, {CLF_ARG_STRUCT, 5, &item}), kRefused,
               "got a struct of 5 bytes, but struct Item has 8 bytes. Pass a struct");
  EXPECT_ERROR(setting_error(values, 6, 1), kRefused, "got an integer, but struct Item has 8");
  EXPECT_ERROR(setting_error(values, 6, 1.0F), kRefused, "got a float, but struct Item has 8");
  EXPECT_ERROR(setting_error(values, 0, 1), kRefused, "argument 0 (global real* out)");

  EXPECT_ERROR(setting_error(values, 3, {CLF_ARG_STRUCT, 12, turn.data()}), kRefused,
               "cell is int3");

  // A value of the right size passes as its bytes, as it does for an unknown type.
  const Ints cell{0, 0, 9, 0};
  launch.values[2] = {CLF_ARG_UCHAR, 0xFD};
  launch.values[3] = {CLF_ARG_STRUCT, 16, cell.data()};
  launch.run();
  EXPECT_EQ(read<float>(out), (Floats{7, -3, 9, 1, -1, 6.5F, 8}));

  EXPECT_EQ(types_of(values), (Texts{"real*=float* 4/4", "metres=float 4/4", "tiny=char 1/1",
                                     "cell=int3 16/16", "enum Mode=uint 4/4", "Way=int 4/4",
                                     "struct Item=struct Item 8/4", "Turn=Turn 16/4"}));
  const Id pointers = kernel_of(program, "pointers");
  EXPECT_EQ(types_of(pointers),
            (Texts{"real*=float* 4/4", "word*=ushort* 2/2", "struct Item*=struct Item* 8/4",
                   "union Either*=union Either* 12/4", "Large*=Large* 20004/4",
                   "nothing*=void* 0/0", "Opaque*= 0/0", "struct Hidden*= 0/0", "bool*=bool* 1/1",
                   "half_t*=half* 2/2", "size_t*=ulong* 8/8", "block*=float* 4/4",
                   "real[3]*=float* 4/4", "float4*=float4* 16/16", "void*=void* 0/0"}));
  const auto all = get_list<clf_kernel_parameter>(clf_kernel_parameters, pointers);
  const auto space_and_const = [&](size_t i) {
    return Words{all[i].address_space, all[i].is_const};
  };
  EXPECT_EQ(to_string(all[1].name), "b");
  EXPECT_EQ(space_and_const(1), (Words{CL_KERNEL_ARG_ADDRESS_CONSTANT, 1}));
  EXPECT_EQ(space_and_const(2), (Words{CL_KERNEL_ARG_ADDRESS_LOCAL, 0}));
  EXPECT_EQ(space_and_const(4), (Words{CL_KERNEL_ARG_ADDRESS_GLOBAL, 1}));

  const uint32_t items = CLF_ARG_LOCAL_ARRAY | CLF_ARG_STRUCT;
  EXPECT_EQ(setting_error(pointers, 2, {items | 8U << CLF_ARG_COUNT_SHIFT, 4}).code, 0);
  EXPECT_ERROR(setting_error(pointers, 2, {items | 5U << CLF_ARG_COUNT_SHIFT, 4}), kRefused,
               "(local struct Item* c)", "struct of 5 bytes, but struct Item has 8 bytes");

  const Id objects = kernel_of(program, "objects");
  EXPECT_EQ(types_of(objects), (Texts{"sampling=sampler_t 0/0", "picture=image2d_t 0/0",
                                      "image2d_wo_t=image2d_t 0/0"}));
  EXPECT_EQ(get_list<clf_kernel_parameter>(clf_kernel_parameters, objects)[2].access,
            Word{CL_KERNEL_ARG_ACCESS_WRITE_ONLY});
  const Id sampler =
      make(clf_context_create_sampler, context, 0, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
  EXPECT_ERROR(setting_error(objects, 0, {CLF_ARG_ULONG, 8}), kRefused,
               "got a ulong, but sampling is sampler_t. Pass a Sampler");
  EXPECT_EQ(setting_error(objects, 0, sampler).code, 0);
  EXPECT_ERROR(setting_error(values, 6, sampler), kRefused, "got a Sampler");
  EXPECT_ERROR(setting_error(objects, 1, image({CL_MEM_OBJECT_IMAGE1D, 4})), kRefused,
               "image1d_t, but picture is image2d_t");
  EXPECT_EQ(setting_error(objects, 1, image(kFourByFour)).code, 0);
}

TEST_F(RealTypes, OneThatStopsTheProbeDoesNotSpoilTheOthers) {
  // The first parameter's struct can't be named at the end of the source.
  const Id k = kernel(
      "typedef short real; kernel void k(global struct Inner { int a; }* a, real b) {}"
      "union Inner { char a; };");
  EXPECT_EQ(types_of(k), (Texts{"struct Inner*= 0/0", "real=short 2/2"}));
}

TEST_F(RealTypes, AreThoseOfTheLastBuildAndNeverThoseOfAChangedInclude) {
  const TemporaryFolder folder;
  write_file(folder.path / "real.h", "typedef REAL real;");
  const Id program = make(clf_context_create_program_with_source, context,
                          "#include \"real.h\"\nkernel void k(real a, global real* b) {}");
  const std::string options =
      "-cl-std=CL1.1 -Werror -I " + folder.path.generic_string() + " -D REAL=";
  run(clf_program_build, program, options + "short");
  EXPECT_EQ(types_of(kernel_of(program, "k")), (Texts{"real=short 2/2", "real*=short* 2/2"}));

  run(clf_program_build, program, options + "float");
  write_file(folder.path / "real.h", "typedef int real;");
  const Id k = kernel_of(program, "k");
  EXPECT_EQ(types_of(k), (Texts{"real= 0/0", "real*= 0/0"}));
  EXPECT_EQ(setting_error(k, 0, 1.0F).code, 0);
}

TEST_F(RealTypes, OfALinkedProgramAreThoseOfEachKernelsOwnPart) {
  const Id header = make(clf_context_create_program_with_source, context, "typedef T real;");
  const std::string name = "real.h";
  std::vector<Id> parts;
  const auto compile = [&](const std::string& source, const char* options) {
    parts.push_back(
        make(clf_context_create_program_with_source, context, "#include \"real.h\"\n" + source));
    run(clf_program_compile, parts.back(), options, Words{header},
        std::vector<clf_text>{{name.data(), name.size()}});
  };
  compile("int one(void); kernel void first(global real* a) { *a = one(); }", "-D T=float");
  compile("int one(void) { return 1; } kernel void second(real a) {}", "-D T=short");
  const Id linked = make(clf_context_link_program, context, Words{parts[0], parts[1]});
  const Texts first = types_of(kernel_of(linked, "first"));
  if (first == Texts{"= 0/0"}) GTEST_SKIP() << "the driver has no argument info after a link";
  EXPECT_EQ(first, Texts{"real*=float* 4/4"});
  EXPECT_EQ(types_of(kernel_of(linked, "second")), Texts{"real=short 2/2"});
}

using FakeLocalArray = OnDevice;

TEST_F(FakeLocalArray, IsCheckedLikeAnArrayAndPassedInBytes) {
  const auto passed = [&](const std::string& declared, uint32_t element, Word count) {
    const Id k = kernel("kernel void k(" + declared + " a) {}");
    const Error error = Launch{k, queue, {1}, {{CLF_ARG_LOCAL_ARRAY | element, count}}}.attempt();
    return error.code == 0 ? fake("arguments") : error.message;
  };
  constexpr uint32_t kFloat3 = CLF_ARG_FLOAT | 3U << CLF_ARG_COUNT_SHIFT;
  EXPECT_EQ(passed("local int*", CLF_ARG_UINT, 5), "local 20\n");
  EXPECT_EQ(passed("local float3*", kFloat3, 5), "local 80\n");
  EXPECT_EQ(passed("local float4*", CLF_ARG_FLOAT, 8), "local 32\n");
  EXPECT_EQ(passed("local float2*", CLF_ELEMENT_COMPLEX_FLOAT, 3), "local 24\n");
  EXPECT_EQ(passed("local void*", CLF_ARG_DOUBLE, 3), "local 24\n");
  EXPECT_HAS(passed("local float*", CLF_ARG_DOUBLE, 3),
             "kernel k, argument 0 (local float* a): got local memory of 3 elements of double. "
             "Give it elements of float");
  EXPECT_HAS(passed("local float4*", CLF_ARG_FLOAT, 7), "elements of float4");
  EXPECT_HAS(passed("global float*", CLF_ARG_FLOAT, 1), "got local memory");
  EXPECT_HAS(passed("local float*", CLF_ARG_FLOAT, (Word{1} << 62U) + 1), "no device has");
  EXPECT_HAS(passed("local float*", CLF_ARG_FLOAT, 1U << 24U), "local_mem_size");
  EXPECT_HAS(passed("local float*", CLF_ARG_FLOAT, 0), "at least 1");
  EXPECT_HAS(passed("local float*", CLF_ARG_REAL, 1), "element type");
}

/// The fake driver is told the probe's answer, which makes every type a float.
class FakeTypes : public OnDevice {
 protected:
  static constexpr const char* kSource =
      "kernel void a(global real* p, float x) {} kernel void b(real x) {}";

  FakeTypes() {
    setenv("CLFRAME_CACHE", "on", 1);
    setenv("CLFRAME_CACHE_DIR", (folder.path / "cache").string().c_str(), 1);
    fake("reply " + std::to_string(CL_KERNEL_COMPILE_WORK_GROUP_SIZE) + " u64 5 " +
         std::to_string(CLF_ARG_FLOAT) + " 4");
  }
  [[nodiscard]] Id build() const { return make(clf_context_build, context, kSource); }

  TemporaryFolder folder;
};

TEST_F(FakeTypes, AreProbedOnlyWhenNeededAndOnceAProgram) {
  const Id program = build();
  const Id a = kernel_of(program, "a");
  set_arguments(a, {buffer(4), 2.5});
  EXPECT_EQ(get_list<uint32_t>(clf_kernel_parameter_types, kernel_of(program, "b")),
            std::vector<uint32_t>{0});
  EXPECT_ERROR(setting_error(kernel_of(program, "b"), 0, buffer(4)), CLF_INVALID_KERNEL_ARGUMENT,
               "a Buffer");
  EXPECT_EQ(calls("clBuildProgram"), 1U);

  std::vector<std::thread> threads(8);
  for (std::thread& each : threads)
    each = std::thread([&] { EXPECT_EQ(setting_error(kernel_of(program, "b"), 0, 2.5).code, 0); });
  for (std::thread& each : threads) each.join();
  EXPECT_EQ(types_of(a), (Texts{"real*=float* 4/4", "float=float 4/4"}));
  EXPECT_EQ(calls("clBuildProgram"), 2U);
  EXPECT_EQ(calls("clEnqueueNDRangeKernel"), 0U);
}

TEST_F(FakeTypes, JoinTheProgramsEntryInTheCache) {
  build().close();
  EXPECT_EQ(types_of(kernel_of(build(), "b")), Texts{"real=float 4/4"});
  EXPECT_EQ(calls("clCreateProgramWithSource"), 2U);
  EXPECT_EQ(types_of(kernel_of(build(), "a"))[0], "real*=float* 4/4");
  EXPECT_EQ(calls("clCreateProgramWithSource"), 2U);
}

TEST_F(FakeTypes, StayUnknownIfNoProbeCanBeBuilt) {
  const Id program = build();
  const Id from_binary = make(clf_context_create_program_with_binary, context,
                              get_list<clf_bytes>(clf_program_binaries, program));
  run(clf_program_build, from_binary);
  fake("fail clBuildProgram always " + std::to_string(CL_BUILD_PROGRAM_FAILURE));
  for (const clf_program each : Words{from_binary, program}) {
    const Id b = kernel_of(each, "b");
    EXPECT_EQ(setting_error(b, 0, 1.0F).code, 0);
    EXPECT_ERROR(setting_error(b, 0, 1.0), CLF_INVALID_KERNEL_ARGUMENT, "Give the value its type");
  }
  // These are the two programs, the probe, and the probe of a built-in type.
  EXPECT_EQ(calls("clBuildProgram"), 4U);
  fake("fail clBuildProgram 1000");
  EXPECT_EQ(types_of(kernel_of(build(), "b")), Texts{"real=float 4/4"});
}

TEST_F(FakeTypes, FollowABuildByAnotherLibrary) {
  const Id program = build();
  EXPECT_EQ(types_of(kernel_of(program, "b")), Texts{"real=float 4/4"});
  auto* handle = std::bit_cast<cl_program>(get(clf_program_native_handle, program));
  EXPECT_EQ(types_of(kernel_of(program, "b")), Texts{"real=float 4/4"});
  EXPECT_EQ(calls("clBuildProgram"), 2U);
  reinterpret_cast<decltype(&clBuildProgram)>(fake_symbol("clBuildProgram"))(
      handle, 0, nullptr, "-D SHORT", nullptr, nullptr);
  fake("reply " + std::to_string(CL_KERNEL_COMPILE_WORK_GROUP_SIZE) + " u64 3 " +
       std::to_string(CLF_ARG_SHORT) + " 2");
  EXPECT_EQ(types_of(kernel_of(program, "b")), Texts{"real=short 2/2"});
}

}  // namespace
}  // namespace test
