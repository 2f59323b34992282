package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.clframe.abi.clf_host_rows;

/**
 * The bytes of the user's memory that a transfer moves: one run, or slices of rows with gaps
 * between them. A native copy of them is packed, which means that it has no gaps.
 *
 * @param span the user's memory from the first of these bytes to the last
 * @param rowCount the number of rows in each slice
 */
public record HostPart(
    MemorySegment span,
    long rowSize,
    long rowCount,
    long rowPitch,
    long sliceCount,
    long slicePitch) {
  /** All of this memory. */
  public static HostPart of(MemorySegment host) {
    return new HostPart(host, host.byteSize(), 1, 0, 1, 0);
  }

  /** The part that a {@code clf_host_rows} describes, or null if the memory is too small for it. */
  public static HostPart of(MemorySegment host, MemorySegment rows) {
    long end = clf_host_rows.end(rows);
    if (Long.compareUnsigned(end, host.byteSize()) > 0) {
      return null;
    }
    long start = clf_host_rows.start(rows);
    HostPart part =
        new HostPart(
            host.asSlice(start, end - start),
            clf_host_rows.row_size(rows),
            clf_host_rows.row_count(rows),
            clf_host_rows.row_pitch(rows),
            clf_host_rows.slice_count(rows),
            clf_host_rows.slice_pitch(rows));
    return part.size() == end - start ? of(part.span) : part;
  }

  /** The size of a packed copy. */
  public long size() {
    return rowSize * rows();
  }

  public void copyTo(MemorySegment packed) {
    for (long row = 0; row < rows(); row++) {
      BulkCopy.run(span, offsetOf(row), packed, row * rowSize, rowSize);
    }
  }

  public void copyFrom(MemorySegment packed) {
    for (long row = 0; row < rows(); row++) {
      BulkCopy.run(packed, row * rowSize, span, offsetOf(row), rowSize);
    }
  }

  /**
   * Copies the bytes that two parts of one memory share, from a packed copy of the other part. If
   * that copy has a snapshot, only the bytes that differ from it are copied.
   */
  void copyShared(
      MemorySegment packed, HostPart other, MemorySegment otherPacked, MemorySegment snapshot) {
    for (long row = 0, otherRow = 0; row < rows() && otherRow < other.rows(); ) {
      long start = span.address() + offsetOf(row);
      long otherStart = other.span.address() + other.offsetOf(otherRow);
      long from = Math.max(start, otherStart);
      long to = Math.min(start + rowSize, otherStart + other.rowSize);
      if (from < to) {
        long offset = otherRow * other.rowSize + from - otherStart;
        MemorySegment source = otherPacked.asSlice(offset, to - from);
        MemorySegment target = packed.asSlice(row * rowSize + from - start);
        if (snapshot == null) {
          target.copyFrom(source);
        } else {
          copyChanges(source, snapshot.asSlice(offset), target);
        }
      }
      if (to == start + rowSize) {
        row++;
      } else {
        otherRow++;
      }
    }
  }

  /** Copies each byte of {@code changed} that differs from the snapshot to the target. */
  public static void copyChanges(
      MemorySegment changed, MemorySegment snapshot, MemorySegment target) {
    long size = changed.byteSize();
    for (long position = 0; position < size; ) {
      long same = MemorySegment.mismatch(changed, position, size, snapshot, position, size);
      if (same < 0) {
        return;
      }
      position += same;
      for (long end = Math.min(size, position + 1024); position < end; position++) {
        byte value = changed.get(JAVA_BYTE, position);
        if (value != snapshot.get(JAVA_BYTE, position)) {
          target.set(JAVA_BYTE, position, value);
        }
      }
    }
  }

  /** Reverses the bytes of each number, which has 2, 4 or 8 of them. A width of 0 does nothing. */
  public static void swapBytes(MemorySegment numbers, int width) {
    if (width == 0) {
      return;
    }
    ValueLayout number =
        width == 2 ? JAVA_SHORT_UNALIGNED : width == 4 ? JAVA_INT_UNALIGNED : JAVA_LONG_UNALIGNED;
    MemorySegment.copy(
        numbers,
        number.withOrder(ByteOrder.BIG_ENDIAN),
        0,
        numbers,
        number.withOrder(ByteOrder.LITTLE_ENDIAN),
        0,
        numbers.byteSize() / width);
  }

  private long rows() {
    return rowCount * sliceCount;
  }

  /** Rows are numbered through all slices, so their offsets rise with their numbers. */
  private long offsetOf(long row) {
    return row < rowCount
        ? row * rowPitch
        : row % rowCount * rowPitch + row / rowCount * slicePitch;
  }
}
