#include <algorithm>
#include <cstring>
#include <random>
#include <set>
#include <span>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

uint8_t* allocate(Word size, Word alignment = 1) {
  return static_cast<uint8_t*>(get(clf_frame_allocate, size, alignment));
}

/// The protocol of base.h, as Java and Rust follow it.
uint8_t* allocate_inline(Word size, Word alignment) {
  clf_frame& stack = *frame();
  const Word start = (stack.cursor + alignment - 1) & ~(alignment - 1);
  if (start > stack.limit || size > stack.limit - start) return allocate(size, alignment);
  stack.cursor = start + size;
  return from_word<uint8_t*>(start);
}

struct Block {
  std::span<uint8_t> bytes;
  uint8_t filling;
};

struct Level {
  bool is_inline;
  Word mark, cursor, limit;
  std::vector<Block> blocks;
};

Level open_level(bool is_inline) {
  Level level{is_inline, 0, frame()->cursor, frame()->limit, {}};
  if (!is_inline) level.mark = get(clf_frame_open);
  return level;
}

void close_level(const Level& level) {
  for (const Block& block : level.blocks) {
    ASSERT_EQ(std::string_view(reinterpret_cast<char*>(block.bytes.data()), block.bytes.size()),
              std::string(block.bytes.size(), static_cast<char>(block.filling)));
  }
  if (!level.is_inline) {
    run(clf_frame_close, level.mark);
  } else if (frame()->limit == level.limit) {
    frame()->cursor = level.cursor;
  } else {
    run(clf_frame_rewind, level.cursor);
  }
  ASSERT_EQ(frame()->cursor, level.cursor);
  ASSERT_EQ(frame()->limit, level.limit);
}

TEST(Frame, RandomNestingKeepsBlocksAlignedApartAndInPlace) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::vector<Level> levels{open_level(false)};
    for (int step = 0; step < 400; ++step) {
      const unsigned choice = random() % 8;
      if (choice == 0) {
        levels.push_back(open_level(random() % 2 == 0));
      } else if (choice == 1 && levels.size() > 1) {
        close_level(levels.back());
        levels.pop_back();
      } else {
        const Word size = random() % (Word{1} << random() % 19);
        const Word alignment = Word{1} << random() % 13;
        uint8_t* start = (random() % 2 == 0 ? allocate : allocate_inline)(size, alignment);
        ASSERT_NE(start, nullptr);
        ASSERT_EQ(std::bit_cast<Word>(start) % alignment, 0U);
        ASSERT_LE(frame()->cursor, frame()->limit);
        const auto filling = static_cast<uint8_t>(step);
        std::memset(start, filling, size);
        levels.back().blocks.push_back({{start, size}, filling});
      }
    }
    std::for_each(levels.rbegin(), levels.rend(), close_level);
  }
}

TEST(Frame, GrowsPastAnyFixedSizeAndGivesLargeChunksBack) {
  const Level level = open_level(false);
  constexpr Word kSize = Word{3} << 30;
  uint8_t* start = allocate(kSize, 4096);
  start[0] = start[kSize - 1] = 1;
  close_level(level);
  allocate(frame()->limit - frame()->cursor + 1);
  EXPECT_LT(frame()->limit - frame()->cursor, kSize / 16);
}

TEST(Frame, AllocatesNothingEvenWhenTheChunkIsFull) {
  const Level outer = open_level(false);
  allocate(frame()->limit - frame()->cursor);
  const Level inner = open_level(true);
  EXPECT_NE(allocate(0), nullptr);
  EXPECT_EQ(std::bit_cast<Word>(allocate(0, 4096)) % 4096, 0U);
  close_level(inner);
  close_level(outer);
}

TEST(Frame, RefusesSizesThatOverflow) {
  for (const Word size : {~Word{0}, ~Word{0} - 4095, ~Word{0} - frame()->cursor, Word{1} << 63}) {
    for (const Word alignment : {1, 4096}) {
      EXPECT_NE(attempt(clf_frame_allocate, size, alignment).code, CLF_SUCCESS) << size;
    }
  }
  EXPECT_NE(attempt(clf_frame_allocate, 1, Word{1} << 63).code, CLF_SUCCESS);
  EXPECT_NE(allocate(8), nullptr);
}

TEST(Frame, RefusesAlignmentsThatAreNotPowersOfTwo) {
  for (const Word alignment : {0, 3, 24, 4097}) {
    EXPECT_ERROR(attempt(clf_frame_allocate, 8, alignment), CLF_INVALID_ARGUMENT, "power of two");
  }
}

TEST(Frame, ClosingOutOfOrderClosesNothing) {
  const Word outer = get(clf_frame_open);
  const Word inner = get(clf_frame_open);
  uint8_t* block = allocate(1);
  *block = 7;
  EXPECT_ERROR(attempt(clf_frame_close, outer), CLF_FRAME_ORDER);
  EXPECT_EQ(*block, 7);
  run(clf_frame_close, inner);
  EXPECT_ERROR(attempt(clf_frame_close, inner), CLF_FRAME_ORDER);
  run(clf_frame_close, outer);
  EXPECT_ERROR(attempt(clf_frame_close, outer), CLF_FRAME_ORDER);
}

TEST(Frame, AStaleMarkDoesNotCloseTheFrameThatTookItsPlace) {
  const Word stale = get(clf_frame_open);
  run(clf_frame_close, stale);
  const Word fresh = get(clf_frame_open);
  EXPECT_ERROR(attempt(clf_frame_close, stale), CLF_FRAME_ORDER);
  run(clf_frame_close, fresh);
}

TEST(Frame, RefusesToRewindToAPlaceItNeverHad) {
  EXPECT_NE(attempt(clf_frame_rewind, 8).code, CLF_SUCCESS);
}

TEST(Frame, ShortThreadsReuseStacksAndFindThemEmpty) {
  std::set<std::pair<clf_frame*, Word>> seen;
  for (int i = 0; i < 200; ++i) {
    std::thread([&] {
      seen.emplace(frame(), frame()->cursor);
      get(clf_frame_open);
      allocate(100000);
    }).join();
  }
  EXPECT_LE(seen.size(), 64U);
}

}  // namespace
}  // namespace test
