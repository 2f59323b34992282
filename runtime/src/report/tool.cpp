#include "report/tool.hpp"

#include <clframe/support.h>

#include <cstdio>
#include <locale>
#include <optional>
#include <span>
#include <sstream>

#include "base/failure.hpp"
#include "os/inspection.hpp"
#include "report/doctor.hpp"
#include "report/probe_process.hpp"

namespace clframe {
namespace {

constexpr double kDefaultProbeSeconds = 60;
constexpr double kMostProbeSeconds = 86400;

int print_and_give(int exit_status, std::string_view message) {
  std::FILE* stream = exit_status == 0 ? stdout : stderr;
  static_cast<void>(std::fwrite(message.data(), 1, message.size(), stream));
  static_cast<void>(std::fflush(stream));
  return exit_status;
}

std::string usage_of(const Tool& tool) {
  return text_of(
      "usage: ", tool.name, " info [--json]\n       ", tool.name, " doctor [--timeout SECONDS]\n\n",
      "info    lists every platform and device, with all their queries.\n",
      "doctor  finds out why OpenCL does not work. It waits for each driver and device\n",
      "        until the timeout, which is ", kDefaultProbeSeconds, " seconds by default.\n");
}

int run_info(clf_frame& frame, const Tool& tool, bool as_json) {
  clf_text report{};
  if (clf_info_report(&frame, as_json ? 1 : 0, &report) != CLF_SUCCESS) {
    return print_and_give(
        1, text_of("error: ", static_cast<const char*>(frame.error->message.data), "\n"));
  }
  if (report.count != 0)
    return print_and_give(0, {static_cast<const char*>(report.data), report.count});
  return print_and_give(
      0, text_of("No OpenCL platform is installed. `", tool.name, " doctor` says why.\n"));
}

/// The host program may have chosen a locale with a decimal comma, which `strtod` would follow.
std::optional<double> parse_timeout(const std::string& word) {
  std::istringstream stream(word);
  stream.imbue(std::locale::classic());
  double seconds = 0;
  if (stream >> seconds && stream.eof() && seconds > 0 && seconds <= kMostProbeSeconds)
    return seconds;
  return std::nullopt;
}

int run_doctor(const Tool& tool, double seconds) {
  const doctor::Prober prober(tool.command.empty() ? std::vector{os::own_program()} : tool.command,
                              seconds);
  return doctor::examine(prober, tool.host) ? 0 : 1;
}

}  // namespace

int run_tool(clf_frame& frame, const Tool& tool, const std::vector<std::string>& arguments) {
  const auto are = [&](const std::vector<std::string>& words) { return arguments == words; };
  if (!arguments.empty() && arguments[0] == doctor::kProbeCommand)
    doctor::answer_and_exit(frame, std::span(arguments).subspan(1));
  if (are({"info"})) return run_info(frame, tool, false);
  if (are({"info", "--json"})) return run_info(frame, tool, true);
  if (are({"doctor"})) return run_doctor(tool, kDefaultProbeSeconds);
  if (arguments.size() == 3 && arguments[0] == "doctor" && arguments[1] == "--timeout") {
    if (const auto seconds = parse_timeout(arguments[2])) return run_doctor(tool, *seconds);
    return print_and_give(2, text_of("error: ", arguments[2], " is not a time between 0 and ",
                                     kMostProbeSeconds, " seconds\n"));
  }
  const bool wants_help =
      !arguments.empty() && (arguments.back() == "--help" || arguments.back() == "-h");
  return print_and_give(wants_help ? 0 : 2, usage_of(tool));
}

}  // namespace clframe
