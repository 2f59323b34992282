// Valid calls on buffers and images that some versions of a driver get wrong.
#pragma once

#include "driver/checks/support.hpp"

namespace clframe::checks {

struct MemoryQuirks {
  explicit MemoryQuirks(const Devices& devices);

  /// A rectangular copy crashes on a sub-buffer.
  bool rect_copies_need_whole_buffers = false;
  /// A copy between an image and a sub-buffer crashes, or ignores where the sub-buffer starts.
  bool image_copies_need_whole_buffers = false;
  /// Commands on an IMAGE1D_BUFFER crash, or count its pixels as bytes. Its buffer is sound.
  bool mishandles_buffer_images = false;
  /// A mapping of an IMAGE1D_BUFFER or of a 1D array starts at the wrong pixel or layer, unless
  /// that is the first.
  bool misplaces_1d_mappings = false;
  /// An image that is made from a sub-buffer shows the start of the whole buffer.
  bool images_ignore_sub_buffer_origin = false;
  /// A new image takes its host memory to have no gaps, whatever the pitches are.
  bool ignores_host_pitches = false;
  /// The driver makes images of formats that it does not list, with pixel sizes of its own.
  bool accepts_any_format = false;
  /// If a command has the last reference to a sub-buffer, the driver's thread frees that without
  /// the lock under which a command on the whole buffer goes through its sub-buffers.
  bool frees_sub_buffers_unsafely = false;
};

}  // namespace clframe::checks
