#include "program/rebuild.hpp"

#include "base/poll.hpp"
#include "program/program.hpp"
#include "program/record.hpp"
#include "queue/fence.hpp"

namespace clframe {
namespace {

/// A fence takes a moment to pass even when all the work before it has ended.
constexpr std::chrono::milliseconds kWaitBeforeReplacing{100};
constexpr std::chrono::milliseconds kWaitBeforeRefusing{2000};

/// The open ids that stand for the same program. Nothing lists them, so the table is searched,
/// which takes far less time than the build that follows.
std::vector<Ref> ids_of(const Object& program) {
  std::vector<Ref> found;
  for (clf_id slot = 0; const Object* each = table::slot_of(slot); ++slot) {
    const clf_id id = (each->word.load() & ~table::kSlotMask) | slot;
    Ref object = kind_of(id) == Kind::Program ? Ref::find(id) : Ref();
    if (object && object->state == program.state) found.push_back(std::move(object));
  }
  return found;
}

/// Makes all the program's ids stand for a new driver program, which has not been built.
void replace_handle(Object& program, const std::string& source) {
  auto& state = program.as<ProgramState>();
  Platform& platform = *program.platform;
  const Ref fresh = program_from_source(context_object(program), source);
  std::vector<Ref> ids = ids_of(program);
  ids.emplace_back(program);

  const std::lock_guard lock(state.mutex);
  for (const Ref& id : ids) {
    // A twin borrows the driver's reference from its parent, whose own id may be closed.
    Object& owner = id->is_twin ? *id->parent : *id;
    if (owner.native != fresh->native) {
      retain_handle(platform, Kind::Program, fresh->native);
      state.kept.push_back(
          own_handle(platform, Kind::Program, std::exchange(owner.native, fresh->native)));
    }
    id->native = fresh->native;
  }
  share_state(fresh->native, program.state, true);
  state.cached.reset();
  state.built_for.clear();
}

bool queued_work_ends_within(ContextState& context, std::chrono::milliseconds timeout) {
  Fence fence(context);
  return poll_until(timeout, [&] { return fence.has_passed(); });
}

}  // namespace

void prepare_to_build(Object& program) {
  auto& state = program.as<ProgramState>();
  // OpenCL forbids building a program that has kernels, but Oclgrind allows it and crashes later.
  if (state.kernels != 0) {
    fail(CL_INVALID_OPERATION,
         "the program can't be built again while it has kernels: close them first");
  }
  const bool is_cached = state.record() != nullptr;
  if (!is_cached && !state.was_launched) return;

  // A handle that another library has can't be replaced, since that library would keep the old one.
  const std::string source = state.is_exposed ? "" : source_of(program);
  // Under a queued launch, Intel's driver frees the code that the launch is going to run.
  const bool can_build_in_place =
      !is_cached &&
      queued_work_ends_within(*program.context,
                              source.empty() ? kWaitBeforeRefusing : kWaitBeforeReplacing);
  if (!can_build_in_place) {
    if (source.empty()) {
      fail(CL_INVALID_OPERATION, "the program can't be built again ",
           is_cached ? "because it came from the program cache and its native handle has been "
                       "given out: let the context build its source with the new options"
                     : "while a launch of one of its kernels may still be queued: finish the "
                       "context's queues first");
    }
    replace_handle(program, source);
  }
  state.was_launched = false;
}

}  // namespace clframe
