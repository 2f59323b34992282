// A mapped region. It is unmapped when its ids are closed and no command has its bytes.
#pragma once

#include "core/call.hpp"
#include "memory/lending.hpp"

namespace clframe {

class Mapping : public Lendable {
 public:
  /// `unmap` is `Fn::None` for memory that the host can see anyway. If `is_exclusive`, commands
  /// may not use the memory meanwhile.
  Mapping(Object& queue, Object& memory, Fn unmap, clf_view region, bool is_exclusive);
  ~Mapping() override;

  void make_ready() override;
  /// Gives the driver's status.
  cl_int unmap(std::vector<cl_event> wait_list, cl_event* unmapped);
  [[nodiscard]] Object& queue() const { return *queue_; }
  [[nodiscard]] Fn unmap_function() const { return unmap_; }

  Ref event;  ///< Of the command that maps.
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;

 private:
  void count(int change);

  Ref queue_;
  Ref memory_;
  Fn unmap_;
  bool is_exclusive_;
  std::atomic<bool> is_ready_{false};
  std::atomic<bool> is_mapped_{true};
};

}  // namespace clframe
