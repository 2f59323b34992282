#include <set>

#include "support/fixtures.hpp"

namespace test {
namespace {

using Objects = OnDevice;
using FakeObjects = OnDevice;

Word references(clf_address handle) { return fake_number("references " + std::to_string(handle)); }

TEST_F(Objects, AnIdTellsItsKind) {
  EXPECT_EQ(CLF_ID_KIND(device), CLF_KIND_DEVICE);
  EXPECT_EQ(CLF_ID_KIND(context), CLF_KIND_CONTEXT);
  EXPECT_EQ(CLF_ID_KIND(queue), CLF_KIND_COMMAND_QUEUE);
  EXPECT_EQ(CLF_ID_KIND(buffer(4)), CLF_KIND_BUFFER);
  EXPECT_EQ(CLF_ID_KIND(image(kFourByFour)), CLF_KIND_IMAGE);
}

TEST_F(Objects, NoIdIsUsedTwice) {
  std::set<clf_id> seen;
  for (int i = 0; i < 5000; ++i) {
    const Id shared = make(clf_object_share, context);
    ASSERT_GT(static_cast<int64_t>(shared), 0);
    ASSERT_TRUE(seen.insert(shared).second);
  }
}

TEST_F(Objects, NumbersThatWereNeverIdsAreRefused) {
  const Id real = buffer(4);
  for (const clf_id id : {Word{0}, Word{1}, ~Word{0}, real + 100000, real ^ Word{1} << 40,
                          real ^ Word{1} << CLF_ID_KIND_SHIFT}) {
    EXPECT_NE(attempt(clf_mem_object_size, id).code, CLF_SUCCESS) << id;
    clf_object_close(id);
  }
  EXPECT_EQ(get(clf_mem_object_size, real), 4U);
}

TEST_F(Objects, RootDevicesAndPlatformsKeepTheirIdsAndIgnoreClosing) {
  const clf_platform platform = get(clf_device_platform, device);
  clf_object_close(platform);
  clf_object_close(device);
  EXPECT_EQ(get(clf_device_platform, device), platform);
  EXPECT_EQ(get(clf_command_queue_device, queue), device);
}

TEST_F(Objects, IdsOfOneObjectShareAnIdentityAndCloseSeparately) {
  const Id first = buffer(4);
  const Id second = make(clf_object_share, first);
  EXPECT_EQ(get(clf_object_identity, first), get(clf_object_identity, second));
  EXPECT_NE(get(clf_object_identity, first), get(clf_object_identity, buffer(4)));
  EXPECT_EQ(get(clf_object_identity, make(clf_mem_object_context, first)),
            get(clf_object_identity, context));
  first.close();
  first.close();
  EXPECT_EQ(get(clf_mem_object_size, second), 4U);
}

TEST_F(Objects, AChildKeepsItsParentAlive) {
  const Id values = buffer_from(Ints{1, 2});
  context.close();
  EXPECT_EQ(read<int32_t>(values), (Ints{1, 2}));
  EXPECT_EQ(get(clf_context_num_devices, make(clf_mem_object_context, values)), 1U);
}

TEST_F(Objects, AMissingPointerIsAnErrorAndNotACrash) {
  EXPECT_ERROR(attempt(clf_context_create_buffer, context, 4, 0, 0), CLF_INVALID_ARGUMENT);
  EXPECT_ERROR(attempt(clf_context_create_image, context, 0, 0), CLF_INVALID_ARGUMENT);
  EXPECT_ERROR(attempt(clf_event_wait_all, 0, 2), CLF_INVALID_ARGUMENT);
  EXPECT_ERROR(attempt(clf_context_build, context, 0, 5), CLF_INVALID_ARGUMENT);
  EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, buffer(4), 0, 4, 0, kWhole),
               CLF_INVALID_ARGUMENT);
  EXPECT_ERROR(attempt(clf_kernel_launch, 0), CLF_INVALID_ARGUMENT);
}

TEST_F(Objects, ANativeHandleComesBackAsTheSameObject) {
  const Id original = buffer_from(Ints{5, 6});
  const Id wrapped = make(clf_buffer_from_native, get(clf_mem_object_native_handle, original));
  EXPECT_EQ(get(clf_object_identity, wrapped), get(clf_object_identity, original));
  original.close();
  EXPECT_EQ(read<int32_t>(wrapped), (Ints{5, 6}));
}

TEST_F(Objects, ABufferThatComesBackFromItsHandleIsKnownToBeMapped) {
  const Id pool = make(clf_context_create_buffer_pool, context, 0);
  for (const Id& original :
       {buffer(4), buffer_from(Ints{5}), make(clf_buffer_pool_take, pool, 4)}) {
    const Id mapping = make(clf_command_queue_map_buffer, queue, original, 0, 0, kWhole);
    const Id wrapped = make(clf_buffer_from_native, get(clf_mem_object_native_handle, original));
    Ints host(1);
    EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, wrapped, bytes(host), 0, kWhole),
                 CLF_STILL_MAPPED);
  }
}

TEST_F(Objects, ABufferThatIsFoundFromTheHandleOfItsPartIsKnownToBeMapped) {
  const Id whole = buffer(8);
  const clf_buffer_region region{0, 4};
  const Id part = make(clf_buffer_create_sub_buffer, whole, &region);
  const Id wrapped = make(clf_buffer_from_native, get(clf_mem_object_native_handle, part));
  const Id found = make(clf_mem_object_associated_memobject, wrapped);
  const Id mapping = make(clf_command_queue_map_buffer, queue, whole, 0, 0, kWhole);
  Ints host(2);
  EXPECT_ERROR(attempt(clf_command_queue_read_buffer, queue, found, bytes(host), 0, kWhole),
               CLF_STILL_MAPPED);
}

TEST_F(Objects, ANativeHandleOfAnotherKindOfMemoryIsRefused) {
  const Id picture = image(kFourByFour);
  EXPECT_ERROR(attempt(clf_buffer_from_native, get(clf_mem_object_native_handle, picture)),
               CLF_WRONG_KIND);
  EXPECT_NE(attempt(clf_buffer_from_native, 0).code, CLF_SUCCESS);
}

TEST_F(FakeObjects, LendingTakesNoReferenceAndClosingReleasesAtOnce) {
  const Id own = buffer(4);
  const clf_address handle = get(clf_mem_object_native_handle, own);
  EXPECT_EQ(references(handle), 1U);
  own.close();
  EXPECT_EQ(references(handle), 0U);
}

TEST_F(FakeObjects, WrappingRetainsAndAdoptingTakesOver) {
  const auto create = reinterpret_cast<decltype(&clCreateBuffer)>(fake_symbol("clCreateBuffer"));
  const auto handle = std::bit_cast<clf_address>(create(
      from_word<cl_context>(get(clf_context_native_handle, context)), 0, 8, nullptr, nullptr));
  const Id wrapped = make(clf_buffer_from_native, handle);
  EXPECT_EQ(references(handle), 2U);
  EXPECT_EQ(read<int32_t>(wrapped).size(), 2U);
  wrapped.close();
  EXPECT_EQ(references(handle), 1U);
  const Id adopted = make(clf_buffer_adopt_native, handle);
  EXPECT_EQ(references(handle), 1U);
  adopted.close();
  EXPECT_EQ(references(handle), 0U);
}

TEST_F(FakeObjects, EachHandleIsReleasedExactlyOnce) {
  constexpr Word kRounds = 100000;
  fake("reuse-handles");
  for (Word i = 0; i < kRounds; ++i) {
    const Id own = buffer(4);
    ASSERT_EQ(get(clf_mem_object_size, own), 4U);
    if (i % 2 == 0) clf_object_collect(own);
  }
  EXPECT_EQ(calls("clReleaseMemObject"), kRounds + calls("clRetainMemObject"));
}

TEST_F(FakeObjects, AnErrorHasItsCodeNameAndCall) {
  fake("fail clCreateBuffer 1 -61");
  const Error error = attempt(clf_context_create_buffer, context, 4);
  EXPECT_ERROR(error, CL_INVALID_BUFFER_SIZE, "CL_INVALID_BUFFER_SIZE", "clCreateBuffer");
  EXPECT_EQ(error.name, "CL_INVALID_BUFFER_SIZE");
  EXPECT_EQ(error.call, "clCreateBuffer");
  fake("fail clCreateBuffer 1");
  EXPECT_ERROR(attempt(clf_context_create_buffer, context, 4), kInjected, "-9999");
}

}  // namespace
}  // namespace test
