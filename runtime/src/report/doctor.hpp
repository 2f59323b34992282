// `doctor`: checks each step from this library to a running kernel, and says which one fails.
#pragma once

#include <string>

#include "report/probe_process.hpp"

namespace clframe::doctor {

/// Prints the findings as they come, and says whether a kernel runs on the preferred device. This
/// process itself loads no driver.
bool examine(const Prober& prober, const std::string& host);

}  // namespace clframe::doctor
