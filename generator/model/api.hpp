// The one validated model that feeds every emitter.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/c_api.hpp"
#include "model/surface.hpp"

namespace clframe::gen {

/// Says whether an OpenCL function is also in the flat and object layers, and if not, why.
struct Coverage {
  enum class Status : std::uint8_t {
    Generated,
    ByHand,       ///< The runtime's own functions offer it.
    RawOnly,      ///< opencl.yaml gives a reason.
    Unexplained,  ///< It has a pointer that no rule explains.
  };
  Status status = Status::Generated;
  std::vector<std::string> flat_functions;
  std::string reason;
};

struct Shim;

struct Api {
  /// The OpenCL headers, one to one.
  CApi raw;
  /// The runtime's own header, then what is generated. It has no handles, vectors, unions or
  /// function pointers. Every function returns int32_t or nothing.
  CApi flat;
  Surface surface;
  /// The coverage of each of `raw.functions`, by its name.
  std::map<std::string, Coverage> coverage;
  /// The words that a binding joins with spaces and passes to clf_abi_check.
  std::vector<std::string> requirements;
  std::shared_ptr<const Shim> shim;
};

}  // namespace clframe::gen
