#include "memory/usage.hpp"

#include <algorithm>
#include <atomic>

namespace clframe::usage {
namespace {

constexpr std::uint64_t kLeastGrowth = std::uint64_t{256} << 20;

std::atomic<std::uint64_t> held{0};
/// Threads may overwrite each other here, which only moves the next advice.
std::atomic<std::uint64_t> lowest{0};

}  // namespace

Charge::Charge(std::uint64_t size) : size_(size) { held += size; }

Charge::~Charge() {
  const std::uint64_t now = held -= size_;
  if (now < lowest) lowest = now;
}

bool wants_collection() {
  const std::uint64_t now = held;
  const std::uint64_t base = lowest;
  if (now <= base + std::max(kLeastGrowth, base / 2)) return false;
  lowest = now;
  return true;
}

}  // namespace clframe::usage
