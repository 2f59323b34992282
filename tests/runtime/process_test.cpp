// Exit, fork, signals and memory: hazards to the process as a whole.
#if !defined(_WIN32)
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <random>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

class HazardToTheProcess : public Checked {
 protected:
  HazardToTheProcess() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};
using FakeProcess = HazardToTheProcess;

[[noreturn]] void exit_with_work_pending(bool shut_down) {
  static Bytes host(32 << 20);
  const Workplace place;
  const Id values = place.buffer(host.size());
  const Id gate = place.user_event();
  const Id event = make(clf_command_queue_read_buffer_async, place.queue, values, host, 1, 0,
                        kWhole, Words{gate});
  run(clf_event_set_callback, event, 2);
  if (shut_down) {
    clf_shut_down();
    if (attempt(clf_notifications_take, 100000).code != CLF_EXITING) std::_Exit(3);
  }
  std::exit(0);
}

TEST_F(HazardToTheProcess, ExitsWithTransfersCallbacksAndAnUnsetEventPending) {
  EXPECT_EXIT(exit_with_work_pending(false), testing::ExitedWithCode(0), "^$");
  EXPECT_EXIT(exit_with_work_pending(true), testing::ExitedWithCode(0), "^$");
}

#if !defined(_WIN32)
/// Exits while the driver may still be compiling launches that no one has flushed or waited for.
[[noreturn]] void exit_after_launches(bool closes, bool is_gated) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  auto place = std::make_unique<Workplace>();
  // A program that no driver has in its cache.
  const Id print = place->kernel(
      "kernel void k(int n) { if (n == 8 && get_global_id(0) == 0) "
      "printf(\"last %d\\n\", n); } // " +
      std::to_string(std::random_device()()));
  for (int n = 7; n <= 8; ++n) Launch{print, place->queue, {static_cast<Word>(n)}, {n}}.run();
  const Id gate = is_gated ? place->user_event() : Id();
  if (is_gated) run(clf_command_queue_marker, place->queue, Words{gate});
  if (closes) {
    print.close();
    place.reset();
  }
  std::exit(0);
}

TEST_F(HazardToTheProcess, ExitingLetsLaunchesEndAndPrint) {
  // The fake driver runs no kernel, and Oclgrind none that has not been flushed.
  const char* printed = on_fake_driver() || driver_name() == "oclgrind" ? "" : "last 8";
  EXPECT_EXIT(exit_after_launches(false, false), testing::ExitedWithCode(0), printed);
  EXPECT_EXIT(exit_after_launches(true, false), testing::ExitedWithCode(0), printed);
  EXPECT_EXIT(exit_after_launches(false, true), testing::ExitedWithCode(0), printed);
}

TEST_F(FakeProcess, PreparingForTheExitRunsAllThatNoGateHoldsBack) {
  fake("run on-flush");
  const Workplace place;
  const Id gate = place.user_event();
  run(clf_command_queue_marker, place.queue);
  clf_prepare_for_exit();
  EXPECT_EQ(fake_number("pending"), 0U);
  run(clf_command_queue_marker, place.queue);
  run(clf_command_queue_marker, place.queue, Words{gate});
  clf_prepare_for_exit();
  EXPECT_EQ(fake_number("pending"), 1U);
}

TEST_F(FakeProcess, PreparingForTheExitWaitsForTheUnmapOfClosedPinnedMemory) {
  const Workplace place;
  const Id pinned = make(clf_host_memory_allocate_pinned, place.context, 8);
  fake("hold");
  pinned.close();
  ASSERT_EQ(fake_number("pending"), 1U);
  const std::jthread slow_driver([] {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    fake("resume");
  });
  clf_prepare_for_exit();
  EXPECT_EQ(fake_number("pending"), 0U);
}

TEST_F(HazardToTheProcess, AForkedChildIsToldToSpawn) {
  const Workplace place;
  const Id values = place.buffer_from(Ints{1});
  const Id add = place.add_kernel();
  const Launch launch{add, place.queue, {1}, {values, values, values, 0}};
  launch.run();
  place.finish();
  const pid_t child = fork();
  if (child == 0) {
    const bool told =
        is(attempt(clf_command_queue_write_buffer, place.queue, values, Bytes(4), 0, kWhole),
           CLF_FORKED, {"spawn"}) &&
        is(attempt(clf_platform_all), CLF_FORKED, {}) && is(launch.attempt(), CLF_FORKED, {});
    values.close();
    place.queue.close();
    std::_Exit(told ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(place.read<int32_t>(values), Ints{0});
}

volatile std::sig_atomic_t last_signal = 0;

TEST_F(HazardToTheProcess, SignalHandlersSurviveTheDriversStart) {
  const auto signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR2, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
  struct sigaction own{};
  own.sa_handler = [](int number) { last_signal = number; };
  for (const int number : signals) sigaction(number, &own, nullptr);
  const Workplace place;
  const Id values = place.buffer_from(Floats{1});
  Launch{place.add_kernel(), place.queue, {1}, {values, values, values, 1}}.run();
  place.finish();
  for (const int number : signals) {
    for (int time = 0; time < 2; ++time) {
      last_signal = 0;
      ASSERT_EQ(std::raise(number), 0);
      EXPECT_EQ(int{last_signal}, number);
    }
  }
}

TEST_F(HazardToTheProcess, SignalHandlersSurviveContextsThatThreadsMakeAtOnce) {
  struct sigaction own{};
  own.sa_handler = [](int /*number*/) {};
  sigaction(SIGSEGV, &own, nullptr);
  {
    std::vector<std::jthread> threads(driver_name() == "oclgrind" ? 1 : 4);
    for (std::jthread& each : threads) each = std::jthread([] { const Workplace place; });
  }
  struct sigaction now{};
  sigaction(SIGSEGV, nullptr, &now);
  EXPECT_EQ(now.sa_handler, own.sa_handler);
}

using RealProcess = OnDevice;

TEST_F(RealProcess, AKernelThatDividesByZeroDoesNotEndTheProcess) {
  const Id values = buffer_from(Ints{0, 0});
  Launch{
      kernel("kernel void k(global int* x) { x[0] = 7 / x[0]; x[1] = 1; }"), queue, {1}, {values}}
      .run();
  EXPECT_EQ(read<int32_t>(values)[1], 1);
}

TEST_F(RealProcess, AValueThatIsReadBeforeABarrierIsKeptAcrossIt) {
  const Id reverse = kernel(R"(kernel void k(global int* x) {
    local int shared[8];
    const int i = get_local_id(0);
    shared[i] = x[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    const int mirrored = shared[7 - i];
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[i] = mirrored;
    barrier(CLK_LOCAL_MEM_FENCE);
    x[i] = shared[i];
  })");
  const Id values = buffer_from(Ints{0, 1, 2, 3, 4, 5, 6, 7});
  Launch{reverse, queue, {8}, {values}, {}, {8}}.run();
  EXPECT_EQ(read<int32_t>(values), (Ints{7, 6, 5, 4, 3, 2, 1, 0}));
}

Word resident_bytes() {
  Word pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

TEST_F(HazardToTheProcess, MemoryStaysFlatOverAMillionIgnoredEvents) {
  // Real drivers are too slow for a million, but would show as little as 100 bytes a command.
  const Word rounds = setting("CLFRAME_TEST_COMMANDS", on_fake_driver() ? 1000000 : 100000) / 1000;
  const Workplace place;
  const Id values = place.buffer(4);
  const Bytes host(4);
  clf_token token = 0;
  Word settled = 0;
  for (Word round = 0; round < rounds; ++round) {
    if (round == rounds / 5) settled = resident_bytes();
    for (int i = 0; i < 500; ++i) {
      make(clf_command_queue_marker_async, place.queue).close();
      make(clf_command_queue_write_buffer_async, place.queue, values, host, ++token, 0, kWhole)
          .close();
    }
    place.finish();
    take_notifications(0);
  }
  EXPECT_LT(resident_bytes(), settled + (Word{8} << 20));
}
#endif

[[noreturn]] void exit_with_one_leak() {
  setenv("CLFRAME_DEBUG", "leaks", 1);
  if (!get(clf_debug_reports_leaks)) std::_Exit(3);
  {
    const Workplace place;
    run(clf_object_set_origin, place.buffer(4), "closed.c:1");
    const Id collected = place.buffer(4);
    run(clf_object_set_origin, collected, "forgotten.c:2");
    clf_object_collect(collected);
    run(clf_object_set_origin, get(clf_context_create_user_event, place.context), "open.c:3");
  }
  std::exit(0);
}

class ListsOnlyTheLeaks {
 public:
  using is_gtest_matcher = void;
  bool MatchAndExplain(const std::string& report, std::ostream* /*why*/) const {
    return has(report, {"Buffer", "forgotten.c:2", "Event", "open.c:3"}) &&
           !has(report, {"closed.c"});
  }
  void DescribeTo(std::ostream* out) const { *out << "lists only the leaks"; }
  void DescribeNegationTo(std::ostream* out) const { *out << "doesn't"; }
};

TEST(FakeLeakReport, ListsWhatWasNeverClosedAndWhereItWasMade) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(exit_with_one_leak(), testing::ExitedWithCode(0), ListsOnlyTheLeaks());
}

TEST_F(FakeProcess, ADriverThatIsNeverWaitedForKeepsABoundedBacklog) {
  fake("run on-flush");
  const Workplace place;
  const Id empty = place.kernel("kernel void k() {}");
  const Launch launch{empty, place.queue, {1}};
  for (int i = 0; i < 30000; ++i) launch.run();
  EXPECT_LT(fake_number("pending"), 11000U);
}

TEST_F(FakeProcess, ShuttingDownWakesTheThreadThatWaitsForNotifications) {
  const std::jthread waiter(
      [] { EXPECT_ERROR(attempt(clf_notifications_take, ~Word{0}), CLF_EXITING); });
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  clf_shut_down();
}

#if defined(__linux__)
auto threads() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

TEST_F(FakeProcess, AThreadThatFinishedAQueueDoesNotEndAndIsUsedAgain) {
  const Workplace place;
  const auto free_behind_failed_marker = [&] {
    const Id memory = make(clf_context_svm_alloc, place.context, 64);
    run(clf_command_queue_svm_mem_fill, place.queue, memory, Bytes(4), kWhole);
    fake("fail-command -5");
    memory.close();
    ASSERT_TRUE(eventually([] { return fake_number("live svm") == 0; }));
  };
  // This starts the watcher's thread.
  run(clf_event_set_callback, place.user_event(), 1);
  await_last(1);
  const auto at_first = threads();
  constexpr int kRounds = 20;
  for (int i = 0; i < kRounds; ++i) free_behind_failed_marker();
  EXPECT_GE(calls("clFinish"), kRounds);
  EXPECT_GT(threads(), at_first);
  EXPECT_LT(threads(), at_first + kRounds);
}

// It has no fixture, whose check for leaks would fail: nothing is released after the shutdown.
TEST(FakeShutdown, TheWatchersThreadDoesNotEndWhileDriversAreTornDown) {
  const Workplace place;
  const Id gate = place.user_event();
  const auto at_first = threads();
  run(clf_event_set_callback, gate, 1);
  const auto with_watcher = threads();
  ASSERT_GT(with_watcher, at_first);
  clf_shut_down();
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_EQ(threads(), with_watcher);
}
#endif

}  // namespace
}  // namespace test
