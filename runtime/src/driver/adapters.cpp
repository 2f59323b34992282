#include "driver/adapters.hpp"

#include "driver/checks/checks.hpp"
#include "driver/loader.hpp"

namespace clframe {

void* adapted(Fn function) {
  void* address = loader::require(function);
  for (const auto& group :
       {checks::context_adapters(), checks::queue_adapters(), checks::buffer_adapters(),
        checks::svm_adapters(), checks::image_adapters(), checks::sampler_adapters(),
        checks::name_adapters(), checks::copy_adapters(), checks::transfer_adapters()}) {
    for (const checks::Adapter& each : group) {
      if (each.function == function) return each.address;
    }
  }
  return address;
}

}  // namespace clframe
