// The two forms in which the `info` command prints what the drivers have answered.
#pragma once

#include <string>
#include <vector>

#include "report/answers.hpp"

namespace clframe {

std::string json_report(const std::vector<PlatformAnswers>& platforms);
/// A section for each platform and device, with a line for each query.
std::string text_report(const std::vector<PlatformAnswers>& platforms);

}  // namespace clframe
