// What is refused, explained or worked round for sub-devices, contexts and queues.
#include "support/fixtures.hpp"

namespace test {
namespace {

class DeviceChecks : public OnDevice {
 protected:
  static constexpr Word kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

  [[nodiscard]] Error try_queue(const Words& properties) const {
    return attempt(clf_context_create_command_queue_with_properties, context, properties);
  }
};
using FakeDeviceChecks = DeviceChecks;

TEST_F(DeviceChecks, APartitionThatTheDeviceCannotMakeGivesWhatItCan) {
  const Error error = attempt(clf_device_create_sub_devices, device,
                              Words{CL_DEVICE_PARTITION_BY_COUNTS, 2, 9999, 1});
  const Words schemes = get_list(clf_device_partition_properties, device);
  if (schemes.empty() || schemes[0] == 0) {
    EXPECT_ERROR(error, CL_INVALID_VALUE, "can't be split");
  } else {
    EXPECT_HAS(error.message, "by_counts 9999, 1",
               std::to_string(get(clf_device_max_compute_units, device)) + " compute units",
               "equally");
  }
}

TEST_F(DeviceChecks, ADeviceThatIsListedTwiceCountsOnce) {
  EXPECT_EQ(get(clf_context_num_devices, make(clf_context_create, Words{device, device})), 1U);
}

TEST_F(DeviceChecks, APropertyThatIsListedTwiceIsNamed) {
  EXPECT_ERROR(
      attempt(clf_context_create, Words{device},
              Words{CL_CONTEXT_INTEROP_USER_SYNC, 1, 0, CL_CONTEXT_INTEROP_USER_SYNC, 1, 1}),
      CLF_INVALID_ARGUMENT, "CL_CONTEXT_INTEROP_USER_SYNC twice");
}

TEST_F(DeviceChecks, AnOutOfOrderQueueIsMadeOrItsLackIsNamed) {
  if ((get(clf_device_queue_on_host_properties, device) & kOutOfOrder) != 0) {
    const Id made = make(clf_context_create_command_queue, context, 0, kOutOfOrder);
    EXPECT_NE(get(clf_command_queue_get_properties, made) & kOutOfOrder, 0U);
  } else {
    EXPECT_ERROR(attempt(clf_context_create_command_queue, context, 0, kOutOfOrder),
                 CL_INVALID_QUEUE_PROPERTIES, "lacks", "OUT_OF_ORDER", "offers PROFILING_ENABLE");
  }
}

TEST_F(FakeDeviceChecks, ARefusedQueuePropertyIsToldFromThoseOnOffer) {
  fake("reply " + std::to_string(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES) + " u64 2");
  fake("fail clCreateCommandQueueWithProperties 1 -35");
  EXPECT_ERROR(try_queue({CL_QUEUE_PROPERTIES, 1, kOutOfOrder | CL_QUEUE_PROFILING_ENABLE}),
               CL_INVALID_QUEUE_PROPERTIES,
               "properties OUT_OF_ORDER_EXEC_MODE_ENABLE:", "offers PROFILING_ENABLE");
}

TEST_F(DeviceChecks, AQueueOnTheDeviceNeedsSupportAndConsistentProperties) {
  constexpr Word kOnDevice = CL_QUEUE_ON_DEVICE | kOutOfOrder;
  EXPECT_ERROR(attempt(clf_context_create_command_queue, context, 0, kOnDevice), CL_INVALID_VALUE,
               "create_command_queue_with_properties");
  const Error in_order = try_queue({CL_QUEUE_PROPERTIES, 1, CL_QUEUE_ON_DEVICE});
  if (has(in_order.message, {"needs OpenCL 2.0"})) return;
  if (get(clf_device_queue_on_device_properties, device) == 0) {
    EXPECT_ERROR(try_queue({CL_QUEUE_PROPERTIES, 1, kOnDevice}), CL_INVALID_QUEUE_PROPERTIES,
                 "not supported", "ON_DEVICE");
    return;
  }
  EXPECT_ERROR(in_order, CL_INVALID_VALUE, "must also be OUT_OF_ORDER");
  const Word limit = get(clf_device_queue_on_device_max_size, device);
  EXPECT_ERROR(try_queue({CL_QUEUE_PROPERTIES, 1, kOnDevice, CL_QUEUE_SIZE, 1, limit + 1}),
               CL_INVALID_VALUE, "at most " + std::to_string(limit));
}

TEST_F(DeviceChecks, AHostQueueHasNoSize) {
  EXPECT_ERROR(attempt(clf_command_queue_size, queue), CL_INVALID_COMMAND_QUEUE, "ON_DEVICE");
}

TEST_F(FakeDeviceChecks, AMissingHostTimerIsNamed) {
  fake("fail clGetHostTimer 1 -59");
  EXPECT_ERROR(attempt(clf_device_host_timer, device), CL_INVALID_OPERATION,
               "host timer is not supported");
}

}  // namespace
}  // namespace test
