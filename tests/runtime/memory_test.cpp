// Buffers, host memory, mappings and SVM.
#include "support/fixtures.hpp"

namespace test {
namespace {

using Buffers = OnDevice;
using FakeBuffers = OnDevice;
using HostMemory = OnDevice;
using Mappings = OnDevice;
using Svm = OnDevice;

TEST_F(Buffers, TransferFillAndCopyWholeOrInPart) {
  const Id a = buffer_from(Ints{1, 2, 3, 4});
  const Id b = buffer(16);
  run(clf_command_queue_fill_buffer, queue, b, bytes(Ints{9}), 0, kWhole);
  run(clf_command_queue_copy_buffer, queue, a, b, 8, 4, kWhole);
  run(clf_command_queue_write_buffer, queue, b, bytes(Ints{7, 8}), 12, 4);
  EXPECT_EQ(read<int32_t>(b), (Ints{9, 3, 4, 7}));
  Ints part(3);
  run(clf_command_queue_read_buffer, queue, b, bytes(part), 4, 8);
  EXPECT_EQ(part, (Ints{3, 4, 0}));
}

TEST_F(Buffers, EmptyTransfersDoNothingOnEveryDriver) {
  const Id values = buffer_from(Ints{1});
  run(clf_command_queue_read_buffer, queue, values, kNone, 0, kWhole);
  run(clf_command_queue_write_buffer, queue, values, kNone, 4, kWhole);
  run(clf_event_wait,
      make(clf_command_queue_write_buffer_async, queue, values, kNone, 1, 0, kWhole));
  await_last(1);
  EXPECT_EQ(read<int32_t>(values), Ints{1});
}

TEST_F(Buffers, RectanglesFollowOriginsAndPitches) {
  const Id grid = buffer_from(counting<uint8_t>(16));
  Bytes corner(4);
  run(clf_command_queue_read_buffer_rect, queue, grid, corner, Words{2, 2}, Words{1, 2}, kNone, 4);
  EXPECT_EQ(corner, (Bytes{9, 10, 13, 14}));
  const Id other = buffer_from(Bytes(9));
  run(clf_command_queue_write_buffer_rect, queue, other, corner, Words{1, 2}, Words{2}, Words{1}, 3,
      0, 2);
  run(clf_command_queue_copy_buffer_rect, queue, grid, other, Words{2, 1}, Words{1, 1}, Words{0, 2},
      4, 0, 3);
  EXPECT_EQ(read<uint8_t>(other), (Bytes{0, 0, 10, 0, 0, 14, 5, 6, 0}));
}

TEST_F(Buffers, ASubBufferSharesItsParentsBytesAndOutlivesItsId) {
  const Id whole = buffer_from(counting<int32_t>(2048));
  const clf_buffer_region region{4096, 8};
  const Id part = make(clf_buffer_create_sub_buffer, whole, &region);
  whole.close();
  EXPECT_EQ(read<int32_t>(part), (Ints{1024, 1025}));
  EXPECT_EQ(get(clf_mem_object_offset, part), 4096U);
  const Id parent = make(clf_mem_object_associated_memobject, part);
  EXPECT_EQ(CLF_ID_KIND(parent), CLF_KIND_BUFFER);
  EXPECT_EQ(get(clf_mem_object_size, parent), 8192U);
}

TEST_F(Buffers, HostPointerFlagsAreRefusedWithoutHostMemory) {
  for (const Word flag : {CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR}) {
    EXPECT_NE(attempt(clf_context_create_buffer, context, 4, flag).code, CLF_SUCCESS);
  }
  EXPECT_NE(attempt(clf_context_buffer_from, context, Bytes(4), CL_MEM_USE_HOST_PTR, kWhole).code,
            CLF_SUCCESS);
}

TEST_F(Buffers, APatternThatDoesNotDivideTheSizeIsExplained) {
  EXPECT_ERROR(attempt(clf_command_queue_fill_buffer, queue, buffer(12), Bytes(8), 0, kWhole),
               CLF_INVALID_ARGUMENT, "pattern has 8", "12");
}

TEST_F(Buffers, ASizeThatWouldWrapAroundIsRefused) {
  EXPECT_NE(attempt(clf_context_create_buffer, context, ~Word{0}).code, CLF_SUCCESS);
}

TEST_F(FakeBuffers, SizesAndOffsetsPassFourGibibytes) {
  constexpr Word kFar = (Word{1} << 32) + 128;
  const Id huge = buffer(2 * kFar);
  EXPECT_EQ(get(clf_mem_object_size, huge), 2 * kFar);
  run(clf_command_queue_write_buffer, queue, huge, bytes(Ints{1}), 128, kWhole);
  run(clf_command_queue_write_buffer, queue, huge, bytes(Ints{2}), kFar, kWhole);
  const Id mapping = make(clf_command_queue_map_buffer, queue, huge, CL_MAP_READ, 0, kWhole);
  const auto view = view_of<int32_t>(mapping);
  ASSERT_EQ(view.size_bytes(), 2 * kFar);
  EXPECT_EQ(view[128 / 4], 1);
  EXPECT_EQ(view[kFar / 4], 2);
}

TEST_F(FakeBuffers, GrowthAdvisesACollection) {
  std::vector<Id> forgotten;
  while ((frame()->advice & CLF_ADVICE_COLLECT) == 0 && forgotten.size() < 100) {
    forgotten.push_back(buffer(Word{100} << 20));
  }
  EXPECT_LT(forgotten.size(), 100U);
  forgotten.clear();
  frame()->advice = 0;
  for (int i = 0; i < 100; ++i) buffer(Word{1} << 20).close();
  EXPECT_EQ(frame()->advice, 0U);
}

TEST_F(HostMemory, IsZeroedAlignedAndCounted) {
  const Word before = get(clf_host_memory_total_size);
  for (const Word alignment : {0, 8, 1 << 16}) {
    const Id memory = make(clf_host_memory_allocate, 1000, alignment);
    EXPECT_EQ(viewed<uint8_t>(memory), Bytes(1000));
    EXPECT_EQ(std::bit_cast<Word>(view_of<char>(memory).data()) % (alignment ? alignment : 4096),
              0U);
    EXPECT_EQ(get(clf_host_memory_total_size), before + 1000);
    EXPECT_FALSE(get(clf_host_memory_pinned, memory));
  }
  EXPECT_EQ(get(clf_host_memory_total_size), before);
  EXPECT_EQ(get(clf_host_memory_size, make(clf_host_memory_allocate, 0)), 0U);
  EXPECT_ERROR(attempt(clf_host_memory_allocate, 8, 3), CLF_INVALID_ARGUMENT);
  EXPECT_NE(attempt(clf_host_memory_allocate, ~Word{0}).code, CLF_SUCCESS);
}

TEST_F(HostMemory, PinnedMemoryTakesPartInTransfers) {
  const Id pinned = make(clf_host_memory_allocate_pinned, context, 8);
  EXPECT_TRUE(get(clf_host_memory_pinned, pinned));
  EXPECT_EQ(viewed<int32_t>(pinned), (Ints{0, 0}));
  run(clf_command_queue_read_buffer, queue, buffer_from(Ints{3, 4}), view_of<char>(pinned).data(),
      8, 0, kWhole);
  EXPECT_EQ(viewed<int32_t>(pinned), (Ints{3, 4}));
}

TEST_F(Mappings, WritesReachTheBufferOnceUnmapped) {
  const Id values = buffer_from(Ints{1, 2, 3});
  const Id mapping = make(clf_command_queue_map_buffer, queue, values, 0, 4, kWhole);
  EXPECT_EQ(viewed<int32_t>(mapping), (Ints{2, 3}));
  EXPECT_TRUE(get(clf_object_view, mapping).writable);
  view_of<int32_t>(mapping)[1] = 9;
  run(clf_event_wait, make(clf_mapping_unmap, mapping));
  EXPECT_EQ(read<int32_t>(values), (Ints{1, 2, 9}));
}

TEST_F(Mappings, OneThatIsOnItsWayIsViewedWhenItIsReady) {
  const Id gate = user_event();
  const Id mapping = make(clf_command_queue_map_buffer_async, queue, buffer_from(Ints{5}),
                          CL_MAP_READ, 0, kWhole, Words{gate});
  EXPECT_GT(get(clf_event_command_execution_status, make(clf_mapping_event, mapping)), CL_COMPLETE);
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(viewed<int32_t>(mapping), Ints{5});
  EXPECT_FALSE(get(clf_object_view, mapping).writable);
}

TEST_F(Mappings, CommandsThatWouldClashWithOneAreRefused) {
  const Id whole = buffer(8192);
  const clf_buffer_region first_half{0, 4096};
  const clf_buffer_region second_half{4096, 4096};
  const Id first = make(clf_buffer_create_sub_buffer, whole, &first_half);
  const Id second = make(clf_buffer_create_sub_buffer, whole, &second_half);
  const Id add = add_kernel();
  const Launch launch{add, queue, {1}, {first, first, first, 1}};
  launch.run();
  {
    const Id reading = make(clf_command_queue_map_buffer, queue, first, CL_MAP_READ, 0, kWhole);
    run(clf_command_queue_read_buffer, queue, first, Bytes(4), 0, kWhole);
    run(clf_command_queue_write_buffer, queue, second, Bytes(4), 0, kWhole);
    EXPECT_ERROR(attempt(clf_command_queue_write_buffer, queue, whole, Bytes(4), 0, kWhole),
                 CLF_STILL_MAPPED);
  }
  {
    const Id writing = make(clf_command_queue_map_buffer, queue, whole, 0, 0, kWhole);
    EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, first, Bytes(4), 0, kWhole),
                 CLF_STILL_MAPPED);
    EXPECT_ERROR(launch.attempt(), CLF_STILL_MAPPED, "argument 0");
  }
  launch.run();
  finish();
}

TEST_F(Mappings, OneWhoseBytesACommandHasStaysUntilThatEnds) {
  const Id target = buffer(4);
  const Id gate = user_event();
  const Id mapping =
      make(clf_command_queue_map_buffer, queue, buffer_from(Ints{6}), CL_MAP_READ, 0, kWhole);
  const Id written = make(clf_command_queue_write_buffer_async, queue, target,
                          view_of<char>(mapping).data(), 4, 0, 0, kWhole, Words{gate});
  EXPECT_ERROR(attempt(clf_mapping_unmap, mapping), CLF_STILL_MAPPED);
  mapping.close();
  run(clf_event_set_status, gate, 0);
  EXPECT_EQ(read<int32_t>(target), Ints{6});
}

TEST_F(Mappings, ARangePastTheEndIsRefused) {
  EXPECT_ERROR(attempt(clf_command_queue_map_buffer, queue, buffer(16), 0, 8, 9),
               CLF_OUT_OF_BOUNDS);
  EXPECT_ERROR(attempt(clf_command_queue_map_buffer, queue, buffer(16), 0, 17, kWhole),
               CLF_OUT_OF_BOUNDS);
}

TEST_F(Svm, IsFilledCopiedMappedAndUsedByKernels) {
  if (!has_svm()) {
    EXPECT_ERROR(attempt(clf_context_svm_alloc, context, 16), CLF_UNSUPPORTED, "clSVMAlloc");
    return;
  }
  const Id whole = make(clf_context_svm_alloc, context, 256);
  const Id tail = make(clf_svm_memory_slice, whole, 128, 8);
  const Id other = make(clf_context_svm_alloc, context, 8);
  EXPECT_EQ(get(clf_svm_memory_address, tail), get(clf_svm_memory_address, whole) + 128);
  run(clf_command_queue_svm_mem_fill, queue, whole, bytes(Floats{1}), kWhole);
  run(clf_command_queue_svm_write, queue, other, bytes(Floats{2, 3}), kWhole);
  Launch{add_kernel(), queue, {2}, {whole, other, tail, 2}}.run();
  whole.close();
  run(clf_command_queue_svm_memcpy, queue, other, tail, kWhole);
  Floats host(2);
  run(clf_command_queue_svm_read, queue, other, bytes(host), kWhole);
  EXPECT_EQ(host, (Floats{6, 8}));
  EXPECT_EQ(viewed<float>(make(clf_command_queue_svm_map, queue, other)), host);

  EXPECT_ERROR(attempt(clf_svm_memory_slice, tail, 4, 5), CLF_OUT_OF_BOUNDS);
  EXPECT_ERROR(attempt(clf_command_queue_svm_write, queue, tail, Bytes(9), 9), CLF_OUT_OF_BOUNDS);
  EXPECT_ERROR(attempt(clf_command_queue_svm_read, queue, tail, Bytes(4), 8), CLF_OUT_OF_BOUNDS);
  EXPECT_ERROR(attempt(clf_command_queue_svm_memcpy, queue, tail, other, 12), CLF_OUT_OF_BOUNDS);
  EXPECT_ERROR(attempt(clf_command_queue_svm_mem_fill, queue, tail, Bytes(4), 12),
               CLF_OUT_OF_BOUNDS);
}

}  // namespace
}  // namespace test
