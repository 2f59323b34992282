package org.clframe.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Copies between separate memories. The runtime does a large copy, on several threads. */
public final class BulkCopy {
  private static final long LARGEST_IN_JAVA = 32 << 10;

  /**
   * The garbage collector can't run during a native copy from the heap, so no copy is larger than
   * this.
   */
  private static final long LARGEST_PIECE = 32 << 20;

  private static final class Native {
    static final MethodHandle HANDLE =
        Shim.function(
            "clf_memory_copy",
            FunctionDescriptor.ofVoid(ADDRESS, ADDRESS, JAVA_LONG),
            Linker.Option.critical(true));
  }

  private BulkCopy() {}

  /**
   * As {@link MemorySegment#copy(MemorySegment, long, MemorySegment, long, long)}, to writable
   * memory.
   */
  public static void run(
      MemorySegment source, long from, MemorySegment target, long to, long size) {
    if (size <= LARGEST_IN_JAVA) {
      MemorySegment.copy(source, from, target, to, size);
      return;
    }
    try {
      for (long done = 0; done < size; done += LARGEST_PIECE) {
        long piece = Math.min(LARGEST_PIECE, size - done);
        Native.HANDLE.invokeExact(
            target.asSlice(to + done, piece), source.asSlice(from + done, piece), piece);
      }
    } catch (Throwable thrown) {
      throw Linking.unchecked(thrown);
    }
  }
}
