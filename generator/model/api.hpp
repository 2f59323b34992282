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

/// How far above the raw layer an OpenCL function is bound.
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
  /// For each of `raw.functions`, by name.
  std::map<std::string, Coverage> coverage;
  /// What a binding gives to clf_abi_check, joined by spaces: a word for each flat function.
  std::vector<std::string> requirements;
  std::shared_ptr<const Shim> shim;
};

}  // namespace clframe::gen
