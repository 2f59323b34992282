// Decides when a language's garbage collector should run. A collector sees only small wrapper
// objects, not the device and host memory behind them, so it would otherwise run far too late.
#pragma once

#include <cstdint>

namespace clframe::usage {

/// Counts `size` bytes as held for as long as the Charge lives.
class Charge {
 public:
  explicit Charge(std::uint64_t size);
  ~Charge();
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

 private:
  std::uint64_t size_;
};

/// Whether the held memory has grown so much that some of it may belong to forgotten objects. It
/// is true once for each such growth, and never if CLFRAME_COLLECT is "off".
bool wants_collection();

/// Records that a collector has closed an object which may have kept memory alive.
void note_collected() noexcept;

}  // namespace clframe::usage
