#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace clframe::gen {

/// For each constant, the comments that head its run of definitions, the nearest first.
using Headings = std::unordered_map<std::string, std::vector<std::string>>;

}  // namespace clframe::gen
