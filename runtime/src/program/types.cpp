#include "program/types.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "driver/info.hpp"
#include "program/build.hpp"
#include "program/directives.hpp"
#include "program/parameter.hpp"
#include "program/program.hpp"
#include "program/recipe.hpp"
#include "program/record.hpp"
#include "program/targets.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

/// The most builds that the search for types which stop the probe may take.
constexpr int kMostBuilds = 24;

/// The name of an answer in a cache entry, which is part of the cache's format.
std::string type_value_name(std::string_view kernel, std::size_t index) {
  return text_of("type ", kernel, " ", index);
}

std::vector<cl_device_id> devices_with_code(const Object& program) {
  std::vector<cl_device_id> devices = devices_of(*program.context);
  std::erase_if(devices, [&](cl_device_id each) { return !may_have_code_for(program, each); });
  return devices;
}

/// The answer that all of them give, or else an unknown type.
probe::Answer agreed(const std::vector<probe::Answer>& answers) {
  const bool agree =
      !answers.empty() && std::ranges::count(answers, answers.front()) == std::ssize(answers);
  return agree ? answers.front() : probe::Answer();
}

/// One run of the probe, for all the kernels of a program.
class Inquiry {
 public:
  Inquiry(const Object& program, const Recipe& recipe)
      : program_(program), recipe_(recipe), devices_(devices_with_code(program)) {}

  /// The answers by their names in a cache entry. Empty if the compiler gave none.
  CacheEntry run() {
    for (const std::string& kernel : kernel_names_of(program_)) add_questions(kernel);
    ask_all();
    if (std::ranges::none_of(asks_, [](const Ask& each) { return each.answer.has_value(); }))
      return {};
    CacheEntry types;
    for (const auto& [name, numbers] : asks_of_parameter_) {
      std::vector<probe::Answer> answers;
      for (const std::size_t number : numbers) {
        if (const auto& answer = asks_[number].answer) answers.push_back(*answer);
      }
      types[name] = agreed(answers).to_text();
    }
    return types;
  }

 private:
  /// A question to one unit. Its position in the list is the number of its probe kernel.
  struct Ask {
    const Unit* unit;
    probe::Question question;
    std::optional<probe::Answer> answer;
  };

  /// A name may mean another type in each unit, so only those that declare the kernel are asked. If
  /// a macro or an include hides the declaration in all of them, all are asked.
  [[nodiscard]] std::vector<const Unit*> units_that_may_define(std::string_view kernel) const {
    const std::array<std::string_view, 2> declaration{"void", kernel};
    std::vector<const Unit*> all;
    std::vector<const Unit*> declaring;
    for (const Unit& unit : recipe_.units) {
      all.push_back(&unit);
      if (recipe_.units.size() == 1) break;
      const std::vector<std::string_view> words = words_in(unit.source);
      if (!std::ranges::search(words, declaration).empty()) declaring.push_back(&unit);
    }
    return declaring.empty() ? all : declaring;
  }

  void add_questions(const std::string& name) {
    Platform& platform = *program_.platform;
    auto* kernel = platform.create<Fn::clCreateKernel>(native<cl_program>(&program_), name.c_str());
    const Handle owned = own_handle(platform, Kind::Kernel, kernel);
    const std::vector<Parameter> parameters = Parameter::all_of(program_, kernel, name);
    const std::vector<const Unit*> units = units_that_may_define(name);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const std::optional<probe::Question> question = parameters[i].question();
      if (!question) continue;
      for (const Unit* unit : units) {
        const auto found = std::ranges::find_if(asks_, [&](const Ask& each) {
          return each.unit == unit && each.question == *question;
        });
        asks_of_parameter_[type_value_name(name, i)].push_back(
            static_cast<std::size_t>(found - asks_.begin()));
        if (found == asks_.end()) asks_.push_back({unit, *question, {}});
      }
    }
  }

  /// Asks everything in one build. If that does not compile, it halves the questions until it has
  /// found those that are to blame.
  void ask_all() {
    std::vector<std::pair<std::size_t, std::size_t>> ranges{{0, asks_.size()}};
    for (int builds = 0; builds < kMostBuilds && !ranges.empty(); ++builds) {
      const auto [first, end] = ranges.back();
      ranges.pop_back();
      if (ask(first, end) || end - first < 2) continue;
      if (builds == 0 && !can_ask_at_all()) return;
      const std::size_t middle = first + ((end - first) / 2);
      ranges.insert(ranges.end(), {{middle, end}, {first, middle}});
    }
  }

  bool can_ask_at_all() {
    asks_.push_back({&recipe_.units.front(), {probe::Question::Of::Value, "int"}, {}});
    const bool compiles = ask(asks_.size() - 1, asks_.size());
    asks_.pop_back();
    return compiles;
  }

  /// Asks a range of the questions, and says whether they have compiled.
  bool ask(std::size_t first, std::size_t end) {
    Ref built;
    try {
      built = build(first, end);
    } catch (const Failure& failure) {
      if (failure.code == CL_BUILD_PROGRAM_FAILURE || failure.code == CL_COMPILE_PROGRAM_FAILURE)
        return false;
      throw;
    }
    for (std::size_t number = first; number < end; ++number)
      asks_[number].answer = read_answer(*built, number);
    return true;
  }

  [[nodiscard]] Ref build(std::size_t first, std::size_t end) const {
    Object& context = context_object(*program_.parent);
    const bool is_for_all = devices_.size() == program_.context->devices.size();
    const auto devices = is_for_all ? std::span<const cl_device_id>() : std::span(devices_);
    std::vector<Ref> programs;
    for (const Unit& unit : recipe_.units) {
      std::string source = probe::quiet_source(unit.source);
      for (std::size_t number = first; number < end; ++number) {
        if (asks_[number].unit == &unit)
          source += probe::source_for(asks_[number].question, number);
      }
      programs.push_back(program_from_source(context, source));
      const BuildJob job{"-w " + unit.options, devices};
      if (!recipe_.is_linked) {
        build_program(*programs.back(), job);
        return programs.back();
      }
      compile_program(*programs.back(), job, unit.headers);
    }
    std::vector<Object*> inputs(programs.size());
    std::ranges::transform(programs, inputs.begin(), &Ref::get);
    return link_programs(context, {"", devices}, inputs);
  }

  /// A type is known only if it is the same on all the devices.
  [[nodiscard]] probe::Answer read_answer(const Object& built, std::size_t number) const {
    Platform& platform = *built.platform;
    auto* kernel = platform.create<Fn::clCreateKernel>(native<cl_program>(&built),
                                                       probe::kernel_name(number).c_str());
    const Handle owned = own_handle(platform, Kind::Kernel, kernel);
    std::vector<probe::Answer> answers;
    for (cl_device_id device : devices_) {
      const auto sides = info<std::array<std::size_t, 3>, Fn::clGetKernelWorkGroupInfo>(
          platform, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
      answers.push_back(probe::Answer::from_sizes(sides[0], sides[1], sides[2]));
    }
    return agreed(answers);
  }

  const Object& program_;
  const Recipe& recipe_;
  std::vector<cl_device_id> devices_;
  std::vector<Ask> asks_;
  std::map<std::string, std::vector<std::size_t>> asks_of_parameter_;
};

CacheEntry find_types(const Object& program, const Recipe& recipe) {
  const auto is_repeatable = [&] {
    return std::ranges::all_of(recipe.units, &Unit::is_repeatable);
  };
  if (recipe.units.empty() || !is_repeatable()) return {};
  CacheEntry types = or_else(CacheEntry(), [&] { return Inquiry(program, recipe).run(); });
  // A file may also have changed while the compiler ran.
  if (!is_repeatable()) return {};
  if (!types.empty() && !recipe.cache_key.empty()) {
    attempt([&] {
      if (const auto store = ProgramStore::open()) store->extend(recipe.cache_key, types);
    });
  }
  return types;
}

/// Another library that has the program's handle may have built it, with options of its own. What
/// it included at that time can't be known.
void notice_foreign_build(const Object& program) {
  const std::string source = source_of(program);
  std::vector<std::string> options;
  for (cl_device_id device : devices_with_code(program)) {
    options.push_back(info_text<Fn::clGetProgramBuildInfo>(
        *program.platform, native<cl_program>(&program), device, CL_PROGRAM_BUILD_OPTIONS));
  }
  if (source.empty() || options.empty()) return;
  auto recipe = std::make_shared<Recipe>();
  Unit unit(source, options.front());
  if (unit.stands_alone() && std::ranges::count(options, unit.options) == std::ssize(options))
    recipe->units.push_back(std::move(unit));

  auto& state = program.as<ProgramState>();
  const std::lock_guard lock(state.mutex);
  if (!state.recipe || (!state.recipe->is_linked && state.recipe->units.size() == 1 &&
                        state.recipe->units.front().options != options.front())) {
    state.recipe = std::move(recipe);
  }
}

}  // namespace

probe::Answer probed_type(const Object& program, std::string_view kernel, std::size_t index) {
  auto& state = program.as<ProgramState>();
  const std::string name = type_value_name(kernel, index);
  if (const auto record = state.record()) {
    if (const std::string* stored = record->find(name)) return probe::Answer::from_text(*stored);
  } else if (state.is_exposed && !attempt([&] { notice_foreign_build(program); })) {
    return {};
  }
  const std::shared_ptr<Recipe> recipe = state.last_recipe();
  if (!recipe) return {};
  const CacheEntry& types = recipe->types.get([&] { return find_types(program, *recipe); });
  const auto found = types.find(name);
  return found != types.end() ? probe::Answer::from_text(found->second) : probe::Answer();
}

}  // namespace clframe
