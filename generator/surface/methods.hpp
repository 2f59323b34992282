// The methods of the object layer: their parameters, defaults, results and descriptions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "annotate/catalog.hpp"
#include "surface/descriptions.hpp"

namespace clframe::gen {

/// Completes the method of an operation, and gives each of its queries one.
void describe_methods(Operation& operation, Catalog& catalog, Descriptions& descriptions);

/// The methods that lend, retain and adopt the native handle of a class.
std::vector<NativeAccess> native_access(const Class& owner, const KindFunctions& functions);

struct RuntimeMethod {
  std::string class_name;
  Method method;
};

/// The record that the tags in the comment of a runtime's struct ask for, if any.
std::optional<Record> runtime_record(const CRecord& source, Catalog& catalog);
/// The method that the tags in a runtime function's comment ask for, if any.
std::optional<RuntimeMethod> runtime_method(const CFunction& function, Catalog& catalog);

/// Returns a comment of the runtime's header as plain text, without its tags.
std::string without_tags(const std::string& comment);

}  // namespace clframe::gen
