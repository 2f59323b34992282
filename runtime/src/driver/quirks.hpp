// Where a driver is known to behave in a way that no query tells.
#pragma once

#include <string_view>

#include "base/tables.hpp"

namespace clframe {

/// The quirks that follow from a platform's name and OpenCL version. checks/memory_quirks.hpp has
/// those that depend on a driver's version, and algorithms/device_traits.hpp what suits a device.
struct Quirks {
  /// The driver runs commands inside clFlush, so a flush hangs while one waits for a user event.
  bool flush_blocks = false;
  /// Calls from two threads at once corrupt the driver's queues and reference counts.
  bool needs_serial_calls = false;
  /// A blocking transfer reports success though it has failed.
  bool hides_failures = false;
  /// A blocking write may copy the host memory at once and return, before its turn has come.
  bool writes_return_early = false;
  /// A small write that does not block, and any small SVM copy, may read ordinary host memory as
  /// soon as it is enqueued, unless it waits for an unset user event.
  bool copies_small_writes_early = false;
  /// The driver keeps 32 bits of the offset of a fill, of a copy between a buffer and an image, and
  /// of a box's origin, sides and row pitch. A fill of 2 GiB never ends.
  bool has_32_bit_memory_offsets = false;
  /// If an out-of-order queue is released just as a kernel in it has ended, the driver's thread
  /// that ran the kernel waits for itself, and runs no command of any queue again.
  bool early_queue_release_hangs = false;
  /// A thread that waits for an out-of-order queue's command may never return, if another thread
  /// waits too or releases a queue.
  bool out_of_order_waits_deadlock = false;
  /// The driver aborts when a user event fails a command whose event no one holds.
  bool needs_held_events = false;
  /// When a command fails, the later ones of an in-order queue no longer wait for the earlier ones.
  bool failure_breaks_order = false;
  /// The driver crashes if a user event fails a command just as another ends that it waits for.
  bool failure_races_with_ends = false;
  /// The program cache would make the user wait longer: the driver has a cache of its own, or
  /// asking for a binary compiles the program again.
  bool builds_faster_alone = false;
  /// clFinish does not wait for commands that an earlier flush has submitted.
  bool finish_skips_flushed_work = false;
  /// A blocking call holds its queue's lock, which clWaitForEvents needs even for an ended command.
  /// It reports a command as complete only once that has run, so the status needs no confirming.
  bool waits_block_each_other = false;
  /// Building a program for some devices discards what was built for the others.
  bool build_drops_other_devices = false;
  /// The driver aborts at a global size that does not fit 32 bits, though its addresses have 64.
  bool has_32_bit_work_sizes = false;
  /// The driver keeps 32 bits of a launch's offset.
  bool has_32_bit_work_offsets = false;
  /// CL_KERNEL_LOCAL_MEM_SIZE is twice the size of the kernel's local variables.
  bool counts_local_variables_twice = false;
  /// The compiler crashes on a word that is neither a switch nor the value of one that it knows.
  bool crashes_on_stray_options = false;
  /// The driver ends an option at every double quote, and aborts at a word of one character, as in
  /// `-D X`.
  bool splits_options_at_quotes = false;
  /// It can't build a kernel that has no parameters when it is asked for argument info.
  bool argument_info_needs_parameters = false;
  /// It can't run a kernel into which a function that returns a struct has been inlined.
  bool inlining_breaks_structs = false;
  /// If the build log ignores `#line` directives, the name that it has for the source instead.
  std::string_view log_name_despite_line;

  static Quirks of(std::string_view platform_name, Version version);
};

}  // namespace clframe
