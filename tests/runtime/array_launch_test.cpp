// Device arrays as kernel arguments, and their order with other queues.
#include <algorithm>

#include "support/arrays.hpp"

namespace test {
namespace {

using ArrayLaunch = WithArrays;
using RealArrayLaunch = WithArrays;

TEST_F(ArrayLaunch, AnotherElementTypeIsRefusedWithBothTypesAndTheFix) {
  const Id floats = array_from(Floats{1, 2}, CLF_ARG_FLOAT);
  const Id add = add_kernel();
  Launch{add, queue, {2}, {floats, floats, floats, 2}}.run();
  EXPECT_ERROR((Launch{add, queue, {2}, {zeros(CLF_ARG_DOUBLE, {2}), floats, floats, 2}}.attempt()),
               CLF_INVALID_KERNEL_ARGUMENT, "kernel add, argument 0 (global float* a)",
               "got an array of double. Convert it, or use view()");
  EXPECT_ERROR((Launch{add, queue, {2}, {floats, floats, floats, floats}}.attempt()),
               CLF_INVALID_KERNEL_ARGUMENT, "(float scale)", "got an array of float");
  EXPECT_EQ(contents<float>(floats), (Floats{4, 8}));
}

TEST_F(RealArrayLaunch, EachPointerTakesExactlyTheArraysOfItsRule) {
  const std::vector<std::pair<std::string, clf_element_type>> types{
      {"bool", CLF_ELEMENT_BOOL},
      {"char", CLF_ARG_CHAR},
      {"uchar", CLF_ARG_UCHAR},
      {"short", CLF_ARG_SHORT},
      {"ushort", CLF_ARG_USHORT},
      {"int", CLF_ARG_INT},
      {"uint", CLF_ARG_UINT},
      {"long", CLF_ARG_LONG},
      {"ulong", CLF_ARG_ULONG},
      {"half", CLF_ARG_HALF},
      {"float", CLF_ARG_FLOAT},
      {"double", CLF_ARG_DOUBLE},
      {"uint4", vector_of(CLF_ARG_UINT, 4)},
      {"float2", vector_of(CLF_ARG_FLOAT, 2)},
      {"float3", vector_of(CLF_ARG_FLOAT, 3)},
      {"float4", vector_of(CLF_ARG_FLOAT, 4)},
      {"complex", CLF_ELEMENT_COMPLEX_FLOAT},
      {"s8", struct_of(8)},
      {"s12", struct_of(12)}};
  // The arrays have the shape (2, 4). Each rule lists the types that its pointer takes.
  const std::vector<std::pair<std::string, std::string>> rules{{"char", "bool char uchar"},
                                                               {"uchar", "bool char uchar"},
                                                               {"short", "short ushort"},
                                                               {"ushort", "short ushort"},
                                                               {"int", "int uint"},
                                                               {"uint", "int uint"},
                                                               {"long", "long ulong"},
                                                               {"ulong", "long ulong"},
                                                               {"half", "half"},
                                                               {"float", "float"},
                                                               {"int4", "int uint uint4"},
                                                               {"float2", "float float2 complex"},
                                                               {"float3", "float float3"},
                                                               {"float4", "float float4"},
                                                               {"float8", "float"},
                                                               {"float16", ""},
                                                               {"real", "float"},
                                                               {"pair", "float float2 complex"},
                                                               {"enum side", "int uint"},
                                                               {"point", "s12"},
                                                               {"void", "all"}};
  const auto name_for = [](const std::string& pointee) {
    return "k_" + pointee.substr(pointee.find(' ') + 1);
  };
  std::string source = R"(
    typedef float real;
    typedef float2 pair;
    enum side { left, right };
    typedef struct { float x, y, z; } point;
  )";
  for (const auto& [pointee, taken] : rules)
    source += "kernel void " + name_for(pointee) + "(global " + pointee +
              "* p) { *(global char*)p = 1; }\n";
  const Id program = make(clf_context_build, context, source);
  for (const auto& [pointee, taken] : rules) {
    const Id kernel = make(clf_program_create_kernel, program, name_for(pointee));
    for (const auto& [name, type] : types) {
      const Id array = zeros(type, {2, 4});
      const Error error = Launch{kernel, queue, {1}, {array}}.attempt();
      const bool is_taken = taken == "all" || has(" " + taken + " ", {" " + name + " "});
      EXPECT_EQ(error.code, is_taken ? 0 : CLF_INVALID_KERNEL_ARGUMENT) << pointee << "* " << name;
      EXPECT_EQ(contents<uint8_t>(array)[0], is_taken ? 1 : 0) << pointee << "* " << name;
    }
  }
}

TEST_F(ArrayLaunch, RowsOfThreeForAVectorOfThreeAreNamedAsTheMistake) {
  const Id pixels = kernel("kernel void k(global uchar3* p) {}");
  EXPECT_ERROR((Launch{pixels, queue, {4}, {zeros(CLF_ARG_UCHAR, {4, 3})}}.attempt()),
               CLF_INVALID_KERNEL_ARGUMENT, "(4, 3)", "the last axis must be 4, not 3", "vload3");
}

TEST_F(ArrayLaunch, ASliceIsPassedIfTheDeviceCanAddressItsStart) {
  const Word alignment = get(clf_device_mem_base_addr_align, device) / 8;
  const Word step = alignment / sizeof(float);
  Floats expected = counting<float>(3 * step);
  const Id array = array_from(expected, CLF_ARG_FLOAT);
  const Id add = add_kernel();
  const Id head = slice(array, 0, 2);
  Launch{add, queue, {2}, {head, slice(array, step), slice(array, 2 * step), 1}}.run();
  expected[2 * step] = expected[step];
  expected[(2 * step) + 1] = 1 + expected[step + 1];
  EXPECT_EQ(contents<float>(array), expected);
  EXPECT_ERROR((Launch{add, queue, {2}, {head, slice(array, 1), head, 1}}.attempt()),
               CLF_INVALID_KERNEL_ARGUMENT, "argument 1", "starts 4 bytes",
               "multiples of " + std::to_string(alignment), "copy()");
}

TEST_F(ArrayLaunch, AClosedMappedOrForeignArrayIsRefused) {
  const Id array = zeros(CLF_ARG_FLOAT, {1});
  const Id add = add_kernel();
  const Launch launch{add, queue, {1}, {array, array, array, 1}};
  launch.run();
  const Id mapping = make(clf_device_array_map, array);
  EXPECT_ERROR(launch.attempt(), CLF_STILL_MAPPED, "argument 0");
  mapping.close();
  array.close();
  EXPECT_ERROR(launch.attempt(), CLF_CLOSED_OBJECT, "a DeviceArray that has been closed");
  const Workplace elsewhere;
  const Id foreign = make(clf_command_queue_create_array, elsewhere.queue, CLF_ARG_FLOAT, Words{1});
  EXPECT_ERROR((Launch{add, queue, {1}, {foreign, foreign, foreign, 1}}.attempt()),
               CLF_FOREIGN_OBJECT, "another context");
}

class ArrayOrder : public WithArrays {
 protected:
  /// Holds back the queue's later commands until the returned event is set.
  [[nodiscard]] Id shut(clf_command_queue held) const {
    Id gate = user_event();
    run(clf_command_queue_barrier, held, Words{gate});
    return gate;
  }

  Id other = make(clf_context_create_command_queue, context);
};

TEST_F(ArrayOrder, ALaunchOnAnotherQueueComesAfterTheArraysEarlierCommands) {
  const Id array = zeros(CLF_ARG_FLOAT, {1});
  const Id add = add_kernel();
  const Launch doubling{add, other, {1}, {array, array, array, 1}};
  doubling.run();
  const Id gate = shut(queue);
  fill(array, 3);
  doubling.run();
  run(clf_command_queue_flush, other);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(contents<float>(array), Floats{6});
}

TEST_F(ArrayOrder, TheArraysLaterCommandsComeAfterEveryLaunchOnAnotherQueue) {
  const Id array = array_from(Floats(1 << 14, 1), CLF_ARG_FLOAT);
  const Id add = add_kernel();
  for (int i = 1; i <= 8; ++i) {
    Launch{add, other, {1 << 14}, {array, array, array, 1}}.run();
    ASSERT_TRUE(contents<float>(array) == Floats(1 << 14, static_cast<float>(1 << i))) << i;
  }
}

TEST_F(ArrayOrder, ACopyBetweenTwoQueuesIsOrderedWithBoth) {
  const Id source = zeros(CLF_ARG_INT, {1});
  const Id target = make(clf_device_array_with_queue, zeros(CLF_ARG_INT, {1}), other);
  const Id gate = shut(queue);
  fill(source, 1);
  run(clf_device_array_copy_from, target, source);
  fill(source, 2);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(contents<int32_t>(target), Ints{1});
  EXPECT_EQ(contents<int32_t>(source), Ints{2});
}

TEST_F(ArrayOrder, ItsOwnCommandsKeepTheirOrderOnAnOutOfOrderQueue) {
  if ((get(clf_device_queue_properties, device) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0)
    GTEST_SKIP() << "the device has no out-of-order queues";
  const Id unordered =
      make(clf_context_create_command_queue, context, 0, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Id array = make(clf_device_array_with_queue, zeros(CLF_ARG_INT, {2}), unordered);
  const Id gate = user_event();
  run(clf_device_array_fill, array, CLF_ARG_INTEGER, 1, Words{gate});
  fill(slice(array, 1), 2);
  run(clf_command_queue_flush, unordered);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(contents<int32_t>(array), (Ints{1, 2}));
}

using FakeArrayOrder = ArrayOrder;

TEST_F(FakeArrayOrder, ARefusedFlushDoesNotMakeAGatedCommandWait) {
  const Id x = zeros(CLF_ARG_INT, {1});
  const Id elsewhere = make(clf_context_create_command_queue, context);
  const Id gate = user_event();
  fake("fail clFlush 2");
  run(clf_command_queue_fill_buffer, elsewhere, x, bytes(Ints{3}), 0, kWhole, Words{gate});
  EXPECT_EQ(fake("fired"), "1");
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(contents<int32_t>(x), Ints{3});
}

TEST_F(FakeArrayOrder, OnlyALaunchOnAnotherQueuePaysForMarkers) {
  const Id array = zeros(CLF_ARG_FLOAT, {1});
  const Id add = add_kernel();
  const auto markers_of_three_launches = [&](clf_command_queue on) {
    fake("record");
    for (int i = 0; i < 3; ++i) Launch{add, on, {1}, {array, array, array, 1}}.run();
    return calls("clEnqueueMarkerWithWaitList");
  };
  EXPECT_EQ(markers_of_three_launches(queue), 0U);
  EXPECT_EQ(markers_of_three_launches(other), 6U);
  EXPECT_EQ(markers_of_three_launches(queue), 0U);
}

}  // namespace
}  // namespace test
