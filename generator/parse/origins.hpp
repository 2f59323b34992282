// Where each OpenCL declaration comes from: its version and its extension.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "config/node.hpp"
#include "model/c_api.hpp"
#include "parse/header_set.hpp"
#include "parse/macros.hpp"

namespace clframe::gen::parse {

/// Calls a function for every declaration that has an `Origin`.
inline void for_each_origin(CApi& api,
                            const std::function<void(const std::string&, Origin&)>& visit) {
  for (CTypedef& item : api.typedefs) visit(item.name, item.origin);
  for (CHandle& item : api.handles) visit(item.name, item.origin);
  for (CRecord& item : api.records) visit(item.name, item.origin);
  for (CConstant& item : api.constants) visit(item.name, item.origin);
  for (CFunction& item : api.functions) visit(item.name, item.origin);
}

/// Sets `since` and `deprecated_in`.
void assign_versions(const HeaderSet& headers, const Outlines& outlines, CApi& api);

/// For each file outside the core, the lines where an extension starts, and its name.
using Sections = std::map<std::string, std::map<unsigned, std::string>>;

/// Whether a macro, such as `cl_khr_icd`, only says that an extension is there.
bool is_marker(std::string_view name);

/// Finds the extensions by their banners and marker macros, and lists them in `api`.
Sections find_extensions(const std::vector<std::string>& files, const Outlines& outlines,
                         const std::vector<Macro>& markers, CApi& api);

/// Sets `extension`, from the sections and then from the `extensions` rules.
void assign_extensions(const Sections& sections, const config::Node& rules, CApi& api,
                       Diagnostics& diagnostics);

}  // namespace clframe::gen::parse
