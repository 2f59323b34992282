// One call of a flat function, from its arguments to its status.
#pragma once

#include "base/inputs.hpp"
#include "call/results.hpp"
#include "driver/platform.hpp"

namespace clframe {

class Call {
 public:
  explicit Call(clf_frame& frame) : scratch(frame), objects(scratch), results(scratch, objects) {}

  /// The driver's function for the receiver's platform. stand_ins.hpp replaces some of them.
  template <Fn F>
  auto driver() {
    return reinterpret_cast<typename Prototype<F>::Pointer>(driver(F));
  }
  void* driver(Fn function) { return objects.platform().address(function_ = function); }
  /// The OpenCL function that this call uses, which is the last that `driver` was asked for.
  [[nodiscard]] Fn function() const { return function_; }
  /// Throws unless that function has succeeded.
  void check(cl_int status) const { clframe::check(status, function_); }

  /// Calls a function twice: for the number of its elements, and then to fill an array of them.
  template <class Count, class Element, class Fetch>
  std::span<Element> count_then_fill(const Fetch& fetch) {
    Count found = 0;
    check(fetch(0, nullptr, &found));
    const std::span<Element> all = scratch.allocate<Element>(found);
    if (found != 0) check(fetch(found, all.data(), nullptr));
    return all;
  }

  Scratch scratch;
  Pins objects;
  Results results;

 private:
  Fn function_ = Fn::None;
};

/// How often the body of an operation may run.
enum class Tries : std::uint8_t { Once, AgainAfterTrim };

std::int32_t run_operation(clf_frame* frame, const char* name, void (*body)(const void*, Call&),
                           const void* closure, Tries tries) noexcept;

/// Runs the body of a flat function, traces it, and turns an exception into a status. If the device
/// was full and a pool could give memory back, the body runs once more.
template <class Body>
std::int32_t operation(clf_frame* frame, const char* name, const Body& body,
                       Tries tries = Tries::AgainAfterTrim) noexcept {
  return run_operation(
      frame, name,
      [](const void* closure, Call& call) { (*static_cast<const Body*>(closure))(call); }, &body,
      tries);
}

/// As `operation`, for a body that returns what the flat function writes to `result`.
template <class Result, class Body>
std::int32_t compute(clf_frame* frame, const char* name, Result* result,
                     const Body& body) noexcept {
  return operation(frame, name, [&](Call& call) {
    require_result(result);
    *result = body(call);
  });
}

/// A flat function that only tells what the runtime knows of its receiver. It needs no `Call`.
template <class Result, class Read>
std::int32_t read_property(clf_frame* frame, const char* name, clf_id id, Kind kind, Result* result,
                           const Read& read) noexcept {
  return guarded(frame, name, [&] {
    require_result(result);
    *result = read(*require_object(id, kind, "the receiver"));
  });
}

}  // namespace clframe
