#include "api.hpp"

#include <nlohmann/json.hpp>

namespace test {
namespace {

using nlohmann::json;
using Numbers = std::map<std::string, Word>;

ApiType read_type(const json& type, const Numbers& sizes) {
  ApiType read{type.value("kind", "void"), type.value("name", "")};
  const std::string key = type.value("primitive", read.kind == "record" ? read.name : read.kind);
  if (sizes.contains(key)) read.size = sizes.at(key);
  if (type.contains("element")) read.element.push_back(read_type(type["element"], sizes));
  return read;
}

Numbers read_sizes(const json& file) {
  Numbers sizes{{"int32_t", 4}, {"uint32_t", 4}, {"float", 4},  {"boolean", 4}, {"version", 4},
                {"int64_t", 8}, {"uint64_t", 8}, {"size_t", 8}, {"object", 8},  {"address", 8}};
  for (const json& record : file["surface"]["records"]) sizes[record["name"]] = record["size"];
  return sizes;
}

Api read_api() {
  const json file = json::parse(read_file(SOURCE_ROOT "/bindings/api.json"));
  Api read{.requirements = file["requirements"]};
  std::map<std::string, std::vector<std::string>> flat_parameters;
  for (const json& function : file["flat"]["functions"]) {
    read.flat_functions.push_back(function["name"]);
    for (const json& parameter : function["parameters"]) {
      if (parameter["name"] != "frame")
        flat_parameters[function["name"]].push_back(parameter["name"]);
    }
  }
  std::map<std::string, json> constants;
  for (const json& constant : file["raw"]["constants"])
    constants[constant["name"]] = constant["value"];
  const Numbers sizes = read_sizes(file);
  for (const json& owner : file["surface"]["classes"]) {
    for (const json& entry : owner["methods"]) {
      ApiMethod method{.class_name = owner["name"],
                       .flat_function = entry["flat_function"],
                       .c_name = entry.value("c_name", ""),
                       .has_receiver = entry["kind"] == "property" || entry["kind"] == "instance",
                       .result = read_type(entry.value("result", json::object()), sizes),
                       .flat_parameters = flat_parameters[entry["flat_function"]]};
      if (constants.contains(method.c_name)) {
        method.query = std::stoull(constants[method.c_name].get<std::string>());
      }
      for (const json& parameter : entry["parameters"]) {
        method.parameters.push_back({parameter["name"], read_type(parameter["type"], sizes),
                                     parameter.value("optional", false)});
      }
      read.methods.push_back(method);
    }
  }
  return read;
}

}  // namespace

const Api& api() {
  static const Api read = read_api();
  return read;
}

int32_t ApiMethod::call(Words arguments, void* result) const {
  if (flat_parameters.back() == "result") arguments.push_back(std::bit_cast<Word>(result));
  if (arguments.size() != flat_parameters.size()) {
    throw std::logic_error("api.json disagrees with itself on " + flat_function);
  }
  // Every parameter is an integer or a pointer, and the callee ignores those that it doesn't have.
  Slots slots{};
  std::ranges::copy(arguments, slots.begin());
  void* address = export_of(CLFRAME_PATH, flat_function.c_str());
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return reinterpret_cast<Function<decltype(Word{Index})...>>(address)(frame(), slots[Index]...);
  }(std::make_index_sequence<Slots().size()>{});
}

void close_results(const ApiType& type, const Words& result) {
  if (type.kind == "object") clf_object_close(result[0]);
  if (type.name == "MutableNdRangeKernelKhr") clf_object_close(result[1]);
  if (type.kind == "list" && type.element[0].kind == "object") {
    for (const clf_id id : std::span(from_word<const clf_id*>(result[0]), result[1])) {
      clf_object_close(id);
    }
  }
}

std::map<std::string, Id> one_of_each(const Workplace& place) {
  std::map<std::string, Id> objects;
  objects["Platform"] = make(clf_device_platform, place.device);
  objects["Device"] = Id(place.device);
  objects["Context"] = make(clf_object_share, place.context);
  objects["CommandQueue"] =
      make(clf_context_create_command_queue, place.context, 0, CL_QUEUE_PROFILING_ENABLE);
  const Id& queue = objects["CommandQueue"];
  const Id& buffer = objects["Buffer"] = place.buffer(4096);
  objects["MemObject"] = place.buffer(4096);
  objects["Image"] = place.image(kFourByFour);
  objects["Sampler"] =
      make(clf_context_create_sampler, place.context, 0, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  objects["Program"] = make(clf_context_build, place.context, kAddSource);
  const Id& kernel = objects["Kernel"] = make(clf_program_create_kernel, objects["Program"], "add");
  objects["Event"] = Launch{kernel, queue, {1}, {buffer, buffer, buffer, 1}}.start();
  run(clf_event_wait, objects["Event"]);
  objects["HostMemory"] = make(clf_host_memory_allocate, 64);
  objects["Mapping"] = make(clf_command_queue_map_buffer, queue, place.buffer(4), 0, 0, kWhole);
  objects["BufferPool"] = make(clf_context_create_buffer_pool, place.context);
  objects["DeviceArray"] = make(clf_command_queue_create_array, queue, CLF_ARG_INT, Words{8});
  if (place.has_svm()) objects["SvmMemory"] = make(clf_context_svm_alloc, place.context, 4096);
  try {
    objects["CommandBufferKhr"] = make(clf_command_buffer_khr_create, Words{queue});
  } catch (const Failed& failure) {
    // The device lacks the extension, or has a version with other signatures.
    if (failure.code != CLF_UNSUPPORTED) throw;
  }
  if (on_fake_driver()) {
    objects["Pipe"] = make(clf_context_create_pipe, place.context, 4, 4);
    objects["SemaphoreKhr"] = make(clf_context_create_semaphore_khr, place.context,
                                   Words{CL_SEMAPHORE_TYPE_KHR, 1, CL_SEMAPHORE_TYPE_BINARY_KHR});
    objects["MutableCommandKhr"] = Id(get(clf_command_buffer_khr_mutable_nd_range_kernel,
                                          objects["CommandBufferKhr"], kernel, Words{1})
                                          .command);
  }
  return objects;
}

}  // namespace test
