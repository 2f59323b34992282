#include "command/svm_migration.hpp"

#include "base/inputs.hpp"
#include "command/command.hpp"
#include "memory/svm.hpp"

namespace clframe {

Ref migrate_svm(Pins& pins, clf_command_queue queue, std::span<const clf_svm_memory> memories,
                cl_mem_migration_flags flags, std::span<const clf_event> wait_for,
                bool wants_event) {
  constexpr const char* kName = "one of the memories";
  const Object& receiver = pins.get(queue, Kind::CommandQueue, "the receiver");
  require_some(memories.size(), "memories");
  const auto count = count_of<cl_uint>({{memories.size(), "memories", false}});
  std::vector<const void*> pointers;
  std::vector<std::size_t> sizes;
  for (const clf_svm_memory id : memories) {
    const Memory each = svm_memory(pins.get(id, Kind::SvmMemory, kName), "", kName);
    pointers.push_back(each.data);
    sizes.push_back(each.size);
  }
  Command command(pins, Fn::clEnqueueSVMMigrateMem);
  const cl_event* events = command.wait_list(wait_for.data(), wait_for.size());
  pins.platform().invoke<Fn::clEnqueueSVMMigrateMem>(
      native<cl_command_queue>(&receiver), count, pointers.data(), sizes.data(), flags,
      static_cast<cl_uint>(wait_for.size()), events, command.event_out(wants_event));
  return command.enqueued();
}

}  // namespace clframe
