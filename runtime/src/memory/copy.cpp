#include "memory/copy.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstring>
#include <thread>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "base/failure.hpp"
#include "base/process.hpp"
#include "memory/rings.hpp"
#include "os/os.hpp"

namespace clframe {
namespace {

constexpr std::uint64_t kPiece = std::uint64_t{128} << 10;
constexpr std::uint64_t kSmallestShared = 4 * kPiece;
constexpr unsigned kMostThreads = 12;
/// How long a thread spins before it sleeps. A transfer's next copy usually comes sooner than a
/// sleeping thread could wake.
constexpr std::chrono::microseconds kLingering{1000};

/// Writes past the cache, which spares reading the destination first. That speeds a download up by
/// a third, but slows an upload down, as the device takes a slot's bytes from the cache.
void stream(char* destination, const char* source, std::uint64_t size) {
  std::uint64_t done = 0;
#if defined(__SSE2__)
  constexpr std::uint64_t kLine = 64;
  done = std::min(size, (kLine - (reinterpret_cast<std::uintptr_t>(destination) % kLine)) % kLine);
  std::memcpy(destination, source, done);
  for (; size - done >= kLine; done += kLine) {
    auto* line = reinterpret_cast<__m128i*>(destination + done);
    const auto* from = reinterpret_cast<const __m128i*>(source + done);
    for (std::uint64_t i = 0; i < kLine / sizeof(__m128i); ++i)
      _mm_stream_si128(line + i, _mm_loadu_si128(from + i));
  }
#endif
  std::memcpy(destination + done, source + done, size - done);
}

/// Makes what `stream` wrote visible to other threads.
void end_streaming() {
#if defined(__SSE2__)
  _mm_sfence();
#endif
}

/// A copy between a box and its bytes without gaps.
struct Job {
  [[nodiscard]] std::uint64_t size() const { return box.sides[0] * box.sides[1] * box.sides[2]; }

  /// Copies that many of the packed bytes, from `start` on.
  void run(std::uint64_t start, std::uint64_t size) const {
    constexpr std::uint64_t kShortestStreamed = 1024;
    const bool streams =
        box.sides[0] >= kShortestStreamed && is_in_ring(packs ? memory + box.start : packed);
    for (const std::uint64_t end = start + size; start < end;) {
      const std::uint64_t row = start / box.sides[0];
      const std::uint64_t column = start % box.sides[0];
      char* place = memory + box.start + (row / box.sides[1] * box.slice_pitch) +
                    (row % box.sides[1] * box.row_pitch) + column;
      const std::uint64_t length = std::min(box.sides[0] - column, end - start);
      char* destination = packs ? packed + start : place;
      const char* source = packs ? place : packed + start;
      if (streams) {
        stream(destination, source, length);
      } else {
        std::memcpy(destination, source, length);
      }
      start += length;
    }
    if (streams) end_streaming();
  }

  char* memory;
  Box box;
  char* packed;
  bool packs;
};

/// The threads that help with a copy.
class Crew {
 public:
  Crew() {
    const unsigned cores = os::usable_cores();
    for (unsigned i = 1; i < std::min(cores - (cores / 4), kMostThreads); ++i) {
      attempt([&] { std::thread([this] { work(); }).detach(); });
    }
  }

  /// Copies with all the threads. Gives false, and copies nothing, if another copy is using them.
  bool copy(const Job& job) {
    const std::unique_lock turn(turn_, std::try_to_lock);
    if (!turn) return false;
    job_ = &job;
    pieces_ = (job.size() + kPiece - 1) / kPiece;
    unfinished_ = pieces_;
    unclaimed_ = pieces_;
    if (sleepers_ != 0) {
      const std::lock_guard lock(mutex_);
      wake_.notify_all();
    }
    copy_pieces();
    while (unfinished_ != 0) std::this_thread::yield();
    return true;
  }

 private:
  // A copy can't end while a piece is claimed, so the plain members are safe to read after a claim.
  void copy_pieces() {
    for (std::uint64_t left = unclaimed_; left != 0;) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      const std::uint64_t start = (pieces_ - left) * kPiece;
      job_->run(start, std::min(kPiece, job_->size() - start));
      --unfinished_;
      left = unclaimed_;
    }
  }

  [[noreturn]] void work() {
    for (;;) {
      copy_pieces();
      const auto until = std::chrono::steady_clock::now() + kLingering;
      while (unclaimed_ == 0 && std::chrono::steady_clock::now() < until) os::relax();
      if (unclaimed_ != 0) continue;
      std::unique_lock lock(mutex_);
      ++sleepers_;
      // A woken thread goes back to spinning, even if it was too late to help with this copy.
      if (unclaimed_ == 0) wake_.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions)
      --sleepers_;
    }
  }

  std::mutex turn_;
  const Job* job_ = nullptr;
  std::uint64_t pieces_ = 0;
  std::atomic<std::uint64_t> unclaimed_{0};
  std::atomic<std::uint64_t> unfinished_{0};
  std::atomic<unsigned> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
};

}  // namespace

void copy_memory(void* destination, const void* source, std::uint64_t size) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): a box that is packed is only read.
  auto* from = static_cast<char*>(const_cast<void*>(source));
  if (size != 0) copy_box(from, Box({size, 1, 1}, 0, 0), static_cast<char*>(destination), true);
}

void copy_box(char* memory, const Box& box, char* packed, bool packs) {
  static const bool has_cores = os::usable_cores() > 2;
  Job job{memory, box, packed, packs};
  // A box without gaps is copied as one row.
  if (box.end() - box.start == job.size()) job.box.sides = {job.size(), 1, 1};
  bool is_done = false;
  if (job.size() >= kSmallestShared && has_cores && !process::is_forked())
    attempt([&] { is_done = immortal<Crew>().copy(job); });
  if (!is_done) job.run(0, job.size());
}

}  // namespace clframe
