// Whether an entry of `functions` fits a function that only a wildcard of its pattern catches.
#pragma once

#include <optional>
#include <string>

#include "config/node.hpp"
#include "model/c_api.hpp"

namespace clframe::gen {

struct Misfit {
  std::string pattern;     ///< The alternative of the entry's key that catches the function.
  std::string meant;       ///< The function that the pattern is taken to be written for.
  std::string difference;  ///< Such as "it has no parameter 'size'".
};

/// Compares a function with the one of the shortest name that the same wildcard catches, in those
/// respects that the entry relies on. Returns nothing if the entry fits.
std::optional<Misfit> find_misfit(const config::Entry& entry, const CFunction& function,
                                  const CApi& api);

}  // namespace clframe::gen
