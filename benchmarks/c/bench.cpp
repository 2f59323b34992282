#include "bench.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace bench {

clf_frame* frame = nullptr;

void fail(const std::string& message) { throw std::runtime_error(message); }

void* loader_symbol(const char* name) {
  static void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  void* const symbol = loader != nullptr ? dlsym(loader, name) : nullptr;
  if (symbol == nullptr) fail(std::string("libOpenCL.so.1 is missing, or lacks ") + name);
  return symbol;
}

Device::Device()
    : device(get(clf_device_preferred), clf_device_native_handle),
      context(get(clf_context_create, &device.id, 1, nullptr, 0, 0), clf_context_native_handle),
      queue(get(clf_context_create_command_queue, context.id, device.id, 0),
            clf_command_queue_native_handle) {}

Buffer Device::buffer(std::uint64_t size) const {
  return {get(clf_context_create_buffer, context.id, size, 0), clf_mem_object_native_handle};
}

std::string Device::name() const {
  return static_cast<const char*>(get<clf_text>(clf_device_name, device.id).data);
}

Owned<cl_program> Device::build(const std::string& source) const {
  return {get(clf_context_build, context.id, source.data(), source.size(), nullptr, 0),
          clf_program_native_handle};
}

Kernel Device::kernel(const std::string& source, const std::string& name) const {
  const Owned<cl_program> program = build(source);
  return Kernel(get(clf_program_create_kernel, program.id, name.data(), name.size()));
}

void Device::run(const Kernel& kernel, std::uint64_t size, std::initializer_list<clf_id> buffers,
                 std::uint32_t number) const {
  std::vector<std::uint32_t> types(buffers.size(), CLF_ARG_OBJECT);
  types.push_back(CLF_ARG_UINT);
  struct {
    clf_launch launch;
    std::uint64_t values[4];
  } call{{kernel.id, queue.id, 1, static_cast<std::uint32_t>(types.size()), types.data(), {size}}};
  *std::copy(buffers.begin(), buffers.end(), call.values) = number;
  check(clf_kernel_launch(frame, &call.launch));
  check(clf_command_queue_finish(frame, queue.id));
}

std::uint32_t Device::first_word(clf_buffer buffer) const {
  std::uint32_t word = 0;
  check(clf_command_queue_read_buffer(frame, queue.id, buffer, &word, sizeof word, 0, CLF_WHOLE,
                                      nullptr, 0));
  return word;
}

double now_in_nanoseconds() {
  static const auto start = std::chrono::steady_clock::now();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

void report(const std::string& work, const std::string& contender, const char* unit,
            std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const auto quartile = [&](std::size_t which) { return samples[samples.size() * which / 4]; };
  std::printf(R"({"name": "c.%s.%s", "unit": "%s", "median": %.5g, "low": %.5g, "high": %.5g})"
              "\n",
              work.c_str(), contender.c_str(), unit, quartile(2), quartile(1), quartile(3));
  std::fflush(stdout);
}

void compare(const std::string& work, const Plan& plan, const std::vector<Contender>& contenders) {
  std::vector<std::vector<double>> samples(contenders.size());
  for (int round = 0; round < plan.rounds; ++round) {
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      const std::size_t which = (turn + round) % contenders.size();
      const double start = now_in_nanoseconds();
      for (int i = 0; i < plan.repeats; ++i) contenders[which].work();
      const double each = (now_in_nanoseconds() - start) / plan.repeats;
      samples[which].push_back(plan.bytes != 0 ? static_cast<double>(plan.bytes) / each : each);
    }
  }
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    report(work, contenders[i].name, plan.bytes != 0 ? "GB/s" : "ns", samples[i]);
  }
}

}  // namespace bench
