// Calls a C function whose signature is known only at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace clframe::os {

/// Puts each argument in the register or the stack slot that the calling convention gives it. The
/// call then goes through a prototype that fills all of those, and the function reads only its own.
class ForeignCall {
 public:
  /// Whether this build knows the processor's calling convention.
  static bool is_supported();
  static constexpr std::size_t kMostArguments = 40;

  /// Adds a pointer, or an integer of `size` bytes that has been extended to 64 bits.
  void add_integer(std::uint64_t value, std::size_t size = sizeof(std::uint64_t));
  void add_pointer(const void* pointer) { add_integer(reinterpret_cast<std::uint64_t>(pointer)); }
  /// Adds a float or a double, by its bits.
  void add_real(std::uint64_t bits, std::size_t size);
  /// Adds a cl_float2 or a cl_double2, by the bits of its two lanes.
  void add_pair(std::uint64_t first, std::uint64_t second, std::size_t lane_size);

  /// Gives the register that holds an integer or a pointer result. Bits beyond its size are noise.
  [[nodiscard]] std::uint64_t call(void* function) const;
  /// As `call`, for a function that returns a float or a double.
  [[nodiscard]] std::uint64_t call_for_real(void* function) const;

 private:
  /// An argument takes at most two slots, and one more to align them.
  static constexpr std::size_t kSlots = 3 * kMostArguments;
  static constexpr std::size_t kRealRegisters = 8;

  void push(const void* bytes, std::size_t size, std::size_t alignment);
  template <class Result>
  Result invoke(void* function) const;

  std::array<std::uint64_t, 8> integers_{};
  std::array<std::uint64_t, kRealRegisters> reals_{};
  alignas(16) std::array<std::uint64_t, kSlots> stack_{};
  std::size_t integer_count_ = 0;
  std::size_t real_count_ = 0;
  std::size_t stack_size_ = 0;
  /// How many slots at the end of `stack_` hold pairs that are passed by their address.
  std::size_t copied_slots_ = 0;
};

}  // namespace clframe::os
