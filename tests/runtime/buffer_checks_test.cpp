// What is refused, explained or worked round for buffers, pipes and SVM.
#include "support/fixtures.hpp"

namespace test {
namespace {

class BufferChecks : public OnDevice {
 protected:
  /// An origin that suits every device.
  static constexpr Word kPage = 4096;

  static Id part_of(clf_buffer whole, Word origin, Word size) {
    const clf_buffer_region region{origin, size};
    return make(clf_buffer_create_sub_buffer, whole, &region);
  }
  static Error try_part(clf_buffer whole, Word origin, Word size, Word flags = 0) {
    const clf_buffer_region region{origin, size};
    return attempt(clf_buffer_create_sub_buffer, whole, &region, flags);
  }
  [[nodiscard]] Id flagged(Word flags) const {
    return make(clf_context_create_buffer, context, 64, flags);
  }
};
using FakeBufferChecks = BufferChecks;
using FakeVendorFlags = Checked;
using SvmChecks = OnDevice;

TEST_F(BufferChecks, EveryWayToAskForAnEmptyBufferSaysWhatToDo) {
  for (const Error& error :
       {attempt(clf_context_create_buffer, context, 0),
        attempt(clf_context_buffer_from, context, kNone, 0, kWhole),
        attempt(clf_context_buffer_using, context, kNone, 0, 0, kWhole),
        attempt(clf_buffer_pool_take, make(clf_context_create_buffer_pool, context), 0),
        try_part(buffer(8), 0, 0)}) {
    EXPECT_ERROR(error, CL_INVALID_BUFFER_SIZE, "the size is 0", "at least 1 byte");
  }
}

TEST_F(BufferChecks, AnAllocationOverTheLimitGivesBothNumbers) {
  const std::string limit = std::to_string(get(clf_device_max_mem_alloc_size, device));
  const Id pool = make(clf_context_create_buffer_pool, context);
  EXPECT_ERROR(attempt(clf_context_create_buffer, context, ~Word{0}), CL_INVALID_BUFFER_SIZE,
               "18446744073709551615", limit, "split");
  EXPECT_ERROR(attempt(clf_buffer_pool_take, pool, ~Word{0}), CL_INVALID_BUFFER_SIZE, limit);
}

TEST_F(FakeBufferChecks, TheDriversRefusalOfASizeIsExplained) {
  const Word limit = get(clf_device_max_mem_alloc_size, device);
  EXPECT_ERROR(attempt(clf_context_create_buffer, context, limit + 1), CL_INVALID_BUFFER_SIZE,
               std::to_string(limit + 1), std::to_string(limit));
  fake("memory-limit 100");
  EXPECT_ERROR(attempt(clf_context_create_buffer, context, 101), CL_MEM_OBJECT_ALLOCATION_FAILURE,
               "out of memory", "101 more bytes");
}

TEST_F(FakeBufferChecks, ABufferThatIsMadeCostsNoDeviceQuery) {
  fake("record");
  const Id made = buffer(8);
  EXPECT_EQ(calls("clGetDeviceInfo") + calls("clGetContextInfo"), 0U);
}

TEST_F(BufferChecks, FlagsThatContradictEachOtherAreNamed) {
  const auto with = [&](Word flags) {
    return attempt(clf_context_create_buffer, context, 8, flags);
  };
  EXPECT_ERROR(with(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY), CL_INVALID_VALUE,
               "WRITE_ONLY | READ_ONLY");
  EXPECT_ERROR(with(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS), CL_INVALID_VALUE,
               "HOST_READ_ONLY | HOST_NO_ACCESS");
  EXPECT_ERROR(with(CL_MEM_SVM_FINE_GRAIN_BUFFER), CL_INVALID_VALUE, "svm_alloc");
}

TEST_F(FakeVendorFlags, AreRefusedOnlyWhereTheyChangeWhatTheHostPointerIs) {
  fake(
      "platforms 2; extension 1 cl_qcom_ext_host_ptr none; extension 1 cl_img_use_gralloc_ptr "
      "none");
  const Workplace vendor(fake_device(0));
  const Workplace other(fake_device(1));
  const auto flags_of = [](const Workplace& place, Word flag) {
    return get(clf_mem_object_flags,
               make(clf_context_buffer_from, place.context, Bytes(4), flag, kWhole));
  };
  for (const Word flag : {CL_MEM_USE_UNCACHED_CPU_MEMORY_IMG, CL_MEM_USE_CACHED_CPU_MEMORY_IMG}) {
    EXPECT_EQ(flags_of(vendor, flag), flag | CL_MEM_COPY_HOST_PTR);
  }
  for (const Word flag : {CL_MEM_USE_GRALLOC_PTR_IMG, CL_MEM_EXT_HOST_PTR_QCOM}) {
    EXPECT_ERROR(attempt(clf_context_buffer_from, vendor.context, Bytes(4), flag, kWhole),
                 CLF_INVALID_ARGUMENT, "makes the host pointer");
    EXPECT_EQ(flags_of(other, flag), flag | CL_MEM_COPY_HOST_PTR);
  }
}

TEST_F(BufferChecks, AMisalignedSubBufferGivesTheNearestOriginsInBytes) {
  const Word step = get(clf_device_mem_base_addr_align, device) / 8;
  const Id whole = buffer(4 * step);
  EXPECT_ERROR(try_part(whole, step + 4, 8), CL_MISALIGNED_SUB_BUFFER_OFFSET,
               "the origin is " + std::to_string(step + 4),
               "multiple of " + std::to_string(step) + " bytes",
               std::to_string(step) + " and " + std::to_string(2 * step));
  EXPECT_EQ(get(clf_mem_object_offset, part_of(whole, step, 8)), step);
}

TEST_F(BufferChecks, ASubBufferAllowsNoMoreThanItsParent) {
  EXPECT_ERROR(try_part(flagged(CL_MEM_READ_ONLY), 0, 8, CL_MEM_READ_WRITE), CL_INVALID_VALUE,
               "is READ_ONLY", "can't be READ_WRITE");
  EXPECT_ERROR(try_part(flagged(CL_MEM_HOST_NO_ACCESS), 0, 8, CL_MEM_HOST_READ_ONLY),
               CL_INVALID_VALUE, "can't be HOST_READ_ONLY");
  EXPECT_ERROR(try_part(buffer(8), 0, 8, CL_MEM_ALLOC_HOST_PTR), CL_INVALID_VALUE,
               "ALLOC_HOST_PTR");
  const clf_buffer_region all{0, 8};
  const Id narrower =
      make(clf_buffer_create_sub_buffer, flagged(CL_MEM_READ_WRITE | CL_MEM_HOST_READ_ONLY), &all,
           CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY);
  EXPECT_NE(get(clf_mem_object_flags, narrower) & CL_MEM_READ_ONLY, 0U);
}

TEST_F(BufferChecks, ASubBufferOfASubBufferGivesItsOriginInTheWhole) {
  const Id part = part_of(buffer_from(counting<int32_t>(3 * kPage / 4)), kPage, 2 * kPage);
  const Error error = try_part(part, kPage, 8);
  // NVIDIA's driver allows it.
  if (error.code == CLF_SUCCESS) {
    EXPECT_EQ(read<int32_t>(part_of(part, kPage, 8)), counting<int32_t>(2, 2 * kPage / 4));
  } else {
    EXPECT_ERROR(error, CL_INVALID_MEM_OBJECT, "itself a sub-buffer", "8192");
  }
}

TEST_F(BufferChecks, ACopyOntoItselfIsRefusedThroughAnySubBuffer) {
  const Id whole = buffer(2 * kPage);
  const Id tail = part_of(whole, kPage, 64);
  EXPECT_ERROR(attempt(clf_command_queue_copy_buffer, queue, whole, tail, kPage + 8, 0, 16),
               CL_MEM_COPY_OVERLAP, "4104 to 4120", "4096 to 4112");
  EXPECT_ERROR(attempt(clf_command_queue_copy_buffer_rect, queue, part_of(whole, 0, 2 * kPage),
                       tail, Words{4, 2}, Words{kPage + 2, 1}, kNone, 8, 0, 8),
               CL_MEM_COPY_OVERLAP, "overlap");
}

TEST_F(BufferChecks, BoxesWhoseRowsInterleaveDoNotOverlap) {
  const Id grid = buffer_from(counting<uint8_t>(8));
  run(clf_command_queue_copy_buffer_rect, queue, grid, grid, Words{2, 2}, kNone, Words{2}, 4, 0, 4);
  EXPECT_EQ(read<uint8_t>(grid), (Bytes{0, 1, 0, 1, 4, 5, 4, 5}));
  EXPECT_ERROR(attempt(clf_command_queue_copy_buffer_rect, queue, grid, grid, Words{2, 2}, kNone,
                       Words{1}, 4, 0, 4),
               CL_MEM_COPY_OVERLAP);
}

TEST_F(BufferChecks, ABoxIsCopiedFromOneSubBufferToAnother) {
  const Id source = part_of(buffer_from(counting<int32_t>(2048)), kPage, 64);
  const Id whole = buffer_from(Ints(2048));
  const Id target = part_of(whole, kPage, 16);
  run(clf_command_queue_copy_buffer_rect, queue, source, target, Words{4, 2}, Words{4, 1}, Words{4},
      16, 0, 8);
  EXPECT_EQ(read<int32_t>(target), (Ints{0, 1029, 0, 1033}));
  EXPECT_EQ(read<int32_t>(whole)[1], 0);
}

TEST_F(BufferChecks, AFillStartsAtAMultipleOfItsPattern) {
  EXPECT_ERROR(attempt(clf_command_queue_fill_buffer, queue, buffer(64), Bytes(4), 2, 8),
               CL_INVALID_VALUE, "the offset is 2", "4 bytes");
}

TEST_F(BufferChecks, UnknownOrContradictoryCommandFlagsAreRefused) {
  const Id values = buffer(64);
  EXPECT_ERROR(attempt(clf_command_queue_map_buffer, queue, values, 64, 0, kWhole),
               CL_INVALID_VALUE, "0x40");
  EXPECT_ERROR(attempt(clf_command_queue_map_buffer, queue, values,
                       CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, kWhole),
               CL_INVALID_VALUE, "READ | WRITE");
  EXPECT_ERROR(attempt(clf_command_queue_migrate_mem_objects, queue, Words{values}, 64),
               CL_INVALID_VALUE, "0x40", "CONTENT_UNDEFINED");
}

using RealBufferChecks = BufferChecks;

TEST_F(RealBufferChecks, AHostAccessFlagIsNamedWhenItForbidsACommand) {
  const Id sealed = flagged(CL_MEM_HOST_NO_ACCESS);
  const Id readable = flagged(CL_MEM_HOST_READ_ONLY);
  EXPECT_HAS(
      attempt(clf_command_queue_read_buffer_rect, queue, sealed, Bytes(8), Words{4, 2}).message,
      "HOST_NO_ACCESS", "may not read");
  EXPECT_HAS(
      attempt(clf_command_queue_write_buffer_rect, queue, readable, Bytes(8), Words{4, 2}).message,
      "HOST_READ_ONLY", "may not write");
  for (const Word flag : {CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION}) {
    EXPECT_HAS(attempt(clf_command_queue_map_buffer, queue, readable, flag, 0, kWhole).message,
               "HOST_READ_ONLY", "may not write");
  }
}

TEST_F(BufferChecks, APipeNeedsSupportAndASizeThatFits) {
  const Error huge = attempt(clf_context_create_pipe, context, 1024, ~uint32_t{0});
  if (has(huge.message, {"needs OpenCL 2.0"})) return;
  const bool is_optional = attempt(clf_device_pipe_support, device).code == CLF_SUCCESS;
  if (is_optional && !get(clf_device_pipe_support, device)) {
    EXPECT_ERROR(huge, CL_INVALID_OPERATION, "pipes are not supported");
  } else {
    EXPECT_ERROR(huge, CL_INVALID_PIPE_SIZE, "4294967295 packets of 1024",
                 std::to_string(get(clf_device_max_mem_alloc_size, device)));
    EXPECT_EQ(get(clf_pipe_max_packets, make(clf_context_create_pipe, context, 4, 9)), 9U);
  }
}

TEST_F(SvmChecks, ARefusedAllocationNamesItsCause) {
  const auto allocate = [&](Word size, Word flags, Word alignment) {
    return attempt(clf_context_svm_alloc, context, size, flags, alignment);
  };
  if (!has_svm()) {
    EXPECT_ERROR(allocate(8, 0, 0), CLF_UNSUPPORTED);
    return;
  }
  EXPECT_ERROR(allocate(0, 0, 0), CL_INVALID_BUFFER_SIZE, "the size is 0");
  EXPECT_ERROR(allocate(~Word{0}, 0, 0), CL_MEM_OBJECT_ALLOCATION_FAILURE,
               std::to_string(get(clf_device_max_mem_alloc_size, device)));
  EXPECT_ERROR(allocate(8, 0, 3), CL_INVALID_VALUE, "alignment is 3", "power of two");
  EXPECT_ERROR(allocate(8, CL_MEM_USE_HOST_PTR, 0), CL_INVALID_VALUE, "USE_HOST_PTR");
  EXPECT_HAS(allocate(8, CL_MEM_SVM_ATOMICS, 0).message, "SVM_ATOMICS");

  const Id memory = make(clf_context_svm_alloc, context, 64);
  const Id inside = make(clf_svm_memory_slice, memory, 2, 16);
  EXPECT_ERROR(attempt(clf_command_queue_svm_memcpy, queue, memory, inside, 16),
               CL_MEM_COPY_OVERLAP, "2 bytes apart");
  EXPECT_ERROR(attempt(clf_command_queue_svm_mem_fill, queue, inside, Bytes(4), kWhole),
               CL_INVALID_VALUE, "aligned to the pattern's 4");
}

TEST_F(FakeBufferChecks, FineGrainedSvmNeedsTheCapability) {
  fake("reply " + std::to_string(CL_DEVICE_SVM_CAPABILITIES) + " u64 1");
  EXPECT_ERROR(attempt(clf_context_svm_alloc, context, 8, CL_MEM_SVM_FINE_GRAIN_BUFFER),
               CLF_UNSUPPORTED, "SVM_FINE_GRAIN_BUFFER is not supported", "Fake device");
  EXPECT_EQ(calls("clSVMAlloc"), 0U);
}

}  // namespace
}  // namespace test
