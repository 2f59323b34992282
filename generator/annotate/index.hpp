// Look-ups in the OpenCL headers, and the naming conventions that they follow.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/c_api.hpp"

namespace clframe::gen {

class Index {
 public:
  explicit Index(const CApi& api);

  [[nodiscard]] const CApi& api() const { return *api_; }
  [[nodiscard]] const CTypedef* find_typedef(const std::string& name) const;
  [[nodiscard]] const CRecord* find_record(const std::string& name) const;
  [[nodiscard]] const CConstant* find_constant(const std::string& name) const;
  [[nodiscard]] const CFunction* find_function(const std::string& name) const;
  [[nodiscard]] bool is_handle(const std::string& name) const { return handles_.contains(name); }
  [[nodiscard]] const std::vector<const CConstant*>& group(const std::string& name) const;
  /// Whether a typedef is `ancestor`, or leads to it.
  [[nodiscard]] bool derives_from(std::string name, const std::string& ancestor) const;

  /// Returns the vendor's suffix of a name in lower case, such as "khr", or nothing if it has none.
  [[nodiscard]] std::string suffix(const std::string& name) const;
  /// Returns the name without its suffix. A core name has the same stem as the extension's name
  /// that it was promoted from, which the generator calls its twin.
  [[nodiscard]] std::string stem(const std::string& name) const;
  /// A member's name within its owner: without "cl", without the leading words that the owner's
  /// name has too, and without the owner's vendor mark. It depends on no other member, so a later
  /// release of the headers can't change it. The words keep their case.
  [[nodiscard]] std::string short_name(const std::string& member, const std::string& owner) const;

 private:
  const CApi* api_;
  std::map<std::string, const CTypedef*> typedefs_;
  std::map<std::string, const CRecord*> records_;
  std::map<std::string, const CConstant*> constants_;
  std::map<std::string, const CFunction*> functions_;
  std::map<std::string, std::vector<const CConstant*>> groups_;
  std::set<std::string> handles_;
  std::set<std::string> vendors_;
};

/// The value of an integer constant, sign-extended; 0 for any other.
std::uint64_t bits_of(const CConstant& constant);
/// "cl_mem_flags" gives "mem_flags", and "CL_MEM_SIZE" "MEM_SIZE".
std::string without_cl(const std::string& name);

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace clframe::gen
