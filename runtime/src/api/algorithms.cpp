// The flat functions of the algorithms on device arrays.
#include <clframe/algorithms.h>

#include "algorithms/arithmetic.hpp"
#include "algorithms/elementwise.hpp"
#include "algorithms/scan.hpp"
#include "algorithms/types.hpp"
#include "call/call.hpp"

using namespace clframe;
using algorithms::Array;
using algorithms::Extreme;
using algorithms::Job;

namespace {

void hand_over(Call& call, Job& job, const Array& array, clf_device_array* result) {
  *result = call.results.give_memory(job.finish(array));
}

void hand_over(Call& /*call*/, Job& job, const Array& array, clf_number* result) {
  *result = algorithms::number_in(job.read(array), array.type());
}

void hand_over(Call& call, Job& job, const Array& array, clf_bytes* result) {
  *result = call.scratch.text_result(job.read(array));
}

/// Runs an algorithm of an array. The type of `result` tells whether to wait for the value.
template <class Result, class Body>
int32_t run_algorithm(clf_frame* frame, const char* name, clf_device_array array, Result* result,
                      const Body& body) {
  return operation(frame, name, [&](Call& call) {
    require_result(result);
    Job job(call.objects, array, Kind::DeviceArray);
    const Array receiver = job.array(array, "the receiver");
    hand_over(call, job, job.run([&] { return body(call, job, receiver); }), result);
  });
}

constexpr auto kSum = [](Call& /*call*/, Job& job, const Array& x) { return sum(job, x); };

auto dot_with(clf_device_array other) {
  return [=](Call&, Job& job, const Array& x) { return dot(job, x, job.array(other, "other")); };
}

auto finding(Extreme which) {
  return [=](Call&, Job& job, const Array& x) { return extreme(job, x, which); };
}

auto locating(Extreme which) {
  return [=](Call&, Job& job, const Array& x) { return index_of_extreme(job, x, which); };
}

int32_t locate(clf_frame* frame, const char* name, clf_device_array array, Extreme which,
               clf_size* result) {
  clf_number index{};
  const int32_t status =
      run_algorithm(frame, name, array, result != nullptr ? &index : nullptr, locating(which));
  if (status == CLF_SUCCESS && result != nullptr) *result = index.integer;
  return status;
}

std::string_view checked_text(Call& call, const clf_text& text, const char* name) {
  return call.scratch.text(static_cast<const char*>(text.data), text.count, name);
}

algorithms::Operator operator_of(Call& call, clf_text operation, clf_text initial,
                                 clf_text preamble) {
  return {checked_text(call, operation, "operation"), checked_text(call, initial, "initial"),
          checked_text(call, preamble, "preamble")};
}

auto reducing(clf_text operation, clf_text initial, clf_text preamble) {
  return [=](Call& call, Job& job, const Array& x) {
    return reduce_with(job, x, operator_of(call, operation, initial, preamble));
  };
}

std::vector<algorithms::GivenOperand> named_operands(Call& call, const clf_text* names,
                                                     const uint32_t* types, const uint64_t* values,
                                                     uint64_t count) {
  const auto all_names = span_of(names, count, "names");
  const auto all_types = span_of(types, count, "types");
  const auto all_values = span_of(values, count, "values");
  std::vector<algorithms::GivenOperand> all;
  all.reserve(count);
  for (uint64_t i = 0; i < count; ++i) {
    all.push_back({std::string(checked_text(call, all_names[i], "an operand's name")), all_types[i],
                   all_values[i]});
  }
  return all;
}

}  // namespace

int32_t clf_context_algorithm_pool(clf_frame* frame, clf_context context, clf_buffer_pool* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give(
        algorithms::algorithm_pool(call.objects.get(context, Kind::Context, "the receiver")));
  });
}

int32_t clf_device_array_sum(clf_frame* frame, clf_device_array array, clf_number* result) {
  return run_algorithm(frame, __func__, array, result, kSum);
}

int32_t clf_device_array_sum_on_device(clf_frame* frame, clf_device_array array,
                                       clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, kSum);
}

int32_t clf_device_array_cumsum(clf_frame* frame, clf_device_array array, clf_device_array out,
                                clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result,
                       [&](Call&, Job& job, const Array& x) { return cumsum(job, x, out); });
}

int32_t clf_device_array_dot(clf_frame* frame, clf_device_array array, clf_device_array other,
                             clf_number* result) {
  return run_algorithm(frame, __func__, array, result, dot_with(other));
}

int32_t clf_device_array_dot_on_device(clf_frame* frame, clf_device_array array,
                                       clf_device_array other, clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, dot_with(other));
}

int32_t clf_device_array_min(clf_frame* frame, clf_device_array array, clf_number* result) {
  return run_algorithm(frame, __func__, array, result, finding(Extreme::Least));
}

int32_t clf_device_array_max(clf_frame* frame, clf_device_array array, clf_number* result) {
  return run_algorithm(frame, __func__, array, result, finding(Extreme::Greatest));
}

int32_t clf_device_array_min_on_device(clf_frame* frame, clf_device_array array,
                                       clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, finding(Extreme::Least));
}

int32_t clf_device_array_max_on_device(clf_frame* frame, clf_device_array array,
                                       clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, finding(Extreme::Greatest));
}

int32_t clf_device_array_argmin(clf_frame* frame, clf_device_array array, clf_size* result) {
  return locate(frame, __func__, array, Extreme::Least, result);
}

int32_t clf_device_array_argmax(clf_frame* frame, clf_device_array array, clf_size* result) {
  return locate(frame, __func__, array, Extreme::Greatest, result);
}

int32_t clf_device_array_argmin_on_device(clf_frame* frame, clf_device_array array,
                                          clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, locating(Extreme::Least));
}

int32_t clf_device_array_argmax_on_device(clf_frame* frame, clf_device_array array,
                                          clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, locating(Extreme::Greatest));
}

int32_t clf_device_array_reduce(clf_frame* frame, clf_device_array array, const char* operation,
                                uint64_t operation_size, const char* initial, uint64_t initial_size,
                                const char* preamble, uint64_t preamble_size, clf_bytes* result) {
  return run_algorithm(
      frame, __func__, array, result,
      reducing({operation, operation_size}, {initial, initial_size}, {preamble, preamble_size}));
}

int32_t clf_device_array_reduce_on_device(clf_frame* frame, clf_device_array array,
                                          const char* operation, uint64_t operation_size,
                                          const char* initial, uint64_t initial_size,
                                          const char* preamble, uint64_t preamble_size,
                                          clf_device_array* result) {
  return run_algorithm(
      frame, __func__, array, result,
      reducing({operation, operation_size}, {initial, initial_size}, {preamble, preamble_size}));
}

int32_t clf_device_array_scan(clf_frame* frame, clf_device_array array, const char* operation,
                              uint64_t operation_size, const char* initial, uint64_t initial_size,
                              clf_bool exclusive, const char* preamble, uint64_t preamble_size,
                              clf_device_array out, clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, [&](Call& call, Job& job, const Array& x) {
    const algorithms::Operator given = operator_of(
        call, {operation, operation_size}, {initial, initial_size}, {preamble, preamble_size});
    return scan_with(job, x, given, exclusive != 0, out);
  });
}

int32_t clf_device_array_select(clf_frame* frame, clf_device_array array, const char* predicate,
                                uint64_t predicate_size, const clf_text* names,
                                const uint32_t* types, const uint64_t* values,
                                uint64_t operand_count, const char* preamble,
                                uint64_t preamble_size, clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, [&](Call& call, Job& job, const Array& x) {
    return algorithms::select(job, x,
                              {call.scratch.text(predicate, predicate_size, "predicate"),
                               named_operands(call, names, types, values, operand_count),
                               call.scratch.text(preamble, preamble_size, "preamble")});
  });
}

int32_t clf_device_array_select_on_device(clf_frame* frame, clf_device_array array,
                                          const char* predicate, uint64_t predicate_size,
                                          clf_device_array out, const clf_text* names,
                                          const uint32_t* types, const uint64_t* values,
                                          uint64_t operand_count, const char* preamble,
                                          uint64_t preamble_size, clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, [&](Call& call, Job& job, const Array& x) {
    const Array target = job.array(out, "out");
    return select_into(job, x,
                       {call.scratch.text(predicate, predicate_size, "predicate"),
                        named_operands(call, names, types, values, operand_count),
                        call.scratch.text(preamble, preamble_size, "preamble")},
                       target);
  });
}

int32_t clf_command_queue_elementwise(clf_frame* frame, clf_command_queue queue,
                                      const char* expression, uint64_t expression_size,
                                      const clf_text* names, const uint32_t* types,
                                      const uint64_t* values, uint64_t operand_count,
                                      clf_element_type type, const char* preamble,
                                      uint64_t preamble_size, clf_device_array out,
                                      clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Job job(call.objects, queue, Kind::CommandQueue);
    const algorithms::Expression given{call.scratch.text(expression, expression_size, "expression"),
                                       named_operands(call, names, types, values, operand_count),
                                       call.scratch.text(preamble, preamble_size, "preamble")};
    const Array made = job.run([&] { return elementwise(job, given, type, out); });
    return call.results.give_memory(job.finish(made));
  });
}

int32_t clf_device_array_astype(clf_frame* frame, clf_device_array array, clf_element_type type,
                                clf_device_array* result) {
  return run_algorithm(frame, __func__, array, result, [&](Call&, Job& job, const Array& x) {
    return astype(job, x, ElementType(type));
  });
}

int32_t clf_device_array_arithmetic(clf_frame* frame, uint32_t operation, uint32_t left_type,
                                    uint64_t left, uint32_t right_type, uint64_t right,
                                    clf_device_array out, clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const algorithms::GivenOperand first{"left", left_type, left};
    const algorithms::GivenOperand second{"right", right_type, right};
    Job job(call.objects, arithmetic_receiver(operation, first, second), Kind::DeviceArray);
    const Array made = job.run([&] { return arithmetic(job, operation, first, second, out); });
    return call.results.give_memory(job.finish(made));
  });
}
