// The scenarios of tests/conformance/README.md.
#include <algorithm>

#include "support/fixtures.hpp"

namespace test {
namespace {

const Floats kX = counting<float>(16);

void vector_add(const Workplace& place) {
  const Id program = make(clf_context_build, place.context,
                          "kernel void add(global const float* a, global const float* b, "
                          "global float* out, float scale) {}");
  const Id add = make(clf_program_create_kernel, program, "add");
  const Id a = place.buffer_from(kX);
  const Id b = place.buffer_from(Floats(16, 1));
  const Id out = place.buffer(64);
  Launch{add, place.queue, {16}, {a, b, out, 2.0}}.run();
  Launch{add, place.queue, {16}, {a, b, out, 3.0}}.run();
  const Floats result = place.read<float>(out);
  for (size_t i = 0; i < 16; ++i) EXPECT_EQ(result[i], (kX[i] + 1) * 3);
}

void transfers(const Workplace& place) {
  const Id a = place.buffer(64);
  const Id b = place.buffer(64);
  run(clf_command_queue_write_buffer, place.queue, a, bytes(kX), 0, kWhole);
  const Id gate = place.user_event();
  const Id copied =
      make(clf_command_queue_copy_buffer_async, place.queue, a, b, 0, 0, 64, Words{gate});
  run(clf_event_set_status, gate, 0);
  run(clf_event_wait, copied);
  run(clf_command_queue_fill_buffer, place.queue, b, Bytes(4), 0, 16);
  Floats expected = kX;
  std::fill_n(expected.begin(), 4, 0);
  EXPECT_EQ(place.read<float>(b), expected);
  place.finish();
}

void images(const Workplace& place) {
  const Id image = place.image(kFourByFour);
  const Id sampler =
      make(clf_context_create_sampler, place.context, 0, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  run(clf_command_queue_write_image, place.queue, image, bytes(kX));
  Floats host(16);
  run(clf_command_queue_read_image, place.queue, image, bytes(host));
  EXPECT_EQ(host, kX);
  EXPECT_EQ(get(clf_image_width, image), 4U);
  EXPECT_EQ(get(clf_sampler_filter_mode, sampler), unsigned{CL_FILTER_NEAREST});
}

void maps(const Workplace& place) {
  const Id whole = place.buffer(256);
  const clf_buffer_region region{128, 64};
  const Id part = make(clf_buffer_create_sub_buffer, whole, &region);
  run(clf_command_queue_write_buffer, place.queue, part, bytes(kX), 0, kWhole);
  const Id mapping = make(clf_command_queue_map_buffer, place.queue, whole, 0, 128, 64);
  EXPECT_EQ(viewed<float>(mapping), kX);
  mapping.close();
  place.finish();
}

void queries(const Workplace& place) {
  const clf_device device = get(clf_device_preferred);
  EXPECT_EQ(get_text(clf_device_name, device), "Fake device 0.0");
  EXPECT_EQ(get(clf_device_max_compute_units, device), 4U);
  EXPECT_EQ(get_list(clf_device_max_work_item_sizes, device), (Words{1024, 1024, 64}));
  EXPECT_EQ(get(clf_context_num_devices, place.context), 1U);
  const Id owner = make(clf_command_queue_context, place.queue);
  EXPECT_EQ(get(clf_object_identity, owner), get(clf_object_identity, place.context));
}

struct Scenario {
  const char* name;
  void (*steps)(const Workplace&);

  void play() const { steps(Workplace()); }
};

void PrintTo(const Scenario& scenario, std::ostream* out) { *out << scenario.name; }

class FakeConformance : public Checked, public testing::WithParamInterface<Scenario> {};

TEST_P(FakeConformance, GivesTheGoldenTrace) {
  GetParam().play();
  fake("record");
  GetParam().play();
  const std::string path =
      std::string(SOURCE_ROOT "/tests/conformance/traces/") + GetParam().name + ".txt";
  if (setting("CLFRAME_UPDATE_TRACES", 0) != 0) write_file(path, fake("trace"));
  EXPECT_EQ(fake("trace"), read_file(path));
}

TEST_P(FakeConformance, SurvivesTheFailureOfEachCall) {
  GetParam().play();
  int errors = 0;
  for (int call = 1; call == 1 || fake("fired") == "1"; ++call) {
    fake("record; fail * " + std::to_string(call));
    try {
      GetParam().play();
    } catch (const Failed& failure) {
      EXPECT_EQ(failure.code, kInjected) << failure.what() << "\n" << fake("trace");
      ++errors;
    }
    ASSERT_TRUE(eventually([] { return fake_number("live") == 0; }))
        << fake("leaks") << fake("trace");
    ASSERT_EQ(fake("problems"), "") << fake("trace");
  }
  EXPECT_GT(errors, 0);
}

INSTANTIATE_TEST_SUITE_P(, FakeConformance,
                         testing::Values(Scenario{"vector_add", vector_add},
                                         Scenario{"transfers", transfers},
                                         Scenario{"images", images}, Scenario{"maps", maps},
                                         Scenario{"queries", queries}));

}  // namespace
}  // namespace test
