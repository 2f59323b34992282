#include "report/advice.hpp"

#include <algorithm>
#include <filesystem>

#include "base/failure.hpp"
#include "os/child_process.hpp"

namespace clframe::doctor {
namespace {

/// The text between the first `start` and the next `end`; empty if there is none.
std::string_view text_between(std::string_view whole, std::string_view start,
                              std::string_view end) {
  const std::size_t found = whole.find(start);
  if (found == std::string_view::npos) return {};
  whole.remove_prefix(found + start.size());
  const std::size_t size = whole.find(end);
  return size == std::string_view::npos ? std::string_view() : whole.substr(0, size);
}

/// The libstdc++ that a library loads when it comes first in a process; empty if that one is too
/// old as well. No probe can try this, since its process may have loaded a libstdc++ for clframe.
std::string own_cpp_library(const std::string& library) {
  const std::string listing =
      os::run_child({"/usr/bin/env", "ldd", library}, std::chrono::minutes(1)).output;
  if (listing.find("' not found") != std::string::npos) return {};
  const std::filesystem::path found(text_between(listing, "libstdc++.so.6 => ", " (0x"));
  return found.is_absolute() ? found.lexically_normal().string() : "";
}

std::string quoted_for_shell(const std::string& word) {
  const auto is_plain = [](char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
           std::string_view("0123456789_@%+=:,./-").find(each) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char each : word) quoted += each == '\'' ? "'\\''" : std::string(1, each);
  return quoted + "'";
}

}  // namespace

std::string advice_for_no_device(const std::string& name) {
  if (name == "rusticl") {
    return "Mesa's Rusticl offers no device unless RUSTICL_ENABLE names a Mesa driver that fits "
           "the hardware. To use it, set RUSTICL_ENABLE to radeonsi (AMD), iris (Intel) or "
           "llvmpipe (the CPU).";
  }
  return name +
         " finds no device. Check that its hardware and kernel module are present, and that this "
         "user or container may open them (/dev/dri, /dev/kfd, /dev/nvidia*).";
}

std::string advice_for_failed_kernel(const std::string& device, std::string_view failure) {
  if (failure.find("Final linking of kernel") != std::string_view::npos) {
    return "PoCL links each kernel with the system's linker. Put ld on the PATH (Debian and "
           "Ubuntu: apt install binutils libc6-dev).";
  }
  return text_of("Update the driver of ", device, ", or choose another with CLFRAME_DEVICE.");
}

std::optional<std::string> cpp_library_advice(const std::string& driver, std::string_view failure) {
  // The dynamic linker says "OLDER: version `GLIBCXX_3.4.32' not found (required by LIBRARY)".
  const std::string_view older = failure.substr(0, failure.find(": version `"));
  const std::string_view version = text_between(failure, ": version `", "' not found");
  if (version.empty() || older.find("libstdc++") == std::string_view::npos) return std::nullopt;
  const std::string cause =
      text_of(driver, " needs a libstdc++ that has ", version,
              ". A process has only one libstdc++, and if it loads the older ", older,
              " first, the loader skips this driver silently.");
  const bool is_path = driver.find('/') != std::string::npos;
  const std::string preload =
      own_cpp_library(is_path ? driver : std::string(text_between(failure, "(required by ", ")")));
  if (preload.empty()) {
    return cause +
           " Name a newer libstdc++.so.6 in LD_PRELOAD, or take the older one out of LD_PRELOAD "
           "and LD_LIBRARY_PATH.";
  }
  const bool would_be_split = preload.find_first_of(" :") != std::string::npos;
  return text_of(cause, " Start your program with LD_PRELOAD=", quoted_for_shell(preload),
                 would_be_split ? "\nThat variable can't hold a space or a colon, so name a link "
                                  "to this file whose path has none."
                                : "");
}

}  // namespace clframe::doctor
