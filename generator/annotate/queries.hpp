// The `queries` section of opencl.yaml: the type of each info query.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "annotate/catalog.hpp"

namespace clframe::gen {

class Queries {
 public:
  Queries(Catalog& catalog, const config::Node& config, const config::Reader& reader);

  /// Every query of a group such as cl_device_info, in the headers' order, without its method.
  std::vector<Query> of(const std::string& group);
  /// Reports the entries for constants that the headers don't have.
  void report_unused() const;

 private:
  bool set_type(Query& query, std::string text);

  Catalog* catalog_;
  const config::Node* groups_;
  const config::Reader* reader_;
};

}  // namespace clframe::gen
