// Info queries: on real drivers, and on replies that are odd or malformed.
#include <algorithm>
#include <random>

#include "support/api.hpp"

namespace test {
namespace {

using RealQueries = OnDevice;
using FakeQueries = OnDevice;
using FakeReplies = Checked;
using Texts = std::vector<std::string>;

void reply(Word query, const std::string& answer) {
  fake("reply " + std::to_string(query) + " " + answer);
}

/// Gives each parameter a value that a query can use: mostly its default.
Words query_arguments(const ApiMethod& method, clf_id receiver, Word query) {
  static const Word kOne = 1;
  Words arguments{receiver};
  for (const std::string& name : std::span(method.flat_parameters).subspan(1)) {
    const std::map<std::string, Word> special{{"query", query},
                                              {"input", std::bit_cast<Word>(&kOne)},
                                              {"input_count", 1},
                                              {"image_format", std::bit_cast<Word>(&kRgba8)},
                                              {"image_desc", std::bit_cast<Word>(&kFourByFour)}};
    if (name != "result") arguments.push_back(special.contains(name) ? special.at(name) : 0);
  }
  return arguments;
}

/// The methods that give a query's bytes as they are. A typed one follows its own in api.json.
bool is_raw_query(const ApiMethod& method) {
  return std::ranges::count(method.flat_parameters, "query") > 0;
}

void expect_size_fits(const ApiType& type, const std::string& raw) {
  if (type.size != 0) {
    EXPECT_EQ(raw.size(), type.size);
  } else if (type.kind == "text") {
    EXPECT_TRUE(raw.empty() || raw.back() == '\0');
  } else if (type.kind == "properties") {
    EXPECT_EQ(raw.size() % 8, 0U);
  } else if (type.kind == "list" && type.element[0].size != 0) {
    EXPECT_EQ(raw.size() % type.element[0].size, 0U);
  }
}

/// Answers whose size is not the one that the specification gives.
bool is_known_to_be_wrong(const std::string& platform, Word query) {
  const std::multimap<std::string, Word> faults{
      {"Portable Computing Language", CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES},
      {"NVIDIA CUDA", CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES},

      {"NVIDIA CUDA", CL_QUEUE_DEVICE_DEFAULT},
      {"NVIDIA CUDA", CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE}};
  return std::ranges::count(faults, std::pair<const std::string, Word>(platform, query)) != 0;
}

TEST_F(RealQueries, EveryAnswerHasTheSizeOfItsDeclaredType) {
  const std::string platform = get_text(clf_platform_name, get(clf_device_platform, device));
  const auto objects = one_of_each(*this);
  const ApiMethod* raw_method = nullptr;
  int answered = 0;
  for (const ApiMethod& method : api().methods) {
    if (is_raw_query(method)) raw_method = &method;
    if (method.query == 0 || !objects.contains(method.class_name)) continue;
    if (is_known_to_be_wrong(platform, method.query)) continue;
    SCOPED_TRACE(method.flat_function);
    const FrameScope scope;
    const clf_id receiver = objects.at(method.class_name);
    Words result(16);
    const Error error = Error::of(method.call(query_arguments(method, receiver, 0), result.data()));
    EXPECT_NE(error.code, CLF_BAD_DRIVER_REPLY) << error.message;
    EXPECT_NE(error.code, CLF_INTERNAL_ERROR) << error.message;
    if (error.code != CLF_SUCCESS) continue;
    ++answered;
    close_results(method.result, result);
    if (method.query == CL_PROGRAM_BINARIES) continue;
    ASSERT_EQ(raw_method->class_name, method.class_name);
    clf_bytes raw{};
    check(raw_method->call(query_arguments(*raw_method, receiver, method.query), &raw));
    expect_size_fits(method.result, to_string(raw));
  }
  EXPECT_GT(answered, 130);
}

TEST_F(FakeQueries, KeepAnEnumerationValueThatIsUnknown) {
  reply(CL_DEVICE_LOCAL_MEM_TYPE, "u32 0x7777");
  reply(CL_DEVICE_SINGLE_FP_CONFIG, "u64 0x8000000000000001");
  EXPECT_EQ(get(clf_device_get_local_mem_type, device), 0x7777U);
  EXPECT_EQ(get(clf_device_single_fp_config, device), 0x8000000000000001U);
}

TEST_F(FakeQueries, RefuseAnAnswerOfTheWrongSize) {
  reply(CL_DEVICE_GLOBAL_MEM_SIZE, "hex 0102");
  EXPECT_ERROR(attempt(clf_device_global_mem_size, device), CLF_BAD_DRIVER_REPLY,
               "CL_DEVICE_GLOBAL_MEM_SIZE");
  reply(CL_DEVICE_MAX_WORK_ITEM_SIZES, "u32 1 2 3");
  EXPECT_ERROR(attempt(clf_device_max_work_item_sizes, device), CLF_BAD_DRIVER_REPLY);
}

TEST_F(FakeQueries, WidenAnAnswerOfThirtyTwoBits) {
  reply(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, "u32 0x80000001");
  EXPECT_EQ(get(clf_device_device_enqueue_capabilities, device), 0x80000001U);
}

TEST_F(FakeQueries, AZeroMeansThatThereAreNoWaysToPartition) {
  reply(CL_DEVICE_PARTITION_PROPERTIES, "u64 0");
  EXPECT_EQ(get_list(clf_device_partition_properties, device), Words());
}

TEST_F(FakeReplies, AnOddAnswerToAQueryOfAMissingExtensionMeansThatItIsNotOffered) {
  fake("extension 0 cl_khr_extended_versioning none");
  reply(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, "text OpenCL C 1.2");
  EXPECT_ERROR(attempt(clf_device_opencl_c_numeric_version_khr, get(clf_device_preferred)),
               CL_INVALID_VALUE, "cl_khr_extended_versioning");
}

TEST_F(FakeQueries, TextEndsAtItsFirstNulOrItsSizeAndIsFollowedByANul) {
  for (const auto& [hex, expected] : std::map<std::string, std::string>{
           {"", ""}, {"00", ""}, {"4142", "AB"}, {"41004200", "A"}, {"c3a900", "é"}}) {
    reply(CL_DEVICE_VENDOR, "hex " + hex);
    const clf_text text = get(clf_device_vendor, device);
    EXPECT_EQ(to_string(text), expected);
    EXPECT_STREQ(static_cast<const char*>(text.data), expected.c_str());
  }
}

TEST_F(FakeQueries, ListsOfNamesIgnoreSpareSeparators) {
  reply(CL_DEVICE_IL_VERSION, "text   one  two ");
  EXPECT_EQ(get_texts(clf_device_il_version, device), (Texts{"one", "two"}));
  reply(CL_DEVICE_BUILT_IN_KERNELS, "text a;;b;");
  EXPECT_EQ(get_texts(clf_device_built_in_kernels, device), (Texts{"a", "b"}));
}

TEST_F(FakeQueries, AnUnknownQueryIsReadableAsBytes) {
  reply(0x7001, "hex 00ff41");
  EXPECT_EQ(get_text(clf_device_get_info, device, 0x7001), std::string("\0\xff"
                                                                       "A",
                                                                       3));
}

TEST_F(FakeQueries, BinariesAreNotFetchedAsPlainBytes) {
  const Id program = make(clf_context_build, context, kAddSource);
  EXPECT_NE(attempt(clf_program_get_info, program, CL_PROGRAM_BINARIES).code, CLF_SUCCESS);
}

TEST_F(FakeQueries, AScalarTakesOneCall) {
  fake("record");
  get(clf_device_max_clock_frequency, device);
  EXPECT_EQ(calls("clGetDeviceInfo"), 1U);
}

/// Text that is close to what drivers say, and then damaged.
std::string mutated(std::mt19937& random) {
  const Texts pieces{"OpenCL ",
                     "3.0",
                     "1.2",
                     ".",
                     " ",
                     "-1",
                     "99999999999999999999",
                     "cl_khr_semaphore",
                     "float",
                     "uint",
                     "unsigned ",
                     "16",
                     "3",
                     "*",
                     "image2d_t",
                     "struct ",
                     ";",
                     "\xff",
                     std::string(1, '\0'),
                     std::string(68, 'x'),
                     "\n",
                     "%s",
                     "{}"};
  std::string text;
  for (unsigned count = random() % 6; count > 0; --count) text += pieces[random() % pieces.size()];
  if (!text.empty() && random() % 4 == 0)
    text[random() % text.size()] = static_cast<char>(random());
  if (random() % 4 != 0) text += '\0';
  std::string hex;
  for (const unsigned char byte : text)
    hex += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return "hex " + hex;
}

void expect_no_internal_error(const std::function<void()>& steps) {
  try {
    steps();
  } catch (const Failed& failure) {
    EXPECT_NE(failure.code, CLF_INTERNAL_ERROR) << failure.what();
  }
}

[[noreturn]] void start_with_damaged_platform(unsigned seed) {
  std::mt19937 random(seed);
  for (const Word query :
       {CL_PLATFORM_VERSION, CL_PLATFORM_NAME, CL_PLATFORM_EXTENSIONS,
        CL_PLATFORM_EXTENSIONS_WITH_VERSION, CL_DEVICE_VERSION, CL_DEVICE_NAME, CL_DRIVER_VERSION,
        CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION}) {
    if (random() % 3 == 0) reply(query, mutated(random));
  }
  expect_no_internal_error([] {
    const Workplace place;
    get(clf_device_has_extension, place.device, "cl_khr_semaphore");
    one_of_each(place);
  });
  std::_Exit(testing::Test::HasFailure() ? 1 : 0);
}

TEST_F(FakeReplies, DamagedPlatformStringsGiveAResultOrAnError) {
  // The runtime reads these once, and the loader has its own opinion of them.
  setenv("CLFRAME_OPENCL", FAKE_DRIVER_PATH, 1);
  for (unsigned seed = 0; seed < setting("CLFRAME_TEST_SEEDS", 200); ++seed) {
    EXPECT_EXIT(start_with_damaged_platform(seed), testing::ExitedWithCode(0), "") << seed;
  }
}

TEST_F(FakeQueries, DamagedArgumentInfoGivesALaunchOrAnError) {
  const Id program = make(clf_context_build, context, "kernel void k(Any x) {}");
  const double lanes[16] = {};
  for (unsigned seed = 0; seed < 10 * setting("CLFRAME_TEST_SEEDS", 200); ++seed) {
    std::mt19937 random(seed);
    for (const Word query :
         {CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_NAME, CL_KERNEL_FUNCTION_NAME}) {
      reply(query, mutated(random));
    }
    const Id one = make(clf_program_create_kernel, program, "k");
    for (const Value& value : {Value(1), Value(1.0F), Value(CLF_ARG_REAL, 16, lanes)}) {
      ASSERT_NE((Launch{one, queue, {1}, {value}}.attempt().code), CLF_INTERNAL_ERROR) << seed;
    }
  }
}

TEST_F(FakeQueries, DamagedAnswersToEveryQueryGiveAResultOrAnError) {
  const auto objects = one_of_each(*this);
  std::mt19937 random(1);
  for (const ApiMethod& method : api().methods) {
    // A driver that makes up pointers is beyond help.
    const ApiType& item = method.result.element.empty() ? method.result : method.result.element[0];
    if (method.query == 0 || !objects.contains(method.class_name) || item.kind == "object" ||
        method.result.kind == "properties" || has(method.c_name, {"SPIRV_EXT"})) {
      continue;
    }
    for (int round = 0; round < 10; ++round) {
      const FrameScope scope;
      reply(method.query, mutated(random));
      Words result(16);
      ASSERT_NE(
          method.call(query_arguments(method, objects.at(method.class_name), 0), result.data()),
          CLF_INTERNAL_ERROR)
          << method.flat_function;
    }
    reply(method.query, "default");
  }
}

}  // namespace
}  // namespace test
