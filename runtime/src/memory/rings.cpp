#include "memory/rings.hpp"

#include <algorithm>

#include "os/os.hpp"

namespace clframe {
namespace {

constexpr unsigned kMostRings = 4;

/// The smallest transfer that gains from staging with this many cores; CLF_WHOLE if none does.
/// Drivers download faster than they upload, so it takes more cores to overtake them.
std::uint64_t smallest_staged(unsigned cores, bool is_write) {
  if (cores < (is_write ? 4 : 6)) return CLF_WHOLE;
  return std::uint64_t{cores < 8 ? 16U : 4U} << 20;
}

/// The address of each ring in the process. An element is 0 while it is free, and `kReserved`
/// while its ring is being allocated.
std::array<std::atomic<std::uintptr_t>, kMostRings> ring_starts{};
constexpr std::uintptr_t kReserved = ~std::uintptr_t{0} / 2;

/// The rings of a context that no transfer is using.
struct IdleRings {
  explicit IdleRings(ContextState& /*context*/) {}

  std::mutex mutex;
  std::vector<std::shared_ptr<PinnedMemory>> rings;
};

}  // namespace

bool wants_staging(ContextState& context, std::uint64_t size, bool is_write) {
  static const os::Switch choice = os::environment_switch("CLFRAME_STAGING");
  static const unsigned cores = os::usable_cores();
  if (choice != os::Switch::Auto) return choice == os::Switch::On && size != 0;
  return size >= smallest_staged(cores, is_write) && context.is_discrete();
}

std::shared_ptr<PinnedMemory> borrow_ring(ContextState& context) {
  {
    auto& idle = context.part<IdleRings>();
    const std::lock_guard lock(idle.mutex);
    if (!idle.rings.empty()) {
      auto ring = std::move(idle.rings.back());
      idle.rings.pop_back();
      return ring;
    }
  }
  for (std::atomic<std::uintptr_t>& start : ring_starts) {
    if (std::uintptr_t none = 0; !start.compare_exchange_strong(none, kReserved)) continue;
    PinnedMemory* memory = nullptr;
    attempt([&] { memory = new PinnedMemory(context, kRingSize); });
    start = memory != nullptr ? reinterpret_cast<std::uintptr_t>(memory->data()) : 0;
    if (memory == nullptr) break;
    return {memory, [&start](const PinnedMemory* gone) {
              delete gone;
              start = 0;
            }};
  }
  return nullptr;
}

void give_back_ring(ContextState& context, std::shared_ptr<PinnedMemory> ring) {
  auto& idle = context.part<IdleRings>();
  const std::lock_guard lock(idle.mutex);
  idle.rings.push_back(std::move(ring));
}

bool is_in_ring(const char* address) {
  return std::ranges::any_of(ring_starts, [&](std::uintptr_t start) {
    return start != 0 && reinterpret_cast<std::uintptr_t>(address) - start < kRingSize;
  });
}

}  // namespace clframe
