#include "program/cache.hpp"

#include "driver/info.hpp"
#include "os/os.hpp"
#include "program/build.hpp"
#include "program/options.hpp"
#include "program/program.hpp"
#include "program/record.hpp"
#include "program/store.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

/// The environment variables from which drivers take options and targets for their compilers.
constexpr std::array kCompilerVariables{
    "POCL_EXTRA_BUILD_FLAGS", "POCL_IGNORE_CL_STD",          "POCL_KERNELLIB_NAME",
    "POCL_LLVM_CPU_NAME",     "POCL_WORK_GROUP_METHOD",      "OCLGRIND_BUILD_OPTIONS",
    "OCLGRIND_INTERACTIVE",   "AMD_OCL_BUILD_OPTIONS",       "AMD_OCL_BUILD_OPTIONS_APPEND",
    "AMD_OCL_LINK_OPTIONS",   "AMD_OCL_LINK_OPTIONS_APPEND", "CL_CONFIG_CPU_TARGET_ARCH"};

/// Whether the binary may depend on files or on the time, which a cache key can't capture. In
/// doubt, the answer is yes.
bool reads_more(std::string_view source, std::string_view options) {
  std::string text;
  for (const char each : source) {
    if (each == '\n' && text.ends_with('\\')) {
      text.pop_back();
    } else if (each != '\r') {
      text += each;
    }
  }
  text += text_of("\n", options);
  const auto has = [](std::string_view where, std::string_view what) {
    return where.find(what) != std::string_view::npos;
  };
  for (const std::string_view word : {"__DATE__", "__TIME", "__has_include", "__has_embed"}) {
    if (has(text, word)) return true;
  }
  for (const std::string_view word : {"include", "import", "embed"}) {
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      // The word may be a directive if it follows #, its spellings %: and ??=, or a comment.
      const std::size_t before =
          at == 0 ? std::string::npos : text.find_last_not_of(" \t\f\v", at - 1);
      if (before == std::string::npos) continue;
      const std::string_view start = std::string_view(text).substr(0, before + 1);
      for (const std::string_view mark : {"#", "%:", "?\?=", "*/"}) {
        if (start.ends_with(mark)) return true;
      }
    }
  }
  return has(options, "-include") || has(options, "-imacros") || has(options, "@");
}

std::string key_of(const Object& context, std::string_view source, std::string_view options) {
  std::string key;
  const auto add = [&](std::string_view part) { key += text_of(part.size(), ":", part, "\n"); };
  Platform& platform = *context.platform;
  add(platform.name());
  add(info_text<Fn::clGetPlatformInfo>(platform, platform.handle(), CL_PLATFORM_VERSION));
  for (const Ref& device : context.context->devices) {
    for (const cl_uint query : {CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DEVICE_VERSION,
                                CL_DRIVER_VERSION, CL_DEVICE_EXTENSIONS}) {
      add(device_text(*device, query));
    }
  }
  for (const char* variable : kCompilerVariables) {
    if (const std::string value = os::environment(variable); !value.empty())
      add(text_of(variable, "=", value));
  }
  add(options);
  add(source);
  return key;
}

std::optional<ProgramStore> store_for(const Platform& platform, std::string_view source,
                                      std::string_view options) {
  const os::Switch choice = os::environment_switch("CLFRAME_CACHE");
  if (choice == os::Switch::Off ||
      (choice == os::Switch::Auto && platform.quirks().builds_faster_alone) ||
      reads_more(source, options)) {
    return std::nullopt;
  }
  return ProgramStore::open();
}

/// Builds the cached binaries. Gives nothing if there are none, or if the driver refuses them.
Ref build_from_cache(Object& context, BuildRecord record, const BuildJob& job) {
  const std::vector<std::string> binaries = record.take_binaries(context.context->devices.size());
  if (binaries.empty()) return {};
  return or_else(Ref(), [&] {
    Ref program = program_from_binaries(context, {binaries.begin(), binaries.end()},
                                        devices_of(*context.context));
    program->as<ProgramState>().source = record.source();
    build_program(*program, job);
    program->as<ProgramState>().cached = std::make_shared<BuildRecord>(std::move(record));
    return program;
  });
}

}  // namespace

Ref build_source(Object& context, std::string_view source, std::string_view given_options) {
  const std::string options = driver_options(*context.platform, Fn::clBuildProgram, given_options);
  const std::optional<ProgramStore> store = store_for(*context.platform, source, options);
  const std::string key = store ? key_of(context, source, options) : "";
  const BuildJob job{.options = options, .cache_key = key};
  if (Ref cached = store ? build_from_cache(context, {store->load(key), source}, job) : Ref())
    return cached;
  Ref program = program_from_source(context, source);
  build_program(*program, job);
  if (store) attempt([&] { store->save(key, BuildRecord::entry_for(*program)); });
  return program;
}

}  // namespace clframe
