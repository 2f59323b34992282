#include "library/fft_plan.hpp"

#include <clframe/arrays.h>

#include "library/handle.hpp"
#include "memory/array.hpp"

namespace clframe::library {
namespace {

// These are clFFT's values.
enum Layout : std::uint8_t { kInterleaved = 1, kPlanar, kHermitian, kHermitianPlanar, kReal };
constexpr int kOutOfPlace = 2;
constexpr int kTransposed = 2;

using Sides = std::array<std::size_t, 3>;

/// How the input or the output of a transform lies in memory.
struct Side {
  int layout = 0;
  Sides lengths{};
  Sides strides{};
  std::size_t distance = 0;

  [[nodiscard]] bool is_planar() const { return layout == kPlanar || layout == kHermitianPlanar; }
  [[nodiscard]] bool is_complex() const { return layout == kInterleaved || layout == kHermitian; }
};

class Plan {
 public:
  Plan(const Library& clfft, std::size_t handle) : clfft_(clfft), handle_(handle) {
    int dimensions = 0;
    int precision = 0;
    int location = 0;
    int transposed = 0;
    ask("clfftGetPlanDim", &dimensions, &rank_);
    ask("clfftGetPlanLength", dimensions, input.lengths.data());
    ask("clfftGetPlanInStride", dimensions, input.strides.data());
    ask("clfftGetPlanOutStride", dimensions, output.strides.data());
    ask("clfftGetPlanDistance", &input.distance, &output.distance);
    ask("clfftGetLayout", &input.layout, &output.layout);
    ask("clfftGetPlanBatchSize", &batch_);
    ask("clfftGetPlanPrecision", &precision);
    ask("clfftGetResultLocation", &location);
    ask("clfftGetPlanTransposeResult", &transposed);
    is_double_ = precision % 2 == 0;
    is_in_place = location != kOutOfPlace;
    rank_ = static_cast<cl_uint>(dimensions);
    if (batch_ == 0 || std::count(input.lengths.begin(), input.lengths.begin() + rank_, 0) != 0)
      fail(CLF_INVALID_ARGUMENT, "the plan has a length or a batch size of 0");
    output.lengths = input.lengths;
    for (Side* side : {&input, &output}) {
      if (side->layout == kHermitian || side->layout == kHermitianPlanar)
        side->lengths[0] = (side->lengths[0] / 2) + 1;
    }
    if (transposed == kTransposed && rank_ == 2) std::swap(output.lengths[0], output.lengths[1]);
  }

  void require(const Argument& buffers, const Side& side) const {
    const std::size_t count = side.is_planar() ? 2 : 1;
    if (buffers.count != count) {
      fail(CLF_INVALID_ARGUMENT, buffers.parameter->name, " must have ",
           count == 1 ? "1 buffer" : "2 buffers", " for the plan's layout and result location, ",
           "but has ", buffers.count);
    }
    // A real transform in place reads one type and writes the other, so either will do.
    const bool may_be_complex = is_in_place ? input.is_complex() || output.is_complex()  //
                                            : side.is_complex();
    for (const GivenMemory& each : buffers.memories) {
      const bool has_lanes =
          each.array != nullptr && array_state(*each.array).layout.type.lanes() > 1;
      each.require_type(element(may_be_complex && has_lanes));
      each.require_length(extent(side), element(side.is_complex()));
    }
  }

  [[nodiscard]] std::size_t temporary_size() const {
    std::size_t size = 0;
    if (!attempt([&] { ask("clfftGetTmpBufSize", &size); }))
      fail(CLF_INVALID_ARGUMENT, "bake the plan before giving it a temporary buffer");
    return size;
  }

  Side input;
  Side output;
  bool is_in_place = true;

 private:
  template <class... Rest>
  void ask(const char* name, Rest... rest) const {
    const auto getter = reinterpret_cast<int (*)(std::size_t, Rest...)>(clfft_.symbol(name));
    clfft_.check(getter(handle_, rest...), name);
  }

  [[nodiscard]] ElementType element(bool is_complex) const {
    if (!is_complex) return ElementType(is_double_ ? CLF_ARG_DOUBLE : CLF_ARG_FLOAT);
    return ElementType(is_double_ ? CLF_ELEMENT_COMPLEX_DOUBLE : CLF_ELEMENT_COMPLEX_FLOAT);
  }

  /// The number of elements up to the last that is touched.
  [[nodiscard]] std::uint64_t extent(const Side& side) const {
    std::uint64_t last = checked_product(batch_ - 1, side.distance);
    for (std::size_t i = 0; i < rank_; ++i)
      last = checked_sum(last, checked_product(side.lengths.at(i) - 1, side.strides.at(i)));
    return checked_sum(last, 1);
  }

  const Library& clfft_;
  std::size_t handle_;
  cl_uint rank_ = 0;
  std::size_t batch_ = 0;
  bool is_double_ = false;
};

}  // namespace

void check_fft_plan(const Library& clfft, const Arguments& arguments) {
  const Object* handle = nullptr;
  std::vector<const Argument*> buffers;
  for (const Argument& each : arguments.all()) {
    const Role role = each.parameter->role;
    if (role == Role::Handle) handle = each.object;
    if (role == Role::Memory || role == Role::Memories) buffers.push_back(&each);
  }
  if (handle == nullptr || (!buffers.empty() && buffers.size() != 3))
    fail(CLF_LIBRARY_MISMATCH, "the function lacks the parameters that clFFT's check needs");
  const Plan plan(clfft, handle->as<HandleState>().value.value_or(0));
  if (buffers.empty()) return;

  const Argument& inputs = *buffers[0];
  const Argument& outputs = *buffers[1];
  if (plan.is_in_place && outputs.count != 0) {
    fail(CLF_INVALID_ARGUMENT, "the plan transforms in place, so ", outputs.parameter->name,
         " would stay unwritten. Give none, or set the plan's result location");
  }
  plan.require(inputs, plan.input);
  plan.require(plan.is_in_place ? inputs : outputs, plan.output);
  for (const GivenMemory& each : buffers[2]->memories)
    each.require_length(plan.temporary_size(), std::nullopt);
}

}  // namespace clframe::library
