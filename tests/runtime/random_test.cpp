// Random operations, misuse and driver faults included, on objects that all the threads share.
// CLFRAME_TEST_OPERATIONS, CLFRAME_TEST_THREADS and CLFRAME_TEST_SEED make other runs.
#include <atomic>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "support/fixtures.hpp"

namespace test {
namespace {

enum Shelf : size_t {
  kContext,
  kQueue,
  kBuffer,
  kImage,
  kKernel,
  kEvent,
  kSvm,
  kMapping,
  kPool,
  kShelves
};

/// The memory that is lent out. It is freed as soon as the runtime says so.
class Loans {
 public:
  std::pair<clf_token, uint8_t*> open(Word size) {
    const std::lock_guard lock(mutex_);
    Bytes& memory = memory_[++last_] = Bytes(size);
    return {last_, memory.data()};
  }
  void close(clf_token token) {
    const std::lock_guard lock(mutex_);
    memory_.erase(token);
  }
  size_t count() {
    const std::lock_guard lock(mutex_);
    return memory_.size();
  }

 private:
  std::mutex mutex_;
  std::map<clf_token, Bytes> memory_;
  clf_token last_ = 0;
};

struct World {
  /// Ends the user event that the threads may be waiting for, and serves the notifications.
  void tend() {
    for (const Notification& notification : take_notifications(1)) {
      if ((notification.flags & CLF_NOTIFY_LAST) != 0) loans.close(notification.token);
    }
    const Id event(gate.exchange(0));
    if (++tended % 2 == 0) attempt(clf_event_set_status, event, tended % 8 == 0 ? -7 : 0);
  }

  std::array<std::array<std::atomic<clf_id>, 4>, kShelves> shelves{};
  /// The one user event that may be unset.
  std::atomic<clf_id> gate = 0;
  Loans loans;
  Word tended = 0;
};

class Player {
 public:
  Player(World& world, Word seed) : world(world), random_(seed) {}

  Word below(Word limit) { return random_() % limit; }
  /// Mostly a small multiple of 4.
  Word size() { return below(30) != 0 ? 4 + 4 * below(16) : ~below(300) >> below(2); }
  Word offset() { return below(4) != 0 ? 0 : size(); }

  /// Mostly an object from that shelf, which may have been closed.
  clf_id pick(Shelf shelf) {
    if (below(200) == 0) return random_();
    return slot(below(50) != 0 ? shelf : any_shelf());
  }

  Shelf any_shelf() { return static_cast<Shelf>(1 + below(kShelves - 1)); }
  Words waits() { return below(4) != 0 ? Words{} : Words{pick(kEvent)}; }
  void put(Shelf shelf, clf_id id) { clf_object_close(slot(shelf).exchange(id)); }

  Value argument() {
    if (below(30) == 0) return {static_cast<uint32_t>(below(CLF_ARG_STRUCT)), pick(kImage)};
    return {CLF_ARG_OBJECT, pick(below(4) != 0 ? kBuffer : kSvm)};
  }

  Launch launch() {
    return {pick(kKernel),
            pick(kQueue),
            {4},
            {argument(), argument(), argument(), 1.0 * below(3)},
            waits()};
  }

  /// Gives the operation a token, and memory that lasts until that is let go.
  void lend(const std::function<void(const Argument&, clf_token)>& operation) {
    const Word count = 4 + 4 * below(16);
    const auto [token, memory] = world.loans.open(count);
    try {
      operation({memory, count}, token);
    } catch (const Failed&) {
      world.loans.close(token);
      throw;
    }
  }

  World& world;

 private:
  std::atomic<clf_id>& slot(Shelf shelf) { return world.shelves.at(shelf).at(below(4)); }

  std::mt19937_64 random_;
};

void renew_context(Player& p) {
  const Id context = p.below(100) == 0 ? make(clf_context_create, Words{get(clf_device_preferred)})
                                       : make(clf_object_share, p.pick(kContext));
  for (int i = 0; i < 8; ++i) p.put(kContext, get(clf_object_share, context));
}

void gate_a_queue(Player& p) {
  const Id event = make(clf_context_create_user_event, p.pick(kContext));
  const Id marker = make(clf_command_queue_marker_async, p.pick(kQueue), Words{event});
  p.put(kEvent, get(clf_object_share, marker));
  clf_object_close(p.world.gate.exchange(get(clf_object_share, event)));
}

void lend_host_memory(Player& p) {
  const Id memory = p.below(2) == 0 ? make(clf_host_memory_allocate, 16)
                                    : make(clf_host_memory_allocate_pinned, p.pick(kContext), 16);
  p.lend([&](const Argument&, clf_token token) {
    p.put(kEvent, get(clf_command_queue_read_buffer_async, p.pick(kQueue), p.pick(kBuffer),
                      view_of<char>(memory).data(), 16, token, 0, kWhole, p.waits()));
  });
}

void transfer_in_steps(Player& p) {
  const Id transfer = make(clf_transfer_begin, p.pick(kQueue), p.pick(kBuffer), p.below(2), 8,
                           p.offset(), kWhole, p.waits());
  while (p.below(8) != 0 && get(clf_transfer_next, transfer).size != 0) {
  }
}

void disturb_the_driver(Player& p) {
  const char* commands[] = {
      "fail * 1",        "fail * 2",       "fail * 4",        "fail-command -5",
      "callbacks early", "callbacks late", "callbacks never", "callbacks wrong-status",
      "run at-once",     "run on-flush"};
  fake(p.below(50) == 0 ? "hold" : commands[p.below(std::size(commands))]);
}

using Host = const Argument&;
using Operation = void (*)(Player&);

constexpr Operation kOperations[] = {
    renew_context,
    gate_a_queue,
    lend_host_memory,
    transfer_in_steps,
    disturb_the_driver,
    [](Player& p) {
      (p.below(2) == 0 ? clf_object_close : clf_object_collect)(p.pick(p.any_shelf()));
    },
    [](Player& p) {
      const Shelf shelf = p.any_shelf();
      p.put(shelf, get(clf_object_share, p.pick(shelf)));
    },
    [](Player& p) {
      p.put(kQueue, get(clf_context_create_command_queue, p.pick(kContext), 0, p.below(4)));
    },
    [](Player& p) { p.put(kBuffer, get(clf_context_create_buffer, p.pick(kContext), p.size())); },
    [](Player& p) {
      p.put(kBuffer, get(clf_context_buffer_from, p.pick(kContext), Bytes(64), 0, p.size()));
    },
    [](Player& p) {
      p.lend([&](Host host, clf_token token) {
        p.put(kBuffer, get(clf_context_buffer_using, p.pick(kContext), host, token, 0, kWhole));
      });
    },
    [](Player& p) {
      const clf_buffer_region region{p.offset(), p.size()};
      p.put(kBuffer, get(clf_buffer_create_sub_buffer, p.pick(kBuffer), &region));
    },
    [](Player& p) { p.put(kPool, get(clf_context_create_buffer_pool, p.pick(kContext))); },
    [](Player& p) { p.put(kBuffer, get(clf_buffer_pool_take, p.pick(kPool), p.size())); },
    [](Player& p) { run(clf_buffer_pool_trim, p.pick(kPool)); },
    [](Player& p) {
      p.put(kImage, get(clf_context_create_image, p.pick(kContext), &kRgba8, &kFourByFour));
    },
    [](Player& p) { p.put(kSvm, get(clf_context_svm_alloc, p.pick(kContext), p.size())); },
    [](Player& p) { p.put(kSvm, get(clf_svm_memory_slice, p.pick(kSvm), p.offset(), kWhole)); },
    [](Player& p) {
      const Id program = make(clf_context_build, p.pick(kContext), kAddSource);
      p.put(kKernel, get(clf_program_create_kernel, program, "add"));
    },
    [](Player& p) { p.put(kKernel, get(clf_kernel_duplicate, p.pick(kKernel))); },
    [](Player& p) { p.launch().run(); },
    [](Player& p) { p.put(kEvent, get(clf_object_share, p.launch().start())); },
    [](Player& p) { set_arguments(p.pick(kKernel), p.launch().values); },
    [](Player& p) { run(clf_command_queue_task, p.pick(kQueue), p.pick(kKernel), p.waits()); },
    [](Player& p) {
      run(clf_command_queue_read_buffer, p.pick(kQueue), p.pick(kBuffer), Bytes(32), p.offset(),
          p.size(), p.waits());
    },
    [](Player& p) {
      p.lend([&](Host host, clf_token token) {
        p.put(kEvent, get(clf_command_queue_write_buffer_async, p.pick(kQueue), p.pick(kBuffer),
                          host, token, p.offset(), kWhole, p.waits()));
      });
    },
    [](Player& p) {
      p.lend([&](Host host, clf_token token) {
        p.put(kEvent, get(clf_command_queue_read_image_async, p.pick(kQueue), p.pick(kImage), host,
                          token, Words{p.below(4), p.below(5)}, kNone, p.offset()));
      });
    },
    [](Player& p) {
      run(clf_command_queue_read_buffer_rect, p.pick(kQueue), p.pick(kBuffer), Bytes(48),
          Words{p.size(), 1 + p.below(2)}, Words{p.offset()}, Words{p.offset(), p.below(2)},
          p.offset(), 0, p.offset());
    },
    [](Player& p) {
      run(clf_command_queue_copy_buffer, p.pick(kQueue), p.pick(kBuffer), p.pick(kBuffer),
          p.offset(), p.offset(), p.size(), p.waits());
    },
    [](Player& p) {
      run(clf_command_queue_svm_mem_fill, p.pick(kQueue), p.pick(kSvm), Bytes(4), kWhole,
          p.waits());
    },
    [](Player& p) {
      p.put(kMapping, get(clf_command_queue_map_buffer_async, p.pick(kQueue), p.pick(kBuffer), 0,
                          p.offset(), kWhole, p.waits()));
    },
    [](Player& p) {
      p.put(kMapping, get(clf_command_queue_svm_map, p.pick(kQueue), p.pick(kSvm)));
    },
    [](Player& p) { get(clf_object_view, p.pick(kMapping)); },
    [](Player& p) { p.put(kEvent, get(clf_mapping_unmap, p.pick(kMapping), p.waits())); },
    [](Player& p) { run(clf_event_wait, p.pick(kEvent)); },
    [](Player& p) { run(clf_command_queue_finish, p.pick(kQueue)); },
    [](Player& p) {
      p.lend([&](Host, clf_token token) { run(clf_event_set_callback, p.pick(kEvent), token); });
    },
    [](Player& p) { p.put(kQueue, get(clf_event_command_queue, p.pick(kEvent))); },
    [](Player& p) { p.put(kBuffer, get(clf_mem_object_associated_memobject, p.pick(kBuffer))); },
    [](Player& p) { make(clf_kernel_program, p.pick(kKernel)).close(); },
};

using FakeRandom = Checked;

TEST_F(FakeRandom, OperationsNeitherCrashNorLeakNorMisuseTheDriver) {
  const Word threads = setting("CLFRAME_TEST_THREADS", 4);
  const Word operations = setting("CLFRAME_TEST_OPERATIONS", 100000);
  World world;
  std::array<std::atomic<Word>, std::size(kOperations)> successes{};
  const auto play = [&](Word seed) {
    Player player(world, seed);
    for (Word step = 0; step < operations / threads; ++step) {
      const FrameScope scope;
      const Word choice = player.below(std::size(kOperations));
      try {
        kOperations[choice](player);
        ++successes.at(choice);
      } catch (const Failed& failure) {
        ASSERT_NE(failure.code, CLF_INTERNAL_ERROR) << failure.what();
      }
    }
  };
  fake("reuse-handles");
  const Id first_context = make(clf_context_create, Words{get(clf_device_preferred)});
  for (auto& slot : world.shelves[kContext]) slot = get(clf_object_share, first_context);
  {
    // Setting a user event may wait for an unmap, so the tender can't be the one to end a "hold".
    const std::jthread resumer([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        fake("resume");
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
    });
    const std::jthread tender([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) world.tend();
    });
    std::vector<std::jthread> players;
    players.reserve(threads);
    for (Word i = 0; i < threads; ++i)
      players.emplace_back(play, 100 * setting("CLFRAME_TEST_SEED", 1) + i);
  }
  fake("resume");
  for (auto& shelf : world.shelves) {
    for (auto& slot : shelf) clf_object_close(slot);
  }
  EXPECT_TRUE(eventually([&] {
    world.tend();
    return world.loans.count() == 0;
  })) << world.loans.count()
      << " loans are left";
  for (size_t i = 0; i < successes.size(); ++i) EXPECT_GT(successes.at(i), 0U) << "operation " << i;
}

}  // namespace
}  // namespace test
