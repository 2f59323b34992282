package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_host_rows;

/**
 * Asks the runtime which rows of its host memory a transfer moves. Each method returns a {@code
 * clf_host_rows} in the call's frame, or null if the transfer must get all of the memory. That
 * includes bad arguments, which the transfer itself then reports.
 */
final class HostRows {
  private HostRows() {}

  static MemorySegment ofRectangle(
      Call call, long[] origin, long[] region, long rowPitch, long slicePitch) {
    MemorySegment start = call.longs(origin);
    MemorySegment sides = call.longs(region);
    MemorySegment rows = call.allocate(clf_host_rows.SIZE);
    int status =
        Abi.clf_rectangle_host_rows(
            call.frame(),
            start,
            Call.count(start),
            sides,
            Call.count(sides),
            rowPitch,
            slicePitch,
            rows);
    return call.accepts(status) && (rowPitch | slicePitch) >= 0 ? rows : null;
  }

  static MemorySegment ofImage(
      Call call, Image image, long[] origin, long[] region, long rowPitch, long slicePitch) {
    MemorySegment start = call.longs(origin);
    MemorySegment sides = call.longs(region);
    MemorySegment rows = call.allocate(clf_host_rows.SIZE);
    int status =
        Abi.clf_image_host_rows(
            call.frame(),
            image.id,
            start,
            Call.count(start),
            sides,
            Call.count(sides),
            rowPitch,
            slicePitch,
            rows);
    return call.accepts(status) && (rowPitch | slicePitch) >= 0 ? rows : null;
  }
}
