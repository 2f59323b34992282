// The functions of support.h: structs, the `info` report, and the loader for raw layers.
#include <nlohmann/json.hpp>

#include "support/fixtures.hpp"

namespace test {
namespace {

using FakeStructs = Checked;
using RealStructs = OnDevice;
using FakeReport = Checked;
using Report = Checked;
using FakeLoader = Checked;
using Names = std::vector<std::string>;

constexpr Word vector_of(Word code, Word lanes) { return code | (lanes << CLF_ARG_COUNT_SHIFT); }

std::vector<clf_text> texts(const Names& names) {
  std::vector<clf_text> all;
  for (const std::string& each : names) all.push_back({each.data(), each.size()});
  return all;
}

clf_struct_layout define(const std::string& name, const Names& fields, const Words& types,
                         bool allow_reserved_names = false) {
  return get(clf_struct_define, name, texts(fields), types, Word{allow_reserved_names});
}

Error refusal(const std::string& name, const Names& fields, const Words& types) {
  return attempt(clf_struct_define, name, texts(fields), types, Word{0});
}

std::string declaration(const clf_struct_layout& layout) {
  return get_text(clf_struct_declaration, layout.type);
}

TEST_F(RealStructs, HaveTheSizeAndOffsetsThatTheCompilerGives) {
  const auto inner = define("Inner", {"a", "b"}, {vector_of(CLF_ARG_SHORT, 3), 0, CLF_ARG_CHAR, 0});
  const Names fields{"tag", "grid", "inner", "flag", "wide", "last"};
  const auto outer =
      define("Outer", fields,
             {CLF_ARG_UCHAR, 0, vector_of(CLF_ARG_FLOAT, 3), 2, 2, 3, inner.type, 1, 3,
              CLF_ARG_CHAR, 0, vector_of(CLF_ARG_LONG, 16), 0, CLF_ARG_USHORT, 0});
  std::string body = "*out++ = sizeof(Outer); *out++ = __alignof__(Outer);";
  for (const std::string& field : fields)
    body += "*out++ = __builtin_offsetof(Outer, " + field + ");";
  Words expected{outer.size, outer.alignment};
  const auto* offsets = static_cast<const Word*>(outer.offsets.data);
  expected.insert(expected.end(), offsets, offsets + outer.offsets.count);

  // The inner struct comes twice, and the text before the first does not end its line.
  const Id report = kernel("typedef ulong Word;" + declaration(inner) + declaration(outer) +
                           "kernel void k(global Word* out) {" + body + "}");
  const Id out = buffer(expected.size() * sizeof(Word));
  const uint32_t type = CLF_ARG_OBJECT;
  struct {
    clf_launch launch;
    Word value;
  } const record{{report, queue, 1, 1, &type, {1}}, out};
  check(clf_kernel_launch(frame(), &record.launch));
  EXPECT_EQ(read<Word>(out), expected);
}

TEST_F(RealStructs, TwoOfOneNameStopTheBuild) {
  const std::string source = declaration(define("Item", {"x"}, {CLF_ARG_INT, 0})) +
                             declaration(define("Item", {"x"}, {vector_of(CLF_ARG_INT, 4), 0})) +
                             "kernel void k(global Item* all) {}";
  EXPECT_ERROR(attempt(clf_context_build, context, source), CL_BUILD_PROGRAM_FAILURE,
               "two different structs are named Item");
}

TEST_F(FakeStructs, TwoOfOneNameInsideAnotherHaveALayoutButNoDeclaration) {
  const Word small = define("Item", {"x"}, {CLF_ARG_INT, 0}).type;
  const Word large = define("Item", {"x"}, {CLF_ARG_LONG, 0}).type;
  EXPECT_EQ(define("Item", {"x"}, {CLF_ARG_INT, 0}).type, small);
  const auto both = define("Both", {"a", "b"}, {small, 0, large, 0});
  EXPECT_EQ(both.size, 16U);
  for (const Word type : {both.type, define("Item", {"inner"}, {small, 0}).type}) {
    EXPECT_ERROR(attempt(clf_struct_declaration, type), CLF_INVALID_ARGUMENT,
                 "two different structs are named Item");
  }
}

TEST_F(FakeStructs, ANameIsAnIdentifierAndNoReservedWord) {
  for (const std::string& name : Names{"", "1a", "a; int b", "a\n", std::string("a\0", 2), "local",
                                       "__global", "const", "float4"}) {
    EXPECT_ERROR(refusal("S", {name}, {CLF_ARG_INT, 0}), CLF_INVALID_ARGUMENT, "can't be a name");
    EXPECT_ERROR(refusal(name, {"x"}, {CLF_ARG_INT, 0}), CLF_INVALID_ARGUMENT, "can't be a name");
  }
  EXPECT_HAS(declaration(define("S", {"float5", "int04"}, {CLF_ARG_INT, 0, CLF_ARG_INT, 0})),
             "int float5;", "int int04;");
}

TEST_F(FakeStructs, AReservedNameThatWasAllowedIsDeclaredOnlyIfItIsLegal) {
  EXPECT_HAS(declaration(define("S", {"uint"}, {CLF_ARG_INT, 0}, true)), "int uint;");
  EXPECT_ERROR(attempt(clf_struct_declaration, define("S", {"const"}, {CLF_ARG_INT, 0}, true).type),
               CLF_INVALID_ARGUMENT, "'const'", "keyword");
}

TEST_F(FakeStructs, AMalformedDefinitionIsRefused) {
  const auto expect = [](const Names& fields, const Words& types, const char* phrase) {
    EXPECT_ERROR(refusal("S", fields, types), CLF_INVALID_ARGUMENT, phrase);
  };
  expect({}, {}, "no fields");
  expect({"x", "x"}, {CLF_ARG_INT, 0, CLF_ARG_INT, 0}, "two of x");
  expect({"x"}, {CLF_ARG_INT, 2, 5}, "field_types");
  expect({"x"}, {CLF_ARG_INT, 0, 0}, "field_types");
  expect({"x"}, {CLF_ARG_INTEGER, 0}, "type of field x");
  expect({"x"}, {vector_of(CLF_ARG_INT, 5), 0}, "type of field x");
  expect({"x"}, {~Word{0}, 0}, "no struct");
  expect({"x"}, {CLF_ARG_INT, 1, 0}, "int x[0] is empty");
  expect({"x"}, {CLF_ARG_INT, 2, Word{1} << 32U, Word{1} << 32U}, "is over");
  expect({"x", "y"}, {CLF_ARG_CHAR, 1, kWhole, CLF_ARG_INT, 0}, "is over");
}

nlohmann::json platforms() {
  return nlohmann::json::parse(get_text(clf_info_report, Word{1})).at("platforms");
}

TEST_F(Report, HasWhatTheQueriesOfEachDeviceGive) {
  const nlohmann::json all = platforms();
  const Words ids = get_list(clf_platform_all);
  ASSERT_EQ(all.size(), ids.size());
  const clf_device device = get_list(clf_platform_devices, ids.at(0)).at(0);
  const nlohmann::json& answers = all.at(0).at("devices").at(0);
  EXPECT_EQ(answers.at("CL_DEVICE_NAME"), get_text(clf_device_name, device));
  EXPECT_EQ(answers.at("CL_DEVICE_PLATFORM"), get_text(clf_platform_name, ids.at(0)));
  EXPECT_EQ(answers.at("CL_DEVICE_MAX_WORK_ITEM_SIZES").get<Words>(),
            get_list(clf_device_max_work_item_sizes, device));
}

TEST_F(FakeReport, NamesTheKeysOfAPropertyListAndKeepsUnknownOnes) {
  fake("reply " + std::to_string(CL_DEVICE_PARTITION_TYPE) +
       " u64 0x1087 3 1 0 0x1088 1 0x7777 9 0");
  EXPECT_EQ(platforms().at(0).at("devices").at(0).at("CL_DEVICE_PARTITION_TYPE"),
            nlohmann::json::parse(R"({"by_counts": [3, 1], "by_affinity_domain": ["NUMA"],
                                      "unknown": [[30583, [9]]]})"));
}

TEST_F(FakeReport, EachPositionInTheTextChoosesItsDevice) {
  fake("platforms 2; devices 1 2");
  const std::string text = get_text(clf_info_report, Word{0});
  int devices = 0;
  for (size_t at = 0; (at = text.find("\nDevice ", at + 1)) != std::string::npos; ++devices) {
    const std::string position = text.substr(at + 8, 3);
    setenv("CLFRAME_DEVICE", position.c_str(), 1);
    EXPECT_HAS(text, position + ": " + get_text(clf_device_name, get(clf_device_preferred)) + "\n");
  }
  EXPECT_EQ(devices, 3);
}

TEST_F(FakeReport, APositionMayHaveADotUnlessThatIsPartOfAName) {
  fake("devices 0 2");
  const Words devices = get_list(clf_platform_devices, get_list(clf_platform_all).at(0));
  setenv("CLFRAME_DEVICE", "0.1", 1);
  fake("reply " + std::to_string(CL_DEVICE_NAME) + " text Abacus");
  EXPECT_EQ(get(clf_device_preferred), devices.at(1));
  fake("reply " + std::to_string(CL_DEVICE_NAME) + " text Abacus 10.1");
  EXPECT_EQ(get(clf_device_preferred), devices.at(0));
}

TEST_F(FakeLoader, GivesTheFunctionsOfTheLoaderThatIsInUse) {
  const auto platform = get(clf_platform_native_handle, get_list(clf_platform_all).at(0));
  setenv("CLFRAME_OPENCL", "/nowhere/libOpenCL.so", 1);
  const auto list =
      std::bit_cast<decltype(&clGetPlatformIDs)>(get(clf_loader_function, "clGetPlatformIDs"));
  cl_platform_id first = nullptr;
  ASSERT_EQ(list(1, &first, nullptr), CL_SUCCESS);
  EXPECT_EQ(std::bit_cast<Word>(first), platform);
  EXPECT_EQ(get(clf_loader_function, "clNoSuchFunction"), 0U);
}

}  // namespace
}  // namespace test
