// clframe's flat ABI beside plain OpenCL calls. Usage:
//   flat_bench [NAME...]         the benchmarks with these names, or all
//   flat_bench table [ROW...]    rows of the table of everyday calls
//   flat_bench memory [ROW...]   checks that memory stays flat in them
#include <algorithm>
#include <cstdio>
#include <exception>

#include "table.hpp"

namespace bench {
namespace {

struct Benchmark {
  const char* name;
  void (*run)(const Device&);
};

constexpr Benchmark kBenchmarks[] = {
    {"table", [](const Device& device) { time_table(device, {}); }},
    {"transfers", large_transfers},
    {"boxes", box_transfers},
    {"pinned", pinned_transfers},
    {"pool", pool},
    {"sizes", transfers_of_every_size},
    {"builds", builds},
};

std::vector<Benchmark> chosen(const std::vector<std::string>& names) {
  if (names.empty()) return {std::begin(kBenchmarks), std::end(kBenchmarks)};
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
  const bool takes_rows =
      !arguments.empty() && (arguments[0] == "table" || arguments[0] == "memory");
  const std::vector<Benchmark> benchmarks =
      takes_rows ? std::vector<Benchmark>() : chosen(arguments);
  const Device device;
  std::string name = device.name();
  std::erase_if(name, [](char c) { return c == '"' || c == '\\'; });
  std::printf("{\"device\": \"%s\"}\n", name.c_str());
  for (const Benchmark& benchmark : benchmarks) benchmark.run(device);
  if (!takes_rows) return;
  const auto run_rows = arguments[0] == "table" ? time_table : check_table_memory;
  run_rows(device, {arguments.begin() + 1, arguments.end()});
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
