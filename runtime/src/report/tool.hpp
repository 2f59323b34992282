// The command line of `info` and `doctor`, which every language's tool hands over.
#pragma once

#include <clframe/base.h>

#include <string>
#include <vector>

namespace clframe {

/// The parameters of `clf_tool_run`.
struct Tool {
  std::string name;
  std::string host;
  std::vector<std::string> command;
};

/// Gives the exit status: 0, 1 if OpenCL does not work, or 2 for wrong arguments.
int run_tool(clf_frame& frame, const Tool& tool, const std::vector<std::string>& arguments);

}  // namespace clframe
