// The algorithms' refusals, their order with other commands, and what they keep between calls.
// Python's tests compare their results with NumPy's.
#include <sstream>
#include <thread>

#include "support/arrays.hpp"

namespace test {
namespace {

using Named = std::vector<std::pair<std::string, Value>>;

/// The arguments for named operands. It points into the list that it is made from.
struct OperandLists {
  explicit OperandLists(const Named& operands) {
    for (const auto& [name, value] : operands) {
      names.push_back({name.data(), name.size()});
      types.push_back(value.type);
      values.push_back(value.bits);
    }
  }

  std::vector<clf_text> names;
  std::vector<uint32_t> types;
  Words values;
};

class Algorithms : public WithArrays {
 protected:
  [[nodiscard]] Id ints(size_t count) const {
    return array_from(counting<int32_t>(count), CLF_ARG_INT);
  }

  static Id elementwise(clf_command_queue on, const std::string& text, const Named& operands,
                        clf_device_array out = 0) {
    OperandLists lists(operands);
    return make(clf_command_queue_elementwise, on, text, lists.names.data(), lists.types.data(),
                lists.values, 0, kNone, out);
  }

  [[nodiscard]] Error try_elementwise(const std::string& text, const Named& operands,
                                      clf_device_array out = 0,
                                      const std::string& preamble = "") const {
    OperandLists lists(operands);
    return attempt(clf_command_queue_elementwise, queue, text, lists.names.data(),
                   lists.types.data(), lists.values, 0, preamble, out);
  }

  static Error try_arithmetic(uint32_t operation, Value left, Value right, clf_id out = 0) {
    return attempt(clf_device_array_arithmetic, operation, left.type, left.bits, right.type,
                   right.bits, out);
  }

  static int64_t sum(clf_device_array array) {
    return static_cast<int64_t>(get(clf_device_array_sum, array).integer);
  }
};

using FakeAlgorithms = Algorithms;
using RealAlgorithms = Algorithms;

TEST_F(FakeAlgorithms, OperandsOfOtherShapesTypesOrContextsAreRefused) {
  const Id x = ints(6);
  const Id shorter = ints(5);
  const Id floats = zeros(CLF_ARG_FLOAT, {6});
  EXPECT_ERROR(attempt(clf_device_array_dot, x, shorter), CLF_INVALID_ARGUMENT, "(6)", "(5)");
  EXPECT_ERROR(attempt(clf_device_array_dot, x, floats), CLF_INVALID_ARGUMENT, "float", "astype");
  EXPECT_ERROR(try_elementwise("x + y", {{"x", x}, {"y", zeros(CLF_ARG_INT, {2, 3})}}),
               CLF_INVALID_ARGUMENT, "y is", "(2, 3)", "not broadcast");
  EXPECT_ERROR(try_elementwise("x", {{"x", x}}, shorter), CLF_INVALID_ARGUMENT, "out is", "(5)");
  EXPECT_ERROR(attempt(clf_device_array_cumsum, x, x), CLF_INVALID_ARGUMENT, "must be", "long");
  EXPECT_ERROR(try_arithmetic(CLF_ARITHMETIC_ADD, x, 0.5, x), CLF_INVALID_ARGUMENT, "can't hold");

  const Workplace other;
  const Id foreign = make(clf_command_queue_create_array, other.queue, CLF_ARG_INT, Words{6});
  EXPECT_ERROR(attempt(clf_device_array_dot, x, foreign), CLF_FOREIGN_OBJECT, "another context");
  EXPECT_ERROR(try_elementwise("y", {{"y", foreign}}), CLF_FOREIGN_OBJECT, "y is");
  EXPECT_ERROR(try_elementwise("y", {{"y", buffer(4)}}), CLF_WRONG_KIND, "y must be");
  EXPECT_EQ(calls("clBuildProgram"), 0);
}

TEST_F(FakeAlgorithms, WhatHasNoResultIsRefusedWithAdvice) {
  const Id x = ints(6);
  const Id empty = zeros(CLF_ARG_INT, {0});
  const Id structs = zeros(struct_of(12), {2});
  const auto refused = CLF_INVALID_ARGUMENT;
  EXPECT_ERROR(attempt(clf_device_array_argmax, empty), refused, "empty", "no maximum");
  EXPECT_ERROR(attempt(clf_device_array_reduce, empty, "a + b"), refused, "initial value");
  EXPECT_ERROR(attempt(clf_device_array_reduce, x, " \n"), refused, "operation is empty");
  EXPECT_ERROR(attempt(clf_device_array_scan, x, "a + b", kNone, 1), refused, "initial value");
  EXPECT_ERROR(attempt(clf_device_array_sum, structs), refused, "reduce()");
  EXPECT_ERROR(attempt(clf_device_array_sum, zeros(CLF_ARG_HALF, {2})), refused, "astype()");
  EXPECT_ERROR(attempt(clf_device_array_min, zeros(CLF_ELEMENT_COMPLEX_FLOAT, {2})), refused,
               "no order");
  EXPECT_ERROR(attempt(clf_device_array_reduce, structs, "a"), refused, "preamble", "type T");
  EXPECT_ERROR(attempt(clf_device_array_astype, structs, CLF_ARG_INT), refused, "view()");
  EXPECT_ERROR(try_elementwise("a", {{"a", 1}}), refused, "no shape");
  EXPECT_ERROR(try_elementwise("x", {{"x", x}, {"x", 1}}), refused, "two operands");
  for (const char* name : {"", "x; y", "float", "float4", "clf_index"})
    EXPECT_ERROR(try_elementwise("1", {{name, x}}), refused, "can't have the name");
  EXPECT_ERROR(try_elementwise("x", {{"x", x}, {"v", {CLF_ARG_FLOAT, 4, nullptr}}}), refused,
               "address of v");
  EXPECT_ERROR(try_arithmetic(99, x, 1), refused, "99");
  EXPECT_ERROR(try_arithmetic(CLF_ARITHMETIC_ADD, 1, 1), refused, "DeviceArray");
  EXPECT_ERROR(try_arithmetic(CLF_ARITHMETIC_ADD, x, int64_t{1} << 40), refused, "range of int");
  EXPECT_ERROR(try_arithmetic(CLF_ARITHMETIC_ADD, structs, 1), refused, "no addition");

  Named many;
  for (int i = 0; i < 300; ++i) many.emplace_back("x" + std::to_string(i), x);
  EXPECT_ERROR(try_elementwise("x0", many), refused, "4096 bytes");
  EXPECT_EQ(calls("clBuildProgram"), 0);
}

TEST_F(FakeAlgorithms, AnOutputMayBeAnInputButNotOverlapOneOtherwise) {
  const Id whole = ints(1024);
  const Id front = slice(whole, 0, 512);
  const Id middle = slice(whole, 256, 768);
  const auto refused = CLF_INVALID_ARGUMENT;
  EXPECT_NO_THROW(elementwise(queue, "x", {{"x", front}}, slice(whole, 0, 512)));
  EXPECT_NO_THROW(elementwise(queue, "x", {{"x", front}}, slice(whole, 512)));
  EXPECT_ERROR(try_elementwise("x", {{"x", front}}, middle), refused, "out overlaps x");
  EXPECT_ERROR(try_elementwise("y = x", {{"x", front}, {"y", middle}}), refused, "y overlaps x");
  EXPECT_ERROR(try_elementwise("y = 1; x = 2", {{"x", front}, {"y", front}}), refused, "both");
  const Id first = make(clf_device_array_at, whole, 0);
  EXPECT_ERROR(try_arithmetic(CLF_ARITHMETIC_SUBTRACT, whole, first, whole), refused, "overlaps");
  EXPECT_ERROR(try_elementwise("s += x", {{"x", middle}, {"s", first}}), refused, "no axes");
  EXPECT_ERROR(attempt(clf_device_array_scan, front, "a + b", kNone, 0, kNone, middle), refused,
               "out overlaps");
  EXPECT_ERROR(attempt(clf_device_array_select_on_device, front, "x", front), refused, "overlaps");

  const Id through_sub_buffer = make(clf_buffer_as_array, make(clf_device_array_buffer, middle),
                                     queue, CLF_ARG_INT, kNone, 0);
  EXPECT_ERROR(try_elementwise("x", {{"x", front}}, through_sub_buffer), refused, "overlaps");
  EXPECT_NO_THROW(elementwise(queue, "x", {{"x", middle}}, through_sub_buffer));
}

TEST_F(FakeAlgorithms, AMappedArrayIsNotWritten) {
  const Id x = ints(4);
  const Id mapping = make(clf_device_array_map, x, CL_MAP_READ);
  EXPECT_NO_THROW(elementwise(queue, "x + 1", {{"x", x}}));
  EXPECT_ERROR(try_elementwise("x += 1", {{"x", x}}), CLF_STILL_MAPPED);
}

TEST_F(FakeAlgorithms, ARepeatedSumIsOneLaunchAndOneRead) {
  const Id x = ints(1024);
  sum(x);
  for (const char* function : {"clBuildProgram", "clCreateKernel", "clCreateBuffer"}) {
    const Word before = calls(function);
    sum(x);
    EXPECT_EQ(calls(function), before) << function;
  }
  EXPECT_EQ(calls("clEnqueueNDRangeKernel"), 4);
  EXPECT_EQ(calls("clEnqueueReadBuffer"), 4);
  EXPECT_EQ(calls("clEnqueueMarkerWithWaitList"), 0);
}

TEST_F(FakeAlgorithms, ThePoolKeepsAResultsMemoryUntilItIsTrimmed) {
  make(clf_device_array_cumsum, ints(1024));
  EXPECT_EQ(get(clf_buffer_pool_idle_size, make(clf_context_algorithm_pool, context)), 8192);
  const Id pool = make(clf_context_algorithm_pool, context);
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 8192);
  run(clf_buffer_pool_trim, pool);
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 0);
}

TEST_F(FakeAlgorithms, OnlyTheProgramsThatWereUsedLastAreKept) {
  const Id x = ints(4);
  for (int i = 0; i < 300; ++i) {
    elementwise(queue, "x + " + std::to_string(i), {{"x", x}});
    elementwise(queue, "x + a", {{"x", x}, {"a", i}});
  }
  EXPECT_EQ(calls("clBuildProgram"), 301);
  EXPECT_EQ(fake_number("live kernel"), 256);
}

TEST_F(FakeAlgorithms, WorkGroupsShrinkToWhatAKernelCanHave) {
  const Id x = ints(100'000);
  const std::function<void()> algorithms[] = {
      [&] { sum(x); },
      [&] { make(clf_device_array_scan, x, "a + b", kNone, 0, kNone, x); },
      [&] { make(clf_device_array_select_on_device, x, "x", ints(100'000)); },
      [&] { elementwise(queue, "x += 1", {{"x", x}}); },
      [&] { make(clf_device_array_sorted, x); },
      [&] { make(clf_device_array_argsort, x); },
      [&] { make(clf_command_queue_random, queue, CLF_ARG_FLOAT, Words{100'000}); }};
  fake("reply " + std::to_string(CL_KERNEL_WORK_GROUP_SIZE) + " u64 96");
  for (const auto& algorithm : algorithms) {
    fake("record");
    algorithm();
    std::istringstream trace(fake("trace"));
    Word launches = 0;
    for (std::string line; std::getline(trace, line);) {
      if (!line.starts_with("clEnqueueNDRangeKernel")) continue;
      ++launches;
      EXPECT_HAS(line, "local_work_size=[64]");
    }
    EXPECT_GT(launches, 0U);
  }
  fake("record");
  elementwise(queue, "x += 1", {{"x", x}});
  EXPECT_EQ(calls("clEnqueueNDRangeKernel"), 1);
  EXPECT_EQ(calls("clBuildProgram"), 0);
}

TEST_F(FakeAlgorithms, StartingAgainWithSmallerWorkGroupsTakesNoSecondResult) {
  constexpr Word kBytes = 4 << 20;
  const Id x = zeros(CLF_ARG_INT, {kBytes / 4});
  fake("reply " + std::to_string(CL_KERNEL_WORK_GROUP_SIZE) + " u64 96");
  const Word before = fake_number("allocated");
  const Id result = make(clf_device_array_sorted, x);
  // A sort takes its result, one spare copy, and small tables of counts.
  EXPECT_LT(fake_number("allocated") - before, 3 * kBytes);
}

TEST_F(FakeAlgorithms, ThreadsShareOneBuild) {
  std::vector<std::thread> threads(4);
  for (std::thread& each : threads) {
    each = std::thread([&] {
      const Id own = make(clf_context_create_command_queue, context);
      const Id x = make(clf_command_queue_create_array, own, CLF_ARG_FLOAT, Words{10'000});
      for (int i = 0; i < 50; ++i) make(clf_device_array_cumsum, x);
    });
  }
  for (std::thread& each : threads) each.join();
  EXPECT_EQ(calls("clBuildProgram"), 1);
}

TEST_F(RealAlgorithms, AMistakeIsShownInTheUsersText) {
  const Id x = ints(4);
  EXPECT_ERROR(try_elementwise("\xEF\xBB\xBFx +\r\n  missing", {{"x", x}}),
               CL_BUILD_PROGRAM_FAILURE, "expression:2:3", "missing");
  EXPECT_ERROR(attempt(clf_device_array_reduce, x, "a +"), CL_BUILD_PROGRAM_FAILURE,
               "operation:1:4");
  EXPECT_ERROR(try_elementwise("(int2)(x)", {{"x", x}}), CL_BUILD_PROGRAM_FAILURE,
               "expression:1:1");
  EXPECT_ERROR(try_elementwise("f(x)", {{"x", x}}, 0, "\n\nint f(int n) { return m; }"),
               CL_BUILD_PROGRAM_FAILURE, "preamble:3:23");
  EXPECT_ERROR(attempt(clf_device_array_reduce, zeros(struct_of(12), {2}), "a", kNone,
                       "typedef struct { int m, c; } T;"),
               CL_BUILD_PROGRAM_FAILURE, "T_must_have_12_bytes");
}

TEST_F(RealAlgorithms, ThePreambleDeclaresAStructWhoseFieldsAreNotTold) {
  const Id ranges = array_from(Ints{4, 5, 1, 2, 7, 9}, struct_of(8), {3});
  const Id hull =
      make(clf_device_array_reduce_on_device, ranges, "(T){min(a.low, b.low), max(a.high, b.high)}",
           kNone, "typedef struct { int low, high; } T;");
  EXPECT_EQ(contents<int32_t>(hull), (Ints{1, 9}));
}

TEST_F(RealAlgorithms, MemoryThatKernelsCanNotUseGoesThroughACopy) {
  const Id unaligned = make(clf_buffer_as_array, buffer(17), queue, CLF_ARG_INT, kNone, 1);
  const Id read_only =
      make(clf_command_queue_create_array, queue, CLF_ARG_INT, Words{4}, CL_MEM_READ_ONLY);
  for (const Id* array : {&unaligned, &read_only}) {
    run(clf_device_array_write, *array, bytes(Ints{1, -20, 3, 4}));
    const Id result = elementwise(queue, "x += y", {{"x", *array}, {"y", ints(4)}});
    EXPECT_EQ(contents<int32_t>(*array), (Ints{1, -19, 5, 7}));
    EXPECT_EQ(sum(result), -6);
  }
}

TEST_F(RealAlgorithms, ArraysOfOtherQueuesAreWaitedForAndTheCallIsNot) {
  const Id other =
      make(clf_context_create_command_queue, context, 0,
           get(clf_device_queue_properties, device) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Id x = make(clf_device_array_with_queue, ints(100), other);
  const Id y = ints(100);
  const Id gate = user_event();
  run(clf_device_array_fill, y, CLF_ARG_INTEGER, 2, Words{gate});
  elementwise(other, "x += y", {{"x", x}, {"y", y}});
  const Id total = make(clf_device_array_sum_on_device, x);
  fill(y, 1000);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(contents<int64_t>(total), std::vector<int64_t>{(99 * 100 / 2) + 200});
}

}  // namespace
}  // namespace test
