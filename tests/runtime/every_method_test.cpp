// Rules that hold for each method of the object layer, with arguments made up from api.json.
#include <algorithm>
#include <list>

#include "support/api.hpp"

namespace test {
namespace {

using FakeEveryMethod = Checked;

/// A plausible call, on objects of its own.
class Trial {
 public:
  Trial(const ApiMethod& method, clf_device device)
      : method_(method), place_(device), objects_(one_of_each(place_)) {
    objects_["SvmMemory"] = new_svm();
    if (method.c_name == "clBuildProgram" || method.c_name == "clCompileProgram") {
      objects_["Program"] =
          make(clf_context_create_program_with_source, place_.context, kAddSource);
    }
    if (method.c_name == "clLinkProgram") {
      objects_["Program"] =
          make(clf_context_create_program_with_source, place_.context, kAddSource);
      run(clf_program_compile, objects_["Program"]);
    }
    if (method.c_name == "clSetProgramSpecializationConstant") {
      objects_["Program"] = make(clf_context_create_program_with_il, place_.context, kAddSource);
    }
    if (method.c_name == "clSetUserEventStatus" || method.c_name == "clSetEventCallback") {
      objects_["Event"] = place_.user_event();
    }
    // The driver is not asked about an event that is known to have completed.
    if (method.c_name == "clWaitForEvents")
      objects_["Event"] = make(clf_command_queue_marker_async, place_.queue);
    if (method.has_receiver) add_object(method.class_name, false);
    for (const ApiParameter& parameter : method.parameters) add(parameter);
  }

  Error attempt() {
    const FrameScope scope;
    Words result(16);
    Error error = Error::of(method_.call(arguments_, result.data()));
    if (error.code == CLF_SUCCESS) close_results(method_.result, result);
    return error;
  }

  /// Where each id that the call is given lies.
  std::vector<Word*> ids() {
    std::vector<Word*> places;
    places.reserve(id_indices_.size() + lists_.size());
    for (const size_t index : id_indices_) places.push_back(&arguments_[index]);
    for (Word& id : lists_) places.push_back(&id);
    return places;
  }

 private:
  void add_all(const Argument& argument) {
    arguments_.insert(arguments_.end(), argument.words.begin(),
                      argument.words.begin() + argument.count);
  }

  /// Of the extension that the method belongs to.
  [[nodiscard]] Id new_svm() const {
    if (has(method_.flat_function, {"_arm"}))
      return make(clf_context_svm_alloc_arm, place_.context, 4096);
    if (has(method_.flat_function, {"_intel"}))
      return make(clf_context_host_mem_alloc_intel, place_.context, 4096);
    return make(clf_context_svm_alloc, place_.context, 4096);
  }

  /// Gives the next parameter of that class an object of its own, since a copy may not overlap.
  void replace(const std::string& name) {
    if (name != "Buffer" && name != "Image" && name != "SvmMemory") return;
    Id fresh = name == "Buffer"  ? place_.buffer(4096)
               : name == "Image" ? place_.image(kFourByFour)
                                 : new_svm();
    replaced_.push_back(std::exchange(objects_[name], std::move(fresh)));
  }

  void add_object(const std::string& name, bool as_list) {
    const clf_id id = objects_[name];
    if (as_list) return add_all({&lists_.emplace_back(id), 1});
    id_indices_.push_back(arguments_.size());
    arguments_.push_back(id);
  }

  void add(const ApiParameter& parameter) {
    static const Words kOne{1};
    static const Words kPartition{CL_DEVICE_PARTITION_EQUALLY, 1, 2};
    static const clf_buffer_region kRegion{0, 4};
    static const std::vector<clf_bytes> kBinaries{{"fake binary\n", 12}};
    static const Bytes kHost(4096);
    static const std::vector<double> kBlack(4);
    static const std::map<std::string, Argument> kRequired{{"AddressingMode", CL_ADDRESS_CLAMP},
                                                           {"FilterMode", CL_FILTER_NEAREST},
                                                           {"DeviceType", CL_DEVICE_TYPE_GPU},
                                                           {"MemObjectType", CL_MEM_OBJECT_IMAGE2D},
                                                           {"ImageFormat", &kRgba8},
                                                           {"ImageDesc", &kFourByFour},
                                                           {"BufferRegion", &kRegion},
                                                           {"binaries", kBinaries},
                                                           {"partition", kPartition},
                                                           {"status", Word{0}},
                                                           {"index", Word{0}},
                                                           {"source", kAddSource},
                                                           {"kernel_names", "built_in"}};
    const ApiType& type = parameter.type;
    const bool is_counted = type.kind == "list" || type.kind == "properties" || type.kind == "text";
    if (parameter.name.starts_with("dst_") || parameter.name == "source") replace(type.name);
    if (type.kind == "object") return add_object(type.name, false);
    if (type.kind == "list" && type.element[0].kind == "object" && parameter.name != "headers") {
      return add_object(type.element[0].name, true);
    }
    if (type.kind == "list" && parameter.name == "color") return add_all(kBlack);
    if (type.kind == "extent") return add_all(kWhole);
    if (parameter.optional) return add_all(is_counted ? kNone : Argument(Word{0}));
    for (const std::string& key : {type.name, parameter.name}) {
      if (kRequired.contains(key)) return add_all(kRequired.at(key));
    }
    if (type.kind == "host_memory") {
      add_all(kHost);
      if (std::ranges::count(method_.flat_parameters, parameter.name + "_token") > 0) add_all(1);
    } else if (type.kind == "bytes") {
      add_all({kHost.data(), 16});
    } else if (type.kind == "text") {
      add_all("add");
    } else {
      add_all(type.kind == "list" ? Argument(kOne) : is_counted ? kNone : Argument(4));
    }
  }

  const ApiMethod& method_;
  Workplace place_;
  std::map<std::string, Id> objects_;
  std::vector<Id> replaced_;
  Words arguments_;
  std::vector<size_t> id_indices_;
  std::list<Word> lists_;
};

/// All but those that take a native handle, which nothing can check.
void for_each_method(const std::function<void(const ApiMethod&)>& body) {
  for (const ApiMethod& method : api().methods) {
    if (method.flat_function.ends_with("_native") || method.class_name == "AcceleratorIntel")
      continue;
    SCOPED_TRACE(method.flat_function);
    fake("reset");
    body(method);
    ASSERT_TRUE(eventually([] { return fake_number("live") == 0; })) << fake("leaks");
    EXPECT_EQ(fake("problems"), "");
  }
}

/// The status of a trial that nothing interferes with.
int32_t expected_status(const ApiMethod& method) {
  if (method.c_name == "clSetCommandQueueProperty" || method.c_name == "clEnqueueWaitForEvents")
    return CLF_UNSUPPORTED;
  // A trial makes up the number of a query, and the fake driver implements neither function.
  const bool is_refused = std::ranges::count(method.parameters, "query", &ApiParameter::name) > 0 ||
                          method.c_name == "clGetSemaphoreHandleForTypeKHR" ||
                          method.c_name == "clCancelCommandsIMG";
  return is_refused ? CL_INVALID_VALUE : CLF_SUCCESS;
}

TEST_F(FakeEveryMethod, SucceedsThroughItsOpenClFunction) {
  for_each_method([](const ApiMethod& method) {
    // Platforms and devices are listed once, on first use.
    if (!method.c_name.starts_with("cl") || method.c_name.ends_with("IDs")) return;
    Trial trial(method, get(clf_device_preferred));
    fake("record");
    const Error error = trial.attempt();
    EXPECT_EQ(error.code, expected_status(method)) << error.message;
    // The driver is asked for a callback only once the command has been polled for a while.
    if (method.c_name == "clSetEventCallback") eventually([&] { return calls(method.c_name) > 0; });
    EXPECT_EQ(calls(method.c_name) > 0, error.code != CLF_UNSUPPORTED) << error.message;
  });
}

TEST_F(FakeEveryMethod, RefusesAClosedOrForeignObjectInAnyPlace) {
  fake("platforms 2");
  const Workplace elsewhere(fake_device(1));
  const Id closed = elsewhere.buffer(4);
  closed.close();
  elsewhere.queue.close();
  elsewhere.context.close();
  for_each_method([&](const ApiMethod& method) {
    Trial trial(method, fake_device(0));
    const auto foreign = one_of_each(Workplace(fake_device(1)));
    for (Word* id : trial.ids()) {
      const Word own = std::exchange(*id, closed);
      const int32_t code = trial.attempt().code;
      EXPECT_TRUE(code == CLF_CLOSED_OBJECT || code == CLF_WRONG_KIND) << code;
      for (const auto& [name, other] : foreign) {
        *id = other;
        if (trial.ids().size() == 1 || CLF_ID_KIND(other) != CLF_ID_KIND(own)) continue;
        EXPECT_ERROR(trial.attempt(), CLF_FOREIGN_OBJECT) << name;
      }
      *id = own;
    }
  });
}

TEST_F(FakeEveryMethod, ReportsOrSurvivesWhicheverCallFailsAndLeaksNothing) {
  for_each_method([](const ApiMethod& method) {
    const int32_t undisturbed = Trial(method, get(clf_device_preferred)).attempt().code;
    bool fired = true;
    for (int call = 1; fired; ++call) {
      Trial trial(method, get(clf_device_preferred));
      fake("fail * " + std::to_string(call));
      const Error error = trial.attempt();
      fired = fake("fired") == "1";
      // A function that allocates SVM can only report a null pointer.
      const int32_t reported =
          error.call.starts_with("clSVMAlloc") ? CL_MEM_OBJECT_ALLOCATION_FAILURE : kInjected;
      EXPECT_TRUE(error.code == undisturbed || (fired && error.code == reported)) << error.message;
      fake("fail * 1000000");
    }
  });
}

}  // namespace
}  // namespace test
