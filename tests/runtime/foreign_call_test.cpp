// The compiler's own idea of a calling convention is the reference, so scripts/test-cross tests the
// conventions of other systems.
#include "os/foreign_call.hpp"

#include <CL/cl_platform.h>
#include <gtest/gtest.h>

#include <bit>
#include <vector>

namespace {

using clframe::os::ForeignCall;

std::vector<double> received;

template <class Number>
void receive(Number number) {
  received.push_back(static_cast<double>(number));
}
void receive(cl_float2 pair) { received.insert(received.end(), {pair.s[0], pair.s[1]}); }
void receive(cl_double2 pair) { received.insert(received.end(), {pair.s[0], pair.s[1]}); }

template <class... Parameters>
float callee(Parameters... arguments) {
  (receive(arguments), ...);
  return static_cast<float>(sizeof...(arguments));
}

std::uint64_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }
std::uint64_t bits(double value) { return std::bit_cast<std::uint64_t>(value); }

/// Adds an argument that holds the next of the numbers -1, -2 and so on.
template <class Parameter>
void add(ForeignCall& call, std::vector<double>& sent) {
  const auto next = [&] { return sent.emplace_back(-1.0 - static_cast<double>(sent.size())); };
  if constexpr (std::is_integral_v<Parameter>) {
    call.add_integer(static_cast<std::uint64_t>(static_cast<std::int64_t>(next())),
                     sizeof(Parameter));
  } else if constexpr (std::is_floating_point_v<Parameter>) {
    call.add_real(bits(static_cast<Parameter>(next())), sizeof(Parameter));
  } else {
    using Lane = std::conditional_t<std::is_same_v<Parameter, cl_float2>, float, double>;
    const std::uint64_t first = bits(static_cast<Lane>(next()));
    call.add_pair(first, bits(static_cast<Lane>(next())), sizeof(Lane));
  }
}

template <class... Parameters>
void expect_arrival() {
  ForeignCall call;
  std::vector<double> sent;
  (add<Parameters>(call, sent), ...);
  received.clear();
  const std::uint64_t result = call.call_for_real(reinterpret_cast<void*>(&callee<Parameters...>));
  EXPECT_EQ(received, sent);
  EXPECT_EQ(std::bit_cast<float>(static_cast<std::uint32_t>(result)), sizeof...(Parameters));
}

using Byte = std::int8_t;
using Long = std::int64_t;

TEST(ForeignCall, PassesArgumentsInRegisters) {
  expect_arrival<>();
  expect_arrival<float, int, cl_float2, double>();
  expect_arrival<cl_float2, double, Byte, float>();
  expect_arrival<int, float, double, Long>();
  expect_arrival<cl_double2, Byte, cl_double2, Long>();
}

TEST(ForeignCall, PassesSmallNumbersOnTheStack) {
  expect_arrival<Long, Long, Long, Long, Long, Long, Long, Long, Byte, short, Byte, int, Byte, Long,
                 cl_double2, cl_double2, cl_double2, cl_double2, float, Byte, float, double>();
}

TEST(ForeignCall, PassesAPairThatFindsOnlyOneRegister) {
  expect_arrival<Long, Long, Long, Long, Long, Long, Long, Long, int, float, cl_double2, cl_double2,
                 cl_double2, cl_double2, float, cl_float2, int, cl_double2>();
}

}  // namespace
