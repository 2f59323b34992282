// An api.json as a flat set of the things that a program can depend on.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "support/diagnostics.hpp"

namespace clframe::gen {

struct InventoryItem {
  std::string description;  ///< A change to it is reported.
  std::string contract;     ///< A change to it breaks programs.
};

/// By kind and name, such as "raw function clFinish".
using Inventory = std::map<std::string, InventoryItem>;

std::optional<Inventory> read_inventory(const std::filesystem::path& file,
                                        Diagnostics& diagnostics);

}  // namespace clframe::gen
