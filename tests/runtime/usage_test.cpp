// When the runtime advises a language to run its garbage collector.
#include "support/fixtures.hpp"

namespace test {
namespace {

constexpr Word kMebibyte = Word{1} << 20;

/// The policy remembers the whole process's history, so each test needs a process of its own.
class FakeUsage : public OnDevice {
 protected:
  /// Allocates as a language does: it collects the forgotten buffers when that is advised.
  clf_id allocate(Word mebibytes) {
    clf_id made = 0;
    EXPECT_EQ(clf_context_create_buffer(frame(), context, mebibytes * kMebibyte, 0, &made), 0);
    if ((std::exchange(frame()->advice, 0) & CLF_ADVICE_COLLECT) != 0) {
      ++collections;
      for (const clf_id each : std::exchange(forgotten, {})) clf_object_collect(each);
    }
    return made;
  }

  /// Forgets a buffer of 100 MiB in each turn, and returns the most that were ever waiting.
  std::size_t most_forgotten(Word temporary_mebibytes) {
    std::size_t most = 0;
    for (int turn = 0; turn < 500; ++turn) {
      const clf_id made = allocate(100);
      forgotten.push_back(made);
      if (temporary_mebibytes != 0) clf_object_close(allocate(temporary_mebibytes));
      most = std::max(most, forgotten.size());
    }
    return most;
  }

  void TearDown() override {
    for (const clf_id each : forgotten) clf_object_collect(each);
    OnDevice::TearDown();
  }

  std::vector<clf_id> forgotten;
  int collections = 0;
};

TEST_F(FakeUsage, AWorkingSetThatIsClosedStopsTheAdvice) {
  for (int turn = 0; turn < 100; ++turn) {
    const clf_id in = allocate(turn % 2 == 0 ? 150 : 400);
    clf_object_close(allocate(150));
    clf_object_close(in);
  }
  EXPECT_LE(collections, 3);
}

TEST_F(FakeUsage, SoDoesOneThatReferenceCountingFrees) {
  clf_id state = allocate(300);
  for (int turn = 0; turn < 100; ++turn) clf_object_collect(std::exchange(state, allocate(300)));
  clf_object_collect(state);
  EXPECT_LE(collections, 3);
}

TEST_F(FakeUsage, ForgottenMemoryStaysBounded) { EXPECT_LE(most_forgotten(0), 10U); }

TEST_F(FakeUsage, ClosedTemporariesDoNotHideForgottenMemory) {
  EXPECT_LE(most_forgotten(300), 12U);
}

TEST_F(FakeUsage, OneHugeBufferDoesNotExcuseAsMuchForgottenMemory) {
  clf_object_close(allocate(15'000));
  EXPECT_LE(most_forgotten(0), 30U);
}

}  // namespace
}  // namespace test
