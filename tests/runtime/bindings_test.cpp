// How long a kernel keeps the arguments that it was given.
#include <ctime>

#include "support/fixtures.hpp"

namespace test {
namespace {

using HeldArguments = OnDevice;
using FakeHeldArguments = OnDevice;

TEST_F(HeldArguments, OneLastsWhileAnyIdOfItIsOpen) {
  const Id add = add_kernel();
  const Id values = buffer_from(Floats{1});
  const clf_buffer_region region{0, 4};
  const Id part = make(clf_buffer_create_sub_buffer, values, &region);
  const Id clone = make(clf_object_share, values);
  set_arguments(add,
                {make(clf_object_share, values), make(clf_mem_object_associated_memobject, part),
                 make(clf_buffer_from_native, get(clf_mem_object_native_handle, values)), 2});
  values.close();
  run(clf_command_queue_task, queue, add);
  EXPECT_EQ(read<float>(clone), Floats{4});
  clone.close();
  EXPECT_ERROR(attempt(clf_command_queue_task, queue, add), CLF_CLOSED_OBJECT, "argument 0");
}

TEST_F(FakeHeldArguments, ClosingTheLastIdReleasesItInEveryKernel) {
  const Id first = kernel("kernel void k(global int* x) {}");
  const Id values = buffer(4);
  const Id clone = make(clf_object_share, values);
  const Launch launch{first, queue, {1}, {clone}};
  launch.run();
  const Id second = make(clf_kernel_duplicate, first);
  clone.close();
  const Id third = make(clf_kernel_duplicate, first);
  run(clf_command_queue_task, queue, third);
  EXPECT_ERROR(launch.attempt(), CLF_CLOSED_OBJECT);
  values.close();
  EXPECT_EQ(fake_number("live mem"), 0U);
}

TEST_F(FakeHeldArguments, ClosingThemTakesTimeInProportionToTheirNumber) {
  const Id program = make(clf_context_build, context, "kernel void k(global int* x) {}");
  // Processor time, which the load of the machine hardly changes.
  const auto time_to_close = [&](size_t count) {
    std::vector<Id> buffers;
    std::vector<Id> kernels;
    for (size_t i = 0; i < 2 * count; ++i) {
      if (i % 2 == 0) buffers.push_back(buffer(4));
      kernels.push_back(make(clf_program_create_kernel, program, "k"));
      Launch{kernels.back(), queue, {1}, {buffers.back()}}.run();
    }
    const std::clock_t start = std::clock();
    buffers.clear();
    const std::clock_t taken = std::clock() - start;
    EXPECT_EQ(fake_number("live mem"), 0U);
    return taken;
  };
  const std::clock_t few = std::max<std::clock_t>(time_to_close(400), CLOCKS_PER_SEC / 500);
  // Twenty times as many would take 400 times as long if each close visited every kernel.
  EXPECT_LT(time_to_close(8000), 100 * few);
}

}  // namespace
}  // namespace test
