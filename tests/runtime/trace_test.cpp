// CLFRAME_TRACE, as a viewer reads it.
#include <map>
#include <nlohmann/json.hpp>

#include "support/fixtures.hpp"

namespace test {
namespace {

using HazardOfTraces = Checked;
constexpr int kCommands = 60;

/// Runs fills on an out-of-order queue, where the device has one, so that they overlap.
[[noreturn]] void run_traced(const std::string& path) {
  setenv("CLFRAME_TRACE", path.c_str(), 1);
  const Workplace place;
  const Id unordered =
      make(clf_context_create_command_queue, place.context, 0,
           get(clf_device_queue_properties, place.device) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Id gate = place.user_event();
  for (int i = 0; i < kCommands; ++i) {
    run(clf_command_queue_fill_buffer, unordered, place.buffer(1 << 18), Bytes(4), 0, kWhole,
        Words{gate});
  }
  run(clf_event_set_status, gate, 0);
  run(clf_command_queue_finish, unordered);
#ifdef _WIN32
  // Windows kills the other threads before a library's exit handler, which then leaves drivers
  // alone.
  clf_shut_down();
#endif
  std::exit(0);
}

TEST_F(HazardOfTraces, NoTwoSlicesOfARowOverlap) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  // The child runs this test again up to here, so it takes the path from its parent.
  const TemporaryFolder folder;
  const char* inherited = std::getenv("CLFRAME_TEST_TRACE");
  const std::string path = inherited != nullptr ? inherited : (folder.path / "trace.json").string();
  if (inherited != nullptr) std::filesystem::remove(folder.path);
  setenv("CLFRAME_TEST_TRACE", path.c_str(), 1);
  ASSERT_EXIT(run_traced(path), testing::ExitedWithCode(0), "");

  std::map<std::string, std::multimap<double, double>> rows;
  int fills = 0;
  for (const auto& entry : nlohmann::json::parse(read_file(path))) {
    if (entry["ph"] != "X") continue;
    rows[entry["pid"].dump() + "/" + entry["tid"].dump()].emplace(entry["ts"], entry["dur"]);
    fills += entry["name"] == "clEnqueueFillBuffer" ? 1 : 0;
  }
  EXPECT_EQ(fills, kCommands);
  for (const auto& [row, slices] : rows) {
    double end = 0;
    for (const auto& [start, duration] : slices) {
      EXPECT_LE(end, start) << row;
      end = start + duration;
    }
  }
}

}  // namespace
}  // namespace test
