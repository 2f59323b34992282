// The table of everyday calls. Each row is one kind of work, done through clframe and plainly.
#pragma once

#include <memory>

#include "bench.hpp"

namespace bench {

/// One contender's way to do a row's work a number of times, and to wait for the device.
struct Loop {
  std::string name;
  std::function<void(int count)> run;
};

struct Row {
  std::string work;
  std::vector<Loop> contenders;
  /// Checks the result of a contender's loop. It may be empty for loops that check each step.
  std::function<void()> verify{};
};

/// The rows keep what they need alive, apart from the device.
using Rows = std::vector<Row>;

template <class Step>
Loop through_clframe(const Device& device, const Step& step, const char* name = "clframe") {
  return {name, [&device, step](int count) {
            for (int i = 0; i < count; ++i) step();
            check(clf_command_queue_finish(frame, device.queue.id));
          }};
}

template <class Step>
Loop plainly(const Device& device, const Step& step) {
  return {"plain", [&device, step](int count) {
            for (int i = 0; i < count; ++i) step();
            check_plain(PLAIN(clFinish)(device.queue.native));
          }};
}

template <class... Values>
void set_plainly(cl_kernel kernel, const Values&... values) {
  const auto set = PLAIN(clSetKernelArg);
  cl_uint index = 0;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
  (check_plain(set(kernel, index++, sizeof values, static_cast<const void*>(&values))), ...);
}

/// Whether the device belongs to the do-nothing driver, whose kernels compute nothing.
bool is_idle(const Device& device);

Rows launch_rows(const Device& device);
Rows command_rows(const Device& device);
Rows program_rows(const Device& device);

/// Times the rows with these names, or all of them.
void time_table(const Device& device, const std::vector<std::string>& works);
/// Fails if the process grows over a million of clframe's calls of a row.
void check_table_memory(const Device& device, const std::vector<std::string>& works);

}  // namespace bench
