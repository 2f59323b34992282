// The driver's entry points: exported symbols, dispatch tables and extension pointers.
#include <array>

#include "driver.hpp"
#include "functions.hpp"
#include "idle.hpp"
#include "system.hpp"

namespace fake {
namespace {

template <Id id, int via, class Signature>
struct Entry;

template <Id id, int via, class Result, class... Parameters>
struct Entry<id, via, Result(Parameters...)> {
  static Result CL_API_CALL call(Parameters... arguments) {
    if constexpr (requires { idle(Tag<id>{}, arguments...); }) {
      if (do_nothing.load(std::memory_order_relaxed) && idle(Tag<id>{}, arguments...)) {
        return CL_SUCCESS;
      }
    }
    return in_earnest(arguments...);
  }

  [[gnu::noinline]] static Result in_earnest(Parameters... arguments) {
    const std::array<Word, sizeof...(Parameters)> words{to_word(arguments)...};
    return from_word<Result>(enter(id, via, words));
  }
};

#define FAKE_ENTRY(name, via) fake::Entry<fake::Id::name, via, decltype(::name)>::call

std::array<cl_icd_dispatch, kMaxPlatforms> dispatch_tables;

struct ExtensionPointers {
  Id id;
  void* of_platform[kMaxPlatforms];
};

const Function& function_of(Id id) { return functions()[static_cast<std::size_t>(id)]; }

}  // namespace

const cl_icd_dispatch& dispatch_table(int platform) { return dispatch_tables.at(platform); }

// The slots don't hold the exported functions, whose names the dynamic linker could bind to the ICD
// loader's functions instead.
void fill_dispatch_table(int platform, int version) {
  cl_icd_dispatch& table = dispatch_tables.at(platform);
  const auto fill = [&]<class Slot>(Slot& slot, Id id, Slot entry) {
    slot = function_of(id).version <= version ? entry : nullptr;
  };
#define FAKE_SLOT(result, name, parameters, arguments) \
  fill(table.name, Id::name, &FAKE_ENTRY(name, -1));
#include "functions.inc"
}

void* extension_address(const Platform& platform, std::string_view name) {
  static const ExtensionPointers kPointers[] = {
#define FAKE_POINTER(name, via) reinterpret_cast<void*>(&FAKE_ENTRY(name, via))
#define FAKE_EXTENSION_NAME(name) \
  {Id::name, {FAKE_POINTER(name, 0), FAKE_POINTER(name, 1), FAKE_POINTER(name, 2)}},
#include "functions.inc"
  };
  // As with real drivers, a pointer is no proof that the platform has the extension.
  for (const ExtensionPointers& pointers : kPointers) {
    if (function_of(pointers.id).name == name) return pointers.of_platform[platform.platform];
  }
  for (void* plugin : driver().plugins) {
    if (void* address = find_symbol(plugin, std::string(name))) return address;
  }
  return nullptr;
}

}  // namespace fake

#define FAKE_SLOT(result, name, parameters, arguments) \
  result CL_API_CALL name parameters { return FAKE_ENTRY(name, -1) arguments; }
#include "functions.inc"

cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id* platforms,
                                          cl_uint* num_platforms) {
  return FAKE_ENTRY(clIcdGetPlatformIDsKHR, -1)(num_entries, platforms, num_platforms);
}
