#include "table.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>

namespace bench {
namespace {

Rows chosen_rows(const Device& device, const std::vector<std::string>& works) {
  Rows rows = launch_rows(device);
  std::ranges::move(command_rows(device), std::back_inserter(rows));
  if (!is_idle(device)) std::ranges::move(program_rows(device), std::back_inserter(rows));
  if (works.empty()) return rows;
  Rows chosen;
  for (const std::string& work : works) {
    const auto found = std::ranges::find(rows, work, &Row::work);
    if (found == rows.end()) {
      std::string message = "there is no row '" + work + "' on this device. These are:";
      for (const Row& row : rows) message.append(" '").append(row.work).append("'");
      fail(message);
    }
    chosen.push_back(*found);
  }
  return chosen;
}

double time_of(const Loop& loop, int count) {
  const double start = now_in_nanoseconds();
  loop.run(count);
  return now_in_nanoseconds() - start;
}

void verify(const Row& row) {
  for (const Loop& loop : row.contenders) {
    loop.run(3);
    if (row.verify) row.verify();
  }
}

void time_row(const Row& row) {
  constexpr double kSample = 1e6;
  constexpr double kLongest = 6e8;
  constexpr std::size_t kFewestRounds = 11;
  constexpr std::size_t kMostRounds = 151;
  verify(row);
  const std::size_t contenders = row.contenders.size();
  std::vector<int> counts(contenders, 1);
  for (std::size_t i = 0; i < contenders; ++i) {
    // The best of several tries, since one interruption would leave the samples too short.
    const auto least = [&] {
      return std::min(
          {time_of(row.contenders[i], counts[i]), time_of(row.contenders[i], counts[i])});
    };
    while (least() < kSample / 2) counts[i] *= 2;
  }
  // All have one count, so that the wait at the end of a sample weighs the same for each.
  const int count = std::min(std::ranges::max(counts), 16 * std::ranges::min(counts));
  std::vector<std::vector<double>> samples(contenders);
  const double start = now_in_nanoseconds();
  for (std::size_t round = 0; round < kMostRounds; ++round) {
    if (round >= kFewestRounds && now_in_nanoseconds() - start > kLongest) break;
    for (std::size_t turn = 0; turn < contenders; ++turn) {
      const std::size_t which = (turn + round) % contenders;
      samples[which].push_back(time_of(row.contenders[which], count) / count);
    }
  }
  verify(row);
  for (std::size_t i = 0; i < contenders; ++i)
    report(row.work, row.contenders[i].name, "ns", samples[i]);
}

std::int64_t resident_bytes() {
  std::int64_t size = 0;
  std::int64_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  require(resident != 0, "the size of the process");
  return resident * sysconf(_SC_PAGESIZE);
}

}  // namespace

bool is_idle(const Device& device) { return device.name().starts_with("Fake"); }

void time_table(const Device& device, const std::vector<std::string>& works) {
  for (const Row& row : chosen_rows(device, works)) time_row(row);
}

void check_table_memory(const Device& device, const std::vector<std::string>& works) {
  constexpr int kCalls = 1'000'000;
  constexpr std::int64_t kMostGrowth = 2 * kMiB;
  for (const Row& row : chosen_rows(device, works)) {
    const Loop& ours = row.contenders.front();
    ours.run(kCalls / 10);
    const std::int64_t before = resident_bytes();
    ours.run(kCalls);
    const std::int64_t growth = resident_bytes() - before;
    std::fprintf(stderr, "%s: grew by %lld KiB\n", row.work.c_str(),
                 static_cast<long long>(growth / 1024));
    if (growth > kMostGrowth) fail("memory is not flat in the row '" + row.work + "'");
  }
}

}  // namespace bench
