// Device arrays: making them, their parts and views, and their own commands.
#include "support/arrays.hpp"

#include <algorithm>
#include <random>

namespace test {
namespace {

using Array = WithArrays;
using FakeArray = WithArrays;

TEST_F(Array, KeepsItsTypeShapeAndValues) {
  const Id array = array_from(counting<float>(6), CLF_ARG_FLOAT, {2, 3});
  EXPECT_EQ(shape_of(array), (Words{2, 3}));
  EXPECT_EQ(get(clf_device_array_size, array), 6U);
  EXPECT_EQ(get(clf_device_array_byte_size, array), 24U);
  EXPECT_EQ(get(clf_device_array_element_type, array), CLF_ARG_FLOAT);
  EXPECT_EQ(get(clf_object_identity, make(clf_device_array_queue, array)),
            get(clf_object_identity, queue));
  EXPECT_EQ(contents<float>(array), counting<float>(6));
}

TEST_F(Array, HasOpenClsNameAndSizeForEachKindOfElement) {
  struct Case {
    clf_element_type type;
    const char* name;
    Word size;
  };
  for (const auto& [type, name, size] :
       std::vector<Case>{{CLF_ARG_HALF, "half", 2},
                         {vector_of(CLF_ARG_UCHAR, 3), "uchar3", sizeof(cl_uchar3)},
                         {vector_of(CLF_ARG_DOUBLE, 16), "double16", sizeof(cl_double16)},
                         {CLF_ELEMENT_COMPLEX_DOUBLE, "complex double", 16},
                         {CLF_ELEMENT_BOOL, "bool", 1},
                         {struct_of(20), "struct of 20 bytes", 20}}) {
    const Id array = zeros(type, {5});
    EXPECT_EQ(get_text(clf_device_array_type_name, array), name);
    EXPECT_EQ(contents<uint8_t>(array), Bytes(5 * size)) << name;
  }
}

TEST_F(Array, ABadTypeOrShapeIsRefused) {
  const auto create = [&](clf_element_type type, const Words& shape) {
    return attempt(clf_command_queue_create_array, queue, type, shape);
  };
  for (const clf_element_type type : Words{0, CLF_ARG_REAL, vector_of(CLF_ARG_INT, 5), struct_of(0),
                                           CLF_ARG_INT | Word{1} << 40U}) {
    EXPECT_ERROR(create(type, {1}), CLF_INVALID_ARGUMENT, "the element type");
  }
  EXPECT_ERROR(create(CLF_ARG_INT, {Word{1} << 31U, Word{1} << 31U}), CLF_OUT_OF_BOUNDS,
               "too large");
  EXPECT_ERROR(create(CLF_ARG_INT, {0, ~Word{0}}), CLF_OUT_OF_BOUNDS, "(0, -1)", "negative");
  EXPECT_ERROR(create(CLF_ARG_INT, Words(33, 1)), CLF_INVALID_ARGUMENT, "33 axes");
}

TEST_F(Array, HostMemoryOfAnotherTypeOrSizeIsRefused) {
  const Id array = zeros(vector_of(CLF_ARG_FLOAT, 3), {2});
  EXPECT_ERROR(attempt(clf_device_array_write, array, bytes(Ints(8)), CLF_ARG_INT),
               CLF_INVALID_ARGUMENT, "holds float3", "holds int");
  EXPECT_ERROR(attempt(clf_device_array_read, array, bytes(Floats(6)), CLF_ARG_FLOAT),
               CLF_OUT_OF_BOUNDS, "takes 32 bytes", "has 24", "the room of 4");
  run(clf_device_array_write, array, bytes(counting<float>(8)), CLF_ARG_FLOAT);
  EXPECT_EQ(contents<float>(array), counting<float>(8));
}

TEST_F(Array, SlicesRowsAndViewsShareTheMemory) {
  const Id array = array_from(counting<int32_t>(8), CLF_ARG_INT, {4, 2});
  const Id middle = slice(array, 1, 3);
  EXPECT_EQ(shape_of(middle), (Words{2, 2}));
  EXPECT_EQ(contents<int32_t>(middle), (Ints{2, 3, 4, 5}));
  const Id last = make(clf_device_array_at, make(clf_device_array_at, middle, 1), 1);
  EXPECT_EQ(shape_of(last), Words{});
  fill(last, -1);
  const Id as_bytes =
      make(clf_device_array_view, make(clf_device_array_reshape, middle, Words{4}), CLF_ARG_UCHAR);
  EXPECT_EQ(shape_of(as_bytes), Words{16});
  fill(slice(as_bytes, 1, 2), 1);
  EXPECT_EQ(contents<int32_t>(array), (Ints{0, 1, 258, 3, 4, -1, 6, 7}));

  EXPECT_ERROR(attempt(clf_device_array_slice, array, 3, 5), CLF_OUT_OF_BOUNDS, "(4, 2)", "3 to 5");
  EXPECT_ERROR(attempt(clf_device_array_at, array, 4), CLF_OUT_OF_BOUNDS, "no index 4");
  EXPECT_ERROR(attempt(clf_device_array_at, last, 0), CLF_INVALID_ARGUMENT, "no axis");
  EXPECT_ERROR(attempt(clf_device_array_reshape, array, Words{3, 3}), CLF_INVALID_ARGUMENT,
               "has 8 elements", "has 9");
  EXPECT_ERROR(attempt(clf_device_array_view, array, vector_of(CLF_ARG_INT, 4)),
               CLF_INVALID_ARGUMENT, "its last axis has 8 bytes");
}

TEST_F(Array, APartOutlivesItsArrayItsQueueAndItsContext) {
  const Id part = slice(array_from(counting<int32_t>(4), CLF_ARG_INT), 2);
  queue.close();
  context.close();
  EXPECT_EQ(contents<int32_t>(part), (Ints{2, 3}));
}

TEST_F(Array, AFillConvertsItsValue) {
  const Id floats = zeros(CLF_ARG_FLOAT, {2});
  fill(floats, 1);
  EXPECT_EQ(contents<float>(floats), (Floats{1, 1}));
  const Id vectors = zeros(vector_of(CLF_ARG_FLOAT, 3), {1});
  fill(vectors, 2);
  EXPECT_EQ(contents<float>(vectors), (Floats{2, 2, 2, 0}));
  const Id complex = zeros(CLF_ELEMENT_COMPLEX_FLOAT, {1});
  fill(complex, 3);
  EXPECT_EQ(contents<float>(complex), (Floats{3, 0}));
  const std::vector<double> parts{4, 5};
  fill(complex, {CLF_ARG_REAL, 2, parts.data()});
  EXPECT_EQ(contents<float>(complex), (Floats{4, 5}));

  EXPECT_ERROR(attempt_fill(vectors, {CLF_ARG_REAL, 2, parts.data()}), CLF_INVALID_ARGUMENT,
               "float3", "a vector of 2");
  EXPECT_ERROR(attempt_fill(zeros(CLF_ARG_UCHAR, {1}), 256), CLF_INVALID_ARGUMENT, "out of range");
  EXPECT_ERROR(attempt_fill(zeros(CLF_ELEMENT_BOOL, {1}), 2), CLF_INVALID_ARGUMENT, "out of range");
  EXPECT_ERROR(attempt_fill(zeros(CLF_ARG_INT, {1}), 2.5), CLF_INVALID_ARGUMENT, "floating-point");
  EXPECT_ERROR(attempt_fill(zeros(struct_of(8), {1}), 1), CLF_INVALID_ARGUMENT, "give it a struct");
}

TEST_F(Array, AFillTakesElementsOfAnySizeAtAnyOffset) {
  constexpr Word kTotal = 300'000;
  for (const uint32_t size : {3U, 4U, 12U, 256U, 70'001U}) {
    for (const Word offset : {0U, 1U, 128U}) {
      const Bytes element = counting<uint8_t>(size, 1);
      const Word count = (kTotal - offset - 1) / size;
      const Id memory = buffer_from(Bytes(kTotal));
      fill(make(clf_buffer_as_array, memory, queue, struct_of(size), Words{count}, offset),
           {CLF_ARG_STRUCT, size, element.data()});
      Bytes expected(kTotal);
      for (Word i = 0; i < count * size; ++i) expected[offset + i] = element[i % size];
      EXPECT_TRUE(read<uint8_t>(memory) == expected) << size << " bytes at " << offset;
    }
  }
}

TEST_F(Array, RandomCopiesAndFillsOfSlicesMatchTheHosts) {
  constexpr Word kCount = 200;
  Ints expected = counting<int32_t>(kCount);
  const Id array = array_from(expected, CLF_ARG_INT);
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must be repeatable.
  for (int step = 0; step < 100; ++step) {
    const Word length = random() % kCount;
    const auto from = static_cast<int>(random() % (kCount - length + 1));
    const auto to = static_cast<int>(random() % (kCount - length + 1));
    const Id target = slice(array, to, to + length);
    if (step % 10 == 0) {
      fill(slice(target, 0, length / 8), step);
      std::fill_n(expected.begin() + to, length / 8, step);
    }
    run(clf_device_array_copy_from, target, slice(array, from, from + length));
    std::copy_n(Ints(expected).begin() + from, length, expected.begin() + to);
    ASSERT_EQ(contents<int32_t>(array), expected) << "step " << step;
  }
}

TEST_F(Array, ACopyHasMemoryOfItsOwnAndNeedsTheSameTypeAndShape) {
  const Id array = array_from(counting<int32_t>(4), CLF_ARG_INT);
  const Id copy = make(clf_device_array_copy, slice(array, 1));
  fill(array, 9);
  EXPECT_EQ(contents<int32_t>(copy), (Ints{1, 2, 3}));
  EXPECT_ERROR(attempt(clf_device_array_copy_from, array, copy), CLF_INVALID_ARGUMENT, "(3)",
               "(4)");
  EXPECT_ERROR(attempt(clf_device_array_copy_from, array, zeros(CLF_ARG_FLOAT, {4})),
               CLF_INVALID_ARGUMENT, "of float", "of int");
}

TEST_F(Array, AnEmptyOneTakesEveryOperation) {
  for (const Id& empty : {zeros(CLF_ARG_FLOAT, {0, 3}), slice(zeros(CLF_ARG_FLOAT, {2, 3}), 2),
                          array_from(Floats{}, CLF_ARG_FLOAT, {0, 3})}) {
    fill(empty, 1);
    run(clf_device_array_write, empty, kNone, CLF_ARG_FLOAT);
    run(clf_event_wait, make(clf_device_array_read_async, empty, kNone));
    run(clf_event_wait, make(clf_device_array_copy_from_async, empty, empty));
    EXPECT_EQ(shape_of(make(clf_device_array_copy, empty)), (Words{0, 3}));
    EXPECT_EQ(contents<float>(empty), Floats{});
    EXPECT_EQ(viewed<float>(make(clf_device_array_map, empty)), Floats{});
    Launch{add_kernel(), queue, {0}, {empty, empty, empty, 1}}.run();
    EXPECT_ERROR(attempt(clf_device_array_buffer, empty), CL_INVALID_BUFFER_SIZE, "is empty");
  }
}

TEST_F(Array, AMappingHasOnlyItsBytes) {
  const Id array = array_from(counting<int32_t>(5), CLF_ARG_INT);
  const Id mapping = make(clf_device_array_map, slice(array, 1, 3));
  EXPECT_EQ(viewed<int32_t>(mapping), (Ints{1, 2}));
  view_of<int32_t>(mapping)[1] = 7;
  EXPECT_ERROR(attempt_fill(array, 0), CLF_STILL_MAPPED, "close the mapping");
  mapping.close();
  EXPECT_EQ(contents<int32_t>(array), (Ints{0, 1, 7, 3, 4}));
}

TEST_F(Array, OneOverABufferTakesWholeElementsWithinIt) {
  const Id memory = buffer_from(counting<int32_t>(5));
  EXPECT_EQ(contents<int32_t>(make(clf_buffer_as_array, memory, queue, CLF_ARG_INT, kNone, 8)),
            (Ints{2, 3, 4}));
  EXPECT_ERROR(attempt(clf_buffer_as_array, memory, queue, CLF_ARG_LONG), CLF_INVALID_ARGUMENT,
               "20 bytes", "give a shape");
  EXPECT_ERROR(attempt(clf_buffer_as_array, memory, queue, CLF_ARG_INT, Words{5}, 4),
               CLF_OUT_OF_BOUNDS, "takes 20 bytes", "has 16");
}

TEST_F(Array, ItStandsForABufferOfExactlyItsBytes) {
  const Word step = get(clf_device_mem_base_addr_align, device) / 32;
  const Id array = array_from(counting<int32_t>(4 * step), CLF_ARG_INT);
  const Id part = slice(array, step, step + 2);
  EXPECT_EQ(read<int32_t>(part), counting(2, static_cast<int32_t>(step)));
  run(clf_command_queue_copy_buffer, queue, buffer_from(Ints{-1, -2}), part, 0, 0, kWhole);
  run(clf_command_queue_migrate_mem_objects, queue, Words{part});
  EXPECT_EQ(contents<int32_t>(slice(array, step + 1, step + 3)),
            (Ints{-2, static_cast<int32_t>(step) + 2}));
  // An array over a sub-buffer has slices too, though OpenCL has no sub-buffer of a sub-buffer.
  const Id inner = make(clf_buffer_as_array, slice(array, 2 * step), queue, CLF_ARG_INT);
  EXPECT_EQ(read<int32_t>(slice(inner, step, step + 1)), Ints{3 * static_cast<int32_t>(step)});
  EXPECT_ERROR(attempt(clf_command_queue_copy_buffer, queue, slice(array, 1), buffer(4), 0, 0, 4),
               CL_MISALIGNED_SUB_BUFFER_OFFSET, "src_buffer is an array that starts 4 bytes");
}

TEST_F(Array, OneFromAPoolGivesItsMemoryBackWithItsLastPart) {
  const Id pool = make(clf_context_create_buffer_pool, context);
  const Id array =
      make(clf_command_queue_array_from, queue, bytes(Ints{1, 2}), CLF_ARG_INT, Words{2}, 0, pool);
  const Id part = slice(array, 1);
  array.close();
  EXPECT_EQ(get(clf_buffer_pool_idle_size, pool), 0U);
  EXPECT_EQ(contents<int32_t>(part), Ints{2});
  part.close();
  EXPECT_GT(get(clf_buffer_pool_idle_size, pool), 0U);
}

TEST_F(FakeArray, ItsSizesHave64Bits) {
  constexpr Word kRows = Word{1} << 33U;
  const Id empty = zeros(CLF_ARG_FLOAT, {kRows, 0});
  EXPECT_EQ(shape_of(slice(empty, 1)), (Words{kRows - 1, 0}));
  EXPECT_ERROR(attempt(clf_command_queue_create_array, queue, CLF_ARG_FLOAT, Words{kRows << 10U}),
               CL_INVALID_BUFFER_SIZE, std::to_string(kRows << 12U));
}

}  // namespace
}  // namespace test
