// Sorting device arrays, and random numbers. The Python tests hold all the types against NumPy.
#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "support/arrays.hpp"

namespace test {
namespace {

using Uints = std::vector<uint32_t>;
using Indices = std::vector<int64_t>;
using Sorting = WithArrays;
using FakeSorting = WithArrays;
using RealSorting = WithArrays;
using RandomNumbers = WithArrays;
using RealRandomNumbers = WithArrays;

/// The bits of floats with many ties, among them both zeros and NaNs of either sign.
Uints awkward_floats(std::size_t count) {
  const Uints special{0, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001, 1, 0x80000001};
  std::mt19937 random(count);
  Uints bits(count);
  for (uint32_t& each : bits)
    each = random() % 3 == 0 ? special[random() % special.size()] : random();
  return bits;
}

Indices stable_order_of(const Uints& floats) {
  Indices order = counting<int64_t>(floats.size());
  std::ranges::stable_sort(
      order, [](float a, float b) { return a < b || (std::isnan(b) && !std::isnan(a)); },
      [&](int64_t index) { return std::bit_cast<float>(floats[index]); });
  return order;
}

template <class T>
std::vector<T> in_order(const std::vector<T>& values, const Indices& order) {
  std::vector<T> result;
  for (const int64_t index : order) result.push_back(values[index]);
  return result;
}

TEST_F(RealSorting, IsStableWithNanLastAndKeepsEachKeysBits) {
  // Oclgrind is too slow for more than one work-group here.
  for (const Word count : {0, 1, 301, driver_name() == "oclgrind" ? 2 : 100'003}) {
    const Uints keys = awkward_floats(count);
    const Indices order = stable_order_of(keys);
    const Id array = array_from(keys, CLF_ARG_FLOAT);
    EXPECT_EQ(contents<uint32_t>(make(clf_device_array_sorted, array)), in_order(keys, order));
    const Id indices = make(clf_device_array_argsort, array);
    EXPECT_EQ(get(clf_device_array_element_type, indices), CLF_ARG_LONG);
    EXPECT_EQ(contents<int64_t>(indices), order);
    EXPECT_EQ(contents<uint32_t>(array), keys);
  }
}

TEST_F(RealSorting, CarriesStructsAlongAndGivesOneAxis) {
  const Uints keys = awkward_floats(60);
  std::vector<std::array<int32_t, 3>> values;
  for (const int32_t i : counting<int32_t>(60)) values.push_back({i, -i, 7});
  const clf_sorted_pairs pairs =
      get(clf_device_array_sorted_with, array_from(keys, CLF_ARG_FLOAT, {6, 10}),
          array_from(values, struct_of(12), {6, 10}));
  const Id sorted_keys(pairs.keys);
  const Id sorted_values(pairs.values);
  EXPECT_EQ(shape_of(sorted_keys), Words{60});
  EXPECT_EQ(shape_of(sorted_values), Words{60});
  EXPECT_EQ(contents<uint32_t>(sorted_keys), in_order(keys, stable_order_of(keys)));
  EXPECT_EQ((contents<std::array<int32_t, 3>>(sorted_values)),
            in_order(values, stable_order_of(keys)));
}

TEST_F(Sorting, KeysWithoutAnOrderAreRefused) {
  for (const clf_element_type type :
       Words{vector_of(CLF_ARG_INT, 2), CLF_ELEMENT_COMPLEX_FLOAT, struct_of(4)}) {
    const Id keys = zeros(type, {3});
    EXPECT_ERROR(attempt(clf_device_array_sorted, keys), CLF_INVALID_ARGUMENT, "have no order");
    EXPECT_ERROR(attempt(clf_device_array_argsort, keys), CLF_INVALID_ARGUMENT, "have no order");
  }
}

TEST_F(Sorting, ValuesOfAnotherShapeOrContextAreRefused) {
  const Id keys = zeros(CLF_ARG_INT, {3});
  EXPECT_ERROR(attempt(clf_device_array_sorted_with, keys, zeros(CLF_ARG_INT, {3, 2})),
               CLF_INVALID_ARGUMENT, "(3, 2)", "one value for each key");
  const Workplace other;
  const Id foreign = make(clf_command_queue_create_array, other.queue, CLF_ARG_INT, Words{3});
  EXPECT_HAS(attempt(clf_device_array_sorted_with, keys, foreign).message, "values", "context");
}

TEST_F(FakeSorting, FewKeysTakeOneLaunchAndOneBuildServesAllTypesOfASize) {
  const Word launches = calls("clEnqueueNDRangeKernel");
  const Word builds = calls("clBuildProgram");
  make(clf_device_array_sorted, zeros(CLF_ARG_FLOAT, {1024}));
  make(clf_device_array_argsort, zeros(CLF_ARG_INT, {1024}));
  EXPECT_EQ(calls("clEnqueueNDRangeKernel") - launches, 2U);
  EXPECT_EQ(calls("clBuildProgram") - builds, 1U);
}

TEST_F(FakeSorting, MoreKeysThan32BitsCountAreRefused) {
  const Id keys = make(clf_command_queue_create_array, queue, CLF_ARG_UCHAR, Words{Word{1} << 32U});
  EXPECT_ERROR(attempt(clf_device_array_argsort, keys), CLF_UNSUPPORTED, "4294967296 elements",
               "at most 4294967295");
}

// These are the lines "philox4x32 10" of tests/kat_vectors in Random123.
TEST_F(RealRandomNumbers, MatchThePublishedVectors) {
  const auto block = [&](Word seed, Word stream, Word counter) {
    return contents<uint32_t>(make(clf_command_queue_random, queue, CLF_ARG_UINT, Words{4},
                                   CLF_RANDOM_UNIFORM, seed, stream, counter));
  };
  EXPECT_EQ(block(0, 0, 0), (Uints{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(block(~Word{0}, ~Word{0}, ~Word{0}),
            (Uints{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(block(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88),
            (Uints{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST_F(RealRandomNumbers, FillASliceAndNothingAroundIt) {
  const Id array = zeros(CLF_ARG_UCHAR, {8});
  make(clf_command_queue_random, queue, CLF_ARG_UCHAR, Words{5}, CLF_RANDOM_UNIFORM, 0, 0, 0,
       slice(array, 1, 6));
  EXPECT_EQ(contents<uint8_t>(array), (Bytes{0, 0xd5, 0xe8, 0x27, 0x66, 0x8d, 0, 0}));
}

TEST_F(RandomNumbers, WhatCannotBeDrawnIsRefused) {
  const auto draw = [&](clf_element_type type, uint32_t distribution, clf_id out = 0) {
    return attempt(clf_command_queue_random, queue, type, Words{4}, distribution, 1, 0, 0, out);
  };
  for (const clf_element_type type : Words{CLF_ARG_HALF, CLF_ELEMENT_BOOL, struct_of(4)}) {
    EXPECT_ERROR(draw(type, CLF_RANDOM_UNIFORM), CLF_INVALID_ARGUMENT, "integers, float or double");
  }
  EXPECT_ERROR(draw(CLF_ARG_INT, CLF_RANDOM_NORMAL), CLF_INVALID_ARGUMENT, "normal", "not int");
  EXPECT_ERROR(draw(CLF_ARG_FLOAT, 2), CLF_INVALID_ARGUMENT, "the distribution is 2");
  EXPECT_ERROR(draw(CLF_ARG_FLOAT, CLF_RANDOM_NORMAL, zeros(CLF_ARG_INT, {4})),
               CLF_INVALID_ARGUMENT, "out is an array of int");
}

}  // namespace
}  // namespace test
