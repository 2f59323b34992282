// The flat functions that sort device arrays, and fill them with random numbers.
#include <clframe/sorting.h>

#include "algorithms/random.hpp"
#include "algorithms/sort.hpp"
#include "call/call.hpp"

using namespace clframe;

int32_t clf_device_array_sorted(clf_frame* frame, clf_device_array array,
                                clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    algorithms::Job job(call.objects, array, Kind::DeviceArray);
    const algorithms::Array keys = job.array(array, "the receiver");
    return call.results.give_memory(job.finish(job.run([&] { return sorted(job, keys); })));
  });
}

int32_t clf_device_array_argsort(clf_frame* frame, clf_device_array array,
                                 clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    algorithms::Job job(call.objects, array, Kind::DeviceArray);
    const algorithms::Array keys = job.array(array, "the receiver");
    return call.results.give_memory(job.finish(job.run([&] { return argsort(job, keys); })));
  });
}

int32_t clf_device_array_sorted_with(clf_frame* frame, clf_device_array keys,
                                     clf_device_array values, clf_sorted_pairs* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    algorithms::Job job(call.objects, keys, Kind::DeviceArray);
    const algorithms::Array receiver = job.array(keys, "the receiver");
    const algorithms::Array carried = job.array(values, "values");
    const auto pairs = job.run([&] { return sorted_with(job, receiver, carried); });
    return clf_sorted_pairs{call.results.give_memory(job.finish(pairs.keys)),
                            call.results.give_memory(job.finish(pairs.values))};
  });
}

int32_t clf_command_queue_random(clf_frame* frame, clf_command_queue queue, clf_element_type type,
                                 const clf_size* shape, uint64_t shape_count, uint32_t distribution,
                                 uint64_t seed, uint64_t stream, uint64_t counter,
                                 clf_device_array out, clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    algorithms::Job job(call.objects, queue, Kind::CommandQueue);
    const ArrayLayout layout(ElementType(type), span_of(shape, shape_count, "shape"));
    const algorithms::RandomDraw draw{distribution, seed, stream, counter};
    return call.results.give_memory(
        job.finish(job.run([&] { return random_array(job, layout, draw, out); })));
  });
}
