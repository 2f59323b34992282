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
  _mm_sfence();
#endif
  std::memcpy(destination + done, source + done, size - done);
}

void copy_piece(char* destination, const char* source, std::uint64_t size) {
  if (is_in_ring(source)) {
    stream(destination, source, size);
  } else {
    std::memcpy(destination, source, size);
  }
}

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
  bool copy(char* destination, const char* source, std::uint64_t size) {
    const std::unique_lock turn(turn_, std::try_to_lock);
    if (!turn) return false;
    destination_ = destination;
    source_ = source;
    size_ = size;
    pieces_ = (size + kPiece - 1) / kPiece;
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
      copy_piece(destination_ + start, source_ + start, std::min(kPiece, size_ - start));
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
  char* destination_ = nullptr;
  const char* source_ = nullptr;
  std::uint64_t size_ = 0;
  std::uint64_t pieces_ = 0;
  std::atomic<std::uint64_t> unclaimed_{0};
  std::atomic<std::uint64_t> unfinished_{0};
  std::atomic<unsigned> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
};

}  // namespace

void copy_memory(void* destination, const void* source, std::uint64_t size) {
  static const bool has_cores = os::usable_cores() > 2;
  bool is_done = size == 0;
  if (size >= kSmallestShared && has_cores && !process::is_forked()) {
    attempt([&] {
      is_done = immortal<Crew>().copy(static_cast<char*>(destination),
                                      static_cast<const char*>(source), size);
    });
  }
  if (!is_done) copy_piece(static_cast<char*>(destination), static_cast<const char*>(source), size);
}

}  // namespace clframe
