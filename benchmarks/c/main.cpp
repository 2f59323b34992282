// clframe's flat ABI beside plain OpenCL calls. Usage: flat_bench [NAME...]
#include <algorithm>
#include <cstdio>
#include <exception>

#include "bench.hpp"

namespace bench {
namespace {

struct Benchmark {
  const char* name;
  void (*run)(const Device&);
};

// The first is for the do-nothing driver, and runs only when it is named.
constexpr Benchmark kBenchmarks[] = {
    {"idle", idle_launch},
    {"launch", device_launch},
    {"transfers", large_transfers},
    {"pinned", pinned_transfers},
    {"pool", pool},
    {"sizes", transfers_of_every_size},
    {"builds", builds},
};

std::vector<Benchmark> chosen(const std::vector<std::string>& names) {
  if (names.empty()) return {std::begin(kBenchmarks) + 1, std::end(kBenchmarks)};
  std::vector<Benchmark> result;
  for (const std::string& name : names) {
    const auto* found = std::find_if(std::begin(kBenchmarks), std::end(kBenchmarks),
                                     [&](const Benchmark& each) { return name == each.name; });
    if (found == std::end(kBenchmarks)) {
      std::string message = "there is no benchmark '" + name + "'. These are:";
      for (const Benchmark& each : kBenchmarks) message.append(" ").append(each.name);
      fail(message);
    }
    result.push_back(*found);
  }
  return result;
}

void run(const std::vector<std::string>& arguments) {
  if (clf_frame_acquire(&frame) != CLF_SUCCESS) fail("there is no memory for a frame");
  if (arguments.size() == 3 && arguments[0] == "--build-once") {
    build_once(Device(), arguments[1], std::stoi(arguments[2]));
    return;
  }
  const std::vector<Benchmark> benchmarks = chosen(arguments);
  const Device device;
  std::string name =
      static_cast<const char*>(get<clf_text>(clf_device_name, device.device.id).data);
  std::erase_if(name, [](char c) { return c == '"' || c == '\\'; });
  std::printf("{\"device\": \"%s\"}\n", name.c_str());
  for (const Benchmark& benchmark : benchmarks) benchmark.run(device);
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
  try {
    bench::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
  return 0;
}
