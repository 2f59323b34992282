// Versions, extensions, and the routing of extension functions.
#include "support/fixtures.hpp"

namespace test {
namespace {

using FakeGates = Checked;
using RealCommandBuffers = OnDevice;

const Words kBinarySemaphore{CL_SEMAPHORE_TYPE_KHR, 1, CL_SEMAPHORE_TYPE_BINARY_KHR};

TEST_F(FakeGates, EachPlatformIsGatedOnItsOwnVersion) {
  fake("platforms 2; version 1 1.2");
  const Workplace recent(fake_device(0));
  const Workplace old(fake_device(1));
  EXPECT_NE(make(clf_context_svm_alloc, recent.context, 64), 0U);
  EXPECT_ERROR(attempt(clf_context_svm_alloc, old.context, 64), CLF_UNSUPPORTED, "clSVMAlloc",
               "2.0", "1.2");
  EXPECT_ERROR(attempt(clf_context_set_destructor_callback, old.context, 1), CLF_UNSUPPORTED,
               "3.0");
  EXPECT_ERROR(attempt(clf_kernel_duplicate, old.add_kernel()), CLF_UNSUPPORTED, "2.1");
}

class FakeVersions : public Checked, public testing::WithParamInterface<const char*> {};

TEST_P(FakeVersions, AddVectorsWithoutTouchingAMissingSlot) {
  fake(std::string("version 0 ") + GetParam());
  const Workplace place;
  const Id values = place.buffer_from(Floats{1, 2});
  const Id out = place.buffer(8);
  const Id add = place.add_kernel();
  run(clf_event_wait, Launch{add, place.queue, {2}, {values, values, out, 2.0F}}.start());
  Floats result(2);
  run(clf_event_wait,
      make(clf_command_queue_read_buffer_async, place.queue, out, bytes(result), 9, 0, kWhole));
  EXPECT_EQ(result, (Floats{4, 8}));
  await_last(9);
  const Id pool = make(clf_context_create_buffer_pool, place.context);
  EXPECT_EQ(get(clf_mem_object_size, make(clf_buffer_pool_take, pool, 8)), 8U);
  EXPECT_EQ(
      get(clf_mapping_size, make(clf_command_queue_map_buffer, place.queue, out, 0, 0, kWhole)),
      8U);
}

INSTANTIATE_TEST_SUITE_P(, FakeVersions,
                         testing::Values("1.0", "1.1", "1.2", "2.0", "2.2", "3.0", "3.1", "10.12"));

TEST_F(FakeGates, ExtensionCallsGoToThePlatformThatOwnsTheObject) {
  fake("platforms 3; extension 2 cl_khr_semaphore none");
  for (const int platform : {0, 1, 0}) {
    const Workplace place(fake_device(platform));
    fake("record");
    {
      const Id semaphore = make(clf_context_create_semaphore_khr, place.context, kBinarySemaphore);
      run(clf_command_queue_signal_semaphores_khr, place.queue, Words{semaphore});
    }
    const std::string via = "@" + std::to_string(platform);
    EXPECT_HAS(fake("trace all"), "clCreateSemaphoreWithPropertiesKHR" + via,
               "clEnqueueSignalSemaphoresKHR" + via, "clReleaseSemaphoreKHR" + via);
  }
  const Workplace without(fake_device(2));
  EXPECT_ERROR(attempt(clf_context_create_semaphore_khr, without.context, kBinarySemaphore),
               CLF_UNSUPPORTED, "cl_khr_semaphore");
}

TEST_F(FakeGates, AnExtensionIsNotMistakenForOneWithALongerName) {
  fake("extension 0 cl_khr_command_buffer none");
  const Workplace place;
  EXPECT_FALSE(get(clf_device_has_extension, place.device, "cl_khr_command_buffer"));
  EXPECT_TRUE(get(clf_device_has_extension, place.device, "cl_khr_command_buffer_multi_device"));
  EXPECT_ERROR(attempt(clf_command_buffer_khr_create, Words{place.queue}), CLF_UNSUPPORTED,
               "cl_khr_command_buffer");
}

TEST_F(FakeGates, ApplesGlSharingOffersAllButOneOfTheKhronosFunctions) {
  fake("platforms 2; extension 0 cl_khr_gl_sharing none; extension 1 cl_khr_gl_sharing none");
  fake("extension 0 cl_APPLE_gl_sharing 1.0.0");
  const Workplace apple(fake_device(0));
  const Id shared = make(clf_context_create_from_gl_buffer, apple.context, 7);
  run(clf_command_queue_acquire_gl_objects, apple.queue, Words{shared});
  run(clf_command_queue_release_gl_objects, apple.queue, Words{shared});
  EXPECT_EQ(calls("clEnqueueAcquireGLObjects") + calls("clEnqueueReleaseGLObjects"), 2U);
  EXPECT_ERROR(attempt(clf_platform_current_device_for_gl_context_khr,
                       get(clf_device_platform, apple.device)),
               CLF_UNSUPPORTED, "clGetGLContextInfoKHR");
  EXPECT_ERROR(attempt(clf_context_create_from_gl_buffer, Workplace(fake_device(1)).context, 7),
               CLF_UNSUPPORTED, "cl_khr_gl_sharing");
}

Error record_barrier(const Workplace& place) {
  clf_id recording = 0;
  const clf_id queue = place.queue;
  const int32_t status = clf_command_buffer_khr_create(frame(), &queue, 1, nullptr, 0, &recording);
  if (status != CLF_SUCCESS) return Error::of(status);
  return attempt(clf_command_buffer_khr_barrier, Id(recording));
}

TEST_F(FakeGates, OnlyADriverOnTheOtherSideOfASignatureBreakIsRefused) {
  fake("platforms 3; extension 0 cl_khr_command_buffer 0.9.4");
  fake("extension 1 cl_khr_command_buffer 0.9.5; extension 2 cl_khr_command_buffer 0.9.8");
  EXPECT_ERROR(record_barrier(Workplace(fake_device(0))), CLF_UNSUPPORTED, "cl_khr_command_buffer",
               "0.9.4", "0.9.5");
  EXPECT_EQ(calls("clCommandBarrierWithWaitListKHR"), 0U);
  EXPECT_ERROR(record_barrier(Workplace(fake_device(1))), CLF_SUCCESS);
  EXPECT_ERROR(record_barrier(Workplace(fake_device(2))), CLF_SUCCESS);
}

TEST_F(FakeGates, ADriverThatHidesTheVersionOfABrokenExtensionIsRefused) {
  fake("version 0 1.2; extension 0 cl_khr_extended_versioning none");
  EXPECT_ERROR(record_barrier(Workplace()), CLF_UNSUPPORTED, "cl_khr_command_buffer");
}

TEST_F(FakeGates, ACommandBufferKeepsTheArgumentsOfItsKernels) {
  const Workplace place;
  const Id recording = make(clf_command_buffer_khr_create, Words{place.queue});
  {
    const Id add = place.add_kernel();
    const Id values = place.buffer(4);
    set_arguments(add, {values, values, values, 1.0});
    get(clf_command_buffer_khr_nd_range_kernel, recording, add, Words{1});
  }
  EXPECT_EQ(fake_number("live mem"), 1U);
}

TEST_F(FakeGates, ACommandBufferOrAMigrationOfMappedMemoryIsRefused) {
  const Workplace place;
  const Id values = place.buffer(4);
  const Id recording = make(clf_command_buffer_khr_create, Words{place.queue});
  get(clf_command_buffer_khr_fill_buffer, recording, values, Bytes(4), 0, kNone, 0, kWhole);
  run(clf_command_buffer_khr_finish_recording, recording);
  const Id mapping = make(clf_command_queue_map_buffer, place.queue, values, 0, 0, kWhole);
  EXPECT_ERROR(attempt(clf_command_buffer_khr_enqueue, recording), CLF_STILL_MAPPED);
  EXPECT_ERROR(attempt(clf_command_queue_migrate_mem_objects, place.queue, Words{values}),
               CLF_STILL_MAPPED);
  mapping.close();
  run(clf_command_buffer_khr_enqueue, recording);
}

TEST_F(RealCommandBuffers, ReplayOrAreRefusedByNameAndVersion) {
  if (!get(clf_device_has_extension, device, "cl_khr_command_buffer")) {
    EXPECT_ERROR(record_barrier(*this), CLF_UNSUPPORTED, "cl_khr_command_buffer");
    return;
  }
  for (const auto& each : get_list<clf_name_version>(clf_device_extensions_with_version, device)) {
    if (std::string_view(each.name) != "cl_khr_command_buffer" ||
        each.version >= CL_MAKE_VERSION(0, 9, 5))
      continue;
    EXPECT_ERROR(record_barrier(*this), CLF_UNSUPPORTED, "cl_khr_command_buffer 0.9.5 or later",
                 "has 0.9." + std::to_string(CL_VERSION_PATCH(each.version)));
    return;
  }
  const Id recording = make(clf_command_buffer_khr_create, Words{queue});
  const Id sums = buffer_from(Floats{0, 10});
  {
    const Id ones = buffer(8);
    const Id add = add_kernel();
    set_arguments(add, {sums, ones, sums, 1.0});
    const std::vector<uint32_t> filled{get(clf_command_buffer_khr_fill_buffer, recording, ones,
                                           bytes(Floats{1}), 0, kNone, 0, kWhole)};
    get(clf_command_buffer_khr_nd_range_kernel, recording, add, Words{2}, 0, kNone, kNone, kNone,
        filled);
  }
  run(clf_command_buffer_khr_finish_recording, recording);
  for (int i = 0; i < 3; ++i)
    run(clf_event_wait, make(clf_command_buffer_khr_enqueue_async, recording));
  EXPECT_EQ(read<float>(sums), (Floats{3, 13}));
}

}  // namespace
}  // namespace test
