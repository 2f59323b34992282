#include "report/doctor.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "os/inspection.hpp"
#include "os/os.hpp"
#include "report/advice.hpp"
#include "report/icd_files.hpp"

namespace clframe::doctor {
namespace {

void print_line(const std::string& line) {
  static_cast<void>(std::puts(line.c_str()));
  static_cast<void>(std::fflush(stdout));
}

/// Prints a text after a margin, and indents its other lines as far.
void print_indented(const std::string& margin, std::string_view message) {
  std::string lines = margin;
  for (const char each : message) {
    lines += each;
    if (each == '\n') lines.append(margin.size(), ' ');
  }
  print_line(lines);
}

void print_finding(std::string verdict, std::string_view finding) {
  verdict.resize(8, ' ');
  print_indented("  " + verdict, finding);
}

void print_variables() {
  constexpr std::array kStarts{
      "CLFRAME_",           "OCL_ICD_",    "OPENCL_",          "POCL_",
      "RUSTICL_",           "LD_PRELOAD=", "LD_LIBRARY_PATH=", "CUDA_VISIBLE_DEVICES=",
      "GPU_DEVICE_ORDINAL="};
  Texts variables = os::all_variables();
  std::erase_if(variables, [&](const std::string& variable) {
    return std::ranges::none_of(kStarts, [&](auto start) { return variable.starts_with(start); });
  });
  std::ranges::sort(variables);
  print_line("\nVariables");
  for (const std::string& variable : variables) print_indented("  ", variable);
  if (variables.empty()) print_line("  none is set");
}

struct ListedPlatform {
  std::string name;
  Texts devices;
};

/// Reads the reply of `Probe::Platforms`.
std::vector<ListedPlatform> listed_platforms(std::span<const std::string> rest) {
  std::vector<ListedPlatform> platforms;
  while (rest.size() >= 2) {
    const std::size_t count = parse_number(rest[1]).value_or(0);
    const auto devices = rest.subspan(2, std::min(count, rest.size() - 2));
    platforms.push_back({rest[0], {devices.begin(), devices.end()}});
    rest = rest.subspan(2 + devices.size());
  }
  return platforms;
}

class Examination {
 public:
  explicit Examination(const Prober& prober) : prober_(prober) {}

  /// Gives the loader's path, if there is a loader.
  std::optional<std::string> check_loader() {
    print_line("\nLoader");
    const Reply found = prober_.run(Probe::Loader);
    if (found.failure) {
      const bool is_chosen = !os::environment("CLFRAME_OPENCL").empty();
      fault(*found.failure, is_chosen ? "Correct or unset CLFRAME_OPENCL." : kInstallALoader);
      return std::nullopt;
    }
    // Asking for the name can start the drivers, whose faults get a section of their own.
    const Texts name = prober_.run(Probe::LoaderName).texts;
    const std::string& path = found.texts.at(0);
    print_finding("ok", name.empty() ? path : text_of(path, " (", name[0], ")"));
    return path;
  }

  /// Starts each driver alone.
  void check_drivers(const std::string& loader) {
    print_line("\nDrivers");
    for (const IcdEntry& entry : find_icd_entries(loader)) {
      if (entry.problem.empty()) {
        check_driver(entry);
      } else {
        fault(text_of(entry.origin, ": ", entry.problem),
              entry.is_file ? text_of("Correct or remove ", entry.origin, ".") : "");
      }
    }
  }

  /// Runs a kernel on each device, and says whether the preferred one works.
  bool check_devices() {
    print_line("\nDevices");
    const Reply listing = prober_.run(Probe::Platforms);
    if (listing.failure) {
      fault("the devices can't be listed\n" + *listing.failure,
            "One faulty driver stops all: set OCL_ICD_VENDORS to a folder without it.");
      return false;
    }
    const std::vector<ListedPlatform> platforms = listed_platforms(listing.texts);
    for (const auto& [name, entry] : started_) {
      if (std::ranges::find(platforms, name, &ListedPlatform::name) == platforms.end()) {
        explain_unlisted(name, entry);
      } else {
        warn_of_cpp_library(name, entry);
      }
    }
    for (const ListedPlatform& platform : platforms) {
      if (platform.devices.empty())
        fault(platform.name + " has no device", advice_for_no_device(platform.name));
      for (const std::string& device : platform.devices) check_device(device, platform.name);
    }
    if (!tested_.empty()) return check_preferred();
    fault("there is no device", has_driver_ ? "" : kInstallADriver);
    if (!has_driver_ && !os::environment("OCL_ICD_VENDORS").empty())
      advise("Or unset OCL_ICD_VENDORS, which hides the installed drivers.");
    return false;
  }

  void print_advice() const {
    print_line("\nWhat to do next");
    for (const std::string& advice : advice_) print_indented("  ", advice);
    if (advice_.empty()) print_line("  Nothing: OpenCL works.");
  }

 private:
  struct TestedDevice {
    std::string name;
    bool works;
  };

  void advise(std::string_view advice) {
    if (!advice.empty() && std::ranges::find(advice_, advice) == advice_.end())
      advice_.emplace_back(advice);
  }

  void fault(std::string_view finding, std::string_view advice) {
    print_finding("FAILED", finding);
    advise(advice);
  }

  void check_driver(const IcdEntry& entry) {
    const std::string title = text_of(entry.origin, " -> ", entry.library);
    const Reply reply = prober_.run(Probe::Driver, entry.library);
    if (reply.failure) {
      const std::optional<std::string> preload = cpp_library_advice(entry.library, *reply.failure);
      has_driver_ = has_driver_ || preload;
      fault(text_of(title, "\n", *reply.failure),
            preload.value_or(text_of("Install the driver ", entry.library, " again, or remove ",
                                     entry.origin, ".")));
    } else if (reply.texts.empty()) {
      fault(title + "\nit loads, but offers no platform", advice_for_no_device(entry.library));
    } else {
      has_driver_ = true;
      print_finding("ok", title + ": " + joined({reply.texts.begin(), reply.texts.end()}, ", "));
    }
    for (const std::string& name : reply.texts) started_[name] = entry;
  }

  /// Finds out why the loader does not list a platform whose driver starts alone.
  void explain_unlisted(const std::string& name, const IcdEntry& entry) {
    const std::string finding = name + " starts by itself, but the loader does not list it";
    if (const auto failure = prober_.run(Probe::DriverAfterOthers, entry.library).failure) {
      fault(text_of(finding, "\n", *failure),
            cpp_library_advice(entry.library, *failure)
                .value_or(entry.library +
                          " conflicts with a library that is loaded before it. Set OCL_ICD_VENDORS "
                          "to a folder that has only its .icd file."));
      return;
    }
    const bool is_extra = entry.origin == "OCL_ICD_FILENAMES";
    fault(finding,
          text_of("This loader ", is_extra ? "ignores " : "does not take ", entry.origin, ". Put ",
                  entry.library, " in an .icd file, and set OCL_ICD_VENDORS to its folder."));
  }

  /// A platform that is listed here may still be missing in a program that imports NumPy.
  void warn_of_cpp_library(const std::string& name, const IcdEntry& entry) {
    const Reply reply = prober_.run(Probe::DriverAfterCppLibrary, entry.library);
    if (const auto advice = cpp_library_advice(entry.library, reply.failure.value_or(""))) {
      print_finding("warning", name + " is missing in a program that first loads a C++ library");
      advise(*advice);
    }
  }

  void check_device(const std::string& name, const std::string& platform) {
    const std::string title = text_of(name, " (", platform, ")");
    const Reply reply = prober_.run(Probe::Kernel, text_of(tested_.size()));
    if (reply.failure) {
      fault(text_of(title, "\n", *reply.failure), advice_for_failed_kernel(title, *reply.failure));
    } else {
      print_finding("ok", title + " ran a test kernel");
    }
    tested_.push_back({name, !reply.failure});
  }

  bool check_preferred() {
    const Reply reply = prober_.run(Probe::Preferred);
    const auto position = reply.failure ? std::nullopt : parse_number(reply.texts.at(0));
    if (!position || *position >= tested_.size()) {
      fault(reply.failure.value_or("the list of devices has changed"),
            "Set CLFRAME_DEVICE to part of a name above, or unset it.");
      return false;
    }
    print_finding("", "Device.preferred() is " + tested_[*position].name);
    return tested_[*position].works;
  }

  const Prober& prober_;
  /// The entry behind each platform that starts alone, by the platform's name.
  std::map<std::string, IcdEntry> started_;
  /// Whether a driver starts, or lacks only a newer libstdc++.
  bool has_driver_ = false;
  /// In the order in which the loader lists them.
  std::vector<TestedDevice> tested_;
  Texts advice_;
};

}  // namespace

bool examine(const Prober& prober, const std::string& host) {
  print_line("clframe");
  print_finding("ok", host);
  print_finding("ok", os::file_holding(reinterpret_cast<const void*>(&examine)));
  Examination examination(prober);
  const std::optional<std::string> loader = examination.check_loader();
  print_variables();
  if (os::kHasIcdFiles) examination.check_drivers(loader.value_or(""));
  const bool works = loader && examination.check_devices();
  examination.print_advice();
  return works;
}

}  // namespace clframe::doctor
