// What bindings/api.json says, for the tests that go through every function or every query.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "fixtures.hpp"

namespace test {

struct ApiType {
  /// The type's kind in api.json, such as "number", "object" or "list".
  std::string kind;
  /// The name of the class, the record or the enumeration.
  std::string name;
  /// The size in bytes of a type of fixed size; otherwise 0.
  Word size = 0;
  /// For a list, this holds one entry: the type of its elements.
  std::vector<ApiType> element;
};

struct ApiParameter {
  std::string name;
  ApiType type;
  bool optional = false;
};

struct ApiMethod {
  std::string class_name;
  std::string flat_function;
  /// The name of the OpenCL function or query.
  std::string c_name;
  bool has_receiver = false;
  std::vector<ApiParameter> parameters;
  ApiType result;
  /// The number of the query, or 0 if it is not one.
  Word query = 0;
  /// The flat function's parameters after the frame, by name.
  std::vector<std::string> flat_parameters;

  /// Passes `result` last, if there is one. Gives the status.
  int32_t call(Words arguments, void* result) const;
};

struct Api {
  std::vector<ApiMethod> methods;
  std::vector<std::string> flat_functions;
  std::vector<std::string> requirements;
};

const Api& api();

/// Closes the ids in a result of that type.
void close_results(const ApiType& type, const Words& result);

/// One object of each class that the device can make, by the class's name.
std::map<std::string, Id> one_of_each(const Workplace& place);

}  // namespace test
