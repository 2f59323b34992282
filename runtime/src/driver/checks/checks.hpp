// The adapters that check calls of core functions. docs/checks.md lists what they refuse.
//
// An adapter has its function's signature, and sees only native handles. Before the call, it
// refuses what some driver would crash on or get wrong. A limit is otherwise the driver's to
// enforce, as some allow more than they report, and is looked up only to explain a refusal.
#pragma once

#include <string>
#include <vector>

#include "base/tables.hpp"

namespace clframe::checks {

struct Adapter {
  Fn function;
  void* address;
};

template <Fn F>
Adapter adapter(typename Prototype<F>::Pointer stand_in) {
  return {F, reinterpret_cast<void*>(stand_in)};
}

// Each of these is defined in the file of its name.
std::vector<Adapter> context_adapters();
std::vector<Adapter> queue_adapters();
std::vector<Adapter> buffer_adapters();
std::vector<Adapter> svm_adapters();
std::vector<Adapter> image_adapters();
std::vector<Adapter> sampler_adapters();
std::vector<Adapter> name_adapters();
std::vector<Adapter> copy_adapters();
std::vector<Adapter> transfer_adapters();

/// Why a function that allocates SVM gave a null pointer, which is all that it reports.
std::string why_no_svm(cl_context context, std::uint64_t size);

}  // namespace clframe::checks
