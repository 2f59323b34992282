#pragma once

#include "base/failure.hpp"

namespace clframe {

/// A failure of another library, whose name for it takes the place of the code's name.
struct NamedFailure : Failure {
  std::string name;
};

}  // namespace clframe
