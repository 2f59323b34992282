#include "kernel/sampler.hpp"

#include "queue/fence.hpp"

namespace clframe {
namespace {

struct SamplerState : State {
  explicit SamplerState(Object& sampler)
      : context(context_object(sampler)), handle(sampler.native) {}
  ~SamplerState() override {
    if (!was_argument) return;
    attempt([&] {
      after_queued_work(*context,
                        [kept = retained_handle(*context->platform, Kind::Sampler, handle)] {});
    });
  }

  Ref context;
  void* handle;
  std::atomic<bool> was_argument{false};
};

}  // namespace

std::shared_ptr<State> new_sampler_state(Object& sampler) {
  return std::make_shared<SamplerState>(sampler);
}

void note_sampler_use(Object& sampler) { sampler.as<SamplerState>().was_argument = true; }

}  // namespace clframe
