#include "cli/kernels.hpp"

#include "cli/modules.hpp"

namespace clframe::gen::cli {

int run_kernels(const kernels::Request& request, const ModuleTarget& target) {
  Diagnostics diagnostics;
  kernels::Generated generated = kernels::generate(request, target, diagnostics);
  return deliver_module(target, std::move(generated.files), generated.inputs, diagnostics);
}

}  // namespace clframe::gen::cli
