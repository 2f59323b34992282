// Shared virtual memory.
#include <bit>
#include <map>

#include "commands.hpp"
#include "functions.hpp"
#include "memory.hpp"

namespace fake {
namespace {

std::map<Word, std::shared_ptr<Storage>>& allocations() {
  static auto* const by_address = new std::map<Word, std::shared_ptr<Storage>>;
  return *by_address;
}

void free_svm(const void* address) {
  if (address != nullptr && allocations().erase(to_word(address)) == 0) {
    report_problem("clSVMFree: over-release of SVM memory");
  }
}

/// Wraps a command's work, to notice if SVM memory at the address is freed before it runs.
std::function<void()> using_svm(const void* address, size_t size, std::function<void()> work) {
  require(address != nullptr);
  const std::shared_ptr<Storage> storage = find_svm(address);
  if (!storage) return work;
  require(size <= to_word(storage->data()) + storage->size() - to_word(address));
  return [watched = std::weak_ptr(storage), work = std::move(work)] {
    if (watched.expired()) {
      report_problem("a command's use after release of SVM memory");
      throw Failure{CL_OUT_OF_RESOURCES};
    }
    if (work) work();
  };
}

}  // namespace

std::shared_ptr<Storage> find_svm(const void* address) {
  auto entry = allocations().upper_bound(to_word(address));
  if (entry == allocations().begin()) return nullptr;
  --entry;
  return to_word(address) - entry->first < entry->second->size() ? entry->second : nullptr;
}

std::size_t svm_allocations() { return allocations().size(); }

void* core::clSVMAlloc(cl_context context, cl_svm_mem_flags, size_t size, cl_uint alignment) {
  get<Context>(context);
  require(size > 0 && (alignment == 0 || (std::has_single_bit(alignment) && alignment <= 128)));
  const auto storage = std::make_shared<Storage>(size);
  allocations()[to_word(storage->data())] = storage;
  return storage->data();
}

void core::clSVMFree(cl_context, void* address) { free_svm(address); }

cl_int core::clEnqueueSVMFree(cl_command_queue queue, cl_uint address_count, void* addresses[],
                              void(CL_CALLBACK* callback)(cl_command_queue, cl_uint, void*[],
                                                          void*),
                              void* user_data, cl_uint count, const cl_event* waits,
                              cl_event* event) {
  require((address_count == 0) == (addresses == nullptr));
  return enqueue({queue, CL_COMMAND_SVM_FREE, count, waits, event}, {},
                 [=, copy = std::vector(addresses, addresses + address_count)] {
                   if (callback == nullptr) {
                     for (const void* address : copy) free_svm(address);
                     return;
                   }
                   after_unlocking([=, own = copy]() mutable {
                     callback(queue, address_count, own.data(), user_data);
                   });
                 });
}

cl_int core::clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* to,
                                const void* from, size_t size, cl_uint count, const cl_event* waits,
                                cl_event* event) {
  require(to_word(to) + size <= to_word(from) || to_word(from) + size <= to_word(to),
          CL_MEM_COPY_OVERLAP);
  const Request request{queue, CL_COMMAND_SVM_MEMCPY, count, waits, event, blocking};
  std::function<void()> work = [=] { copy_bytes(to, from, size); };
  if (find_svm(from) == nullptr) work = write_work(request, to, from, size);
  return enqueue(request, {}, using_svm(to, size, using_svm(from, size, std::move(work))));
}

cl_int core::clEnqueueSVMMemFill(cl_command_queue queue, void* address, const void* pattern,
                                 size_t pattern_size, size_t size, cl_uint count,
                                 const cl_event* waits, cl_event* event) {
  require(find_svm(address) != nullptr);
  return enqueue({queue, CL_COMMAND_SVM_MEMFILL, count, waits, event}, {},
                 using_svm(address, size, fill_work(address, size, pattern, pattern_size)));
}

cl_int core::clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags, void* address,
                             size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
  require(size > 0 && find_svm(address) != nullptr);
  return enqueue({queue, CL_COMMAND_SVM_MAP, count, waits, event, blocking}, {},
                 using_svm(address, size, {}));
}

cl_int core::clEnqueueSVMUnmap(cl_command_queue queue, void* address, cl_uint count,
                               const cl_event* waits, cl_event* event) {
  require(find_svm(address) != nullptr);
  return enqueue({queue, CL_COMMAND_SVM_UNMAP, count, waits, event}, {}, using_svm(address, 0, {}));
}

cl_int core::clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint address_count,
                                    const void** addresses, const size_t* sizes,
                                    cl_mem_migration_flags, cl_uint count, const cl_event* waits,
                                    cl_event* event) {
  require(address_count > 0 && addresses != nullptr);
  std::function<void()> work;
  for (cl_uint i = 0; i < address_count; ++i) {
    work = using_svm(addresses[i], sizes != nullptr ? sizes[i] : 0, work);
  }
  return enqueue({queue, CL_COMMAND_SVM_MIGRATE_MEM, count, waits, event}, {}, work);
}

}  // namespace fake
