#include "os/foreign_call.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace clframe::os {
namespace {

enum class Convention : std::uint8_t { SystemV, Windows, Arm, AppleArm, Unknown };

#if defined(__aarch64__) && defined(__APPLE__)
constexpr Convention kConvention = Convention::AppleArm;
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
constexpr Convention kConvention = Convention::Arm;
#elif defined(_WIN64)
constexpr Convention kConvention = Convention::Windows;
#elif defined(__x86_64__)
constexpr Convention kConvention = Convention::SystemV;
#else
constexpr Convention kConvention = Convention::Unknown;
#endif

constexpr bool kIsWindows = kConvention == Convention::Windows;
constexpr bool kIsArm = kConvention == Convention::Arm || kConvention == Convention::AppleArm;
/// Windows gives registers by position, so there all arguments count as being on the stack.
constexpr std::size_t kIntegerRegisters = kIsWindows ? 0 : (kIsArm ? 8 : 6);
constexpr std::size_t kSlotSize = sizeof(std::uint64_t);

/// The room that a number takes on the stack. Only Apple packs small ones.
constexpr std::size_t room_for(std::size_t size) {
  return kConvention == Convention::AppleArm ? size : kSlotSize;
}

template <class T, std::size_t>
using Repeated = T;

template <class Result, std::size_t... I, std::size_t... R, std::size_t... S>
Result spread(void* function, const std::uint64_t* integers, const std::uint64_t* reals,
              const std::uint64_t* stack, std::index_sequence<I...> /*integers*/,
              std::index_sequence<R...> /*reals*/, std::index_sequence<S...> /*stack*/) {
  using Prototype = Result (*)(Repeated<std::uint64_t, I>..., Repeated<double, R>...,
                               Repeated<std::uint64_t, S>...);
  return reinterpret_cast<Prototype>(function)(integers[I]..., std::bit_cast<double>(reals[R])...,
                                               stack[S]...);
}

/// On Windows, a variadic call puts a double in both kinds of register. GCC does that only after a
/// named parameter, so the first argument has its own type.
template <class Result, class First, std::size_t... S>
Result spread_on_windows(void* function, const std::uint64_t* stack,
                         std::index_sequence<S...> /*others*/) {
  return reinterpret_cast<Result (*)(First, ...)>(function)(std::bit_cast<First>(stack[0]),
                                                            std::bit_cast<double>(stack[S + 1])...);
}

}  // namespace

bool ForeignCall::is_supported() { return kConvention != Convention::Unknown; }

void ForeignCall::push(const void* bytes, std::size_t size, std::size_t alignment) {
  stack_size_ = (stack_size_ + alignment - 1) / alignment * alignment;
  std::memcpy(reinterpret_cast<char*>(stack_.data()) + stack_size_, bytes, size);
  stack_size_ += size;
}

void ForeignCall::add_integer(std::uint64_t value, std::size_t size) {
  if (integer_count_ != kIntegerRegisters) {
    integers_.at(integer_count_++) = value;
  } else {
    push(&value, room_for(size), room_for(size));
  }
}

void ForeignCall::add_real(std::uint64_t bits, std::size_t size) {
  if (!kIsWindows && real_count_ != kRealRegisters) {
    reals_.at(real_count_++) = bits;
  } else {
    // On Windows the count says only whether the first argument is a real.
    if (kIsWindows && stack_size_ == 0) real_count_ = 1;
    push(&bits, room_for(size), room_for(size));
  }
}

void ForeignCall::add_pair(std::uint64_t first, std::uint64_t second, std::size_t lane_size) {
  const bool fits_slot = 2 * lane_size == kSlotSize;
  const std::array<std::uint64_t, 2> bytes{fits_slot ? (second << 32) | first : first, second};
  if (fits_slot && kIsWindows) {
    add_integer(bytes[0]);
  } else if (fits_slot && !kIsArm) {
    add_real(bytes[0], kSlotSize);
  } else if (kIsWindows) {
    copied_slots_ += bytes.size();
    std::uint64_t* copy = &stack_.at(kSlots - copied_slots_);
    std::ranges::copy(bytes, copy);
    add_pointer(copy);
  } else if (real_count_ + 2 <= kRealRegisters) {
    add_real(first, lane_size);
    add_real(second, lane_size);
  } else {
    // On Arm, no later argument may take the register that is left.
    if (kIsArm) real_count_ = kRealRegisters;
    push(bytes.data(), 2 * lane_size,
         kConvention == Convention::AppleArm ? lane_size : 2 * lane_size);
  }
}

template <class Result>
Result ForeignCall::invoke(void* function) const {
  if constexpr (kIsWindows) {
    const auto others = std::make_index_sequence<kSlots - 1>();
    return real_count_ != 0
               ? spread_on_windows<Result, double>(function, stack_.data(), others)
               : spread_on_windows<Result, std::uint64_t>(function, stack_.data(), others);
  } else {
    return spread<Result>(function, integers_.data(), reals_.data(), stack_.data(),
                          std::make_index_sequence<kIntegerRegisters>(),
                          std::make_index_sequence<kRealRegisters>(),
                          std::make_index_sequence<kSlots>());
  }
}

std::uint64_t ForeignCall::call(void* function) const { return invoke<std::uint64_t>(function); }

std::uint64_t ForeignCall::call_for_real(void* function) const {
  return std::bit_cast<std::uint64_t>(invoke<double>(function));
}

}  // namespace clframe::os
