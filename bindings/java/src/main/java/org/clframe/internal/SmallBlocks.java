package org.clframe.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Native blocks that small {@link StandIn}s reuse, since new pages from the system cost more than a
 * small transfer does. Their sizes are powers of two, and all of them together have under 4 MiB.
 */
final class SmallBlocks {
  private static final int SMALLEST_POWER = 8;
  private static final int LARGEST_POWER = 16;
  private static final int MOST_OF_A_SIZE = 32;
  private static final long ALIGNMENT = 128;

  /** Every block lives as long as this class, so one that is never given back stays valid. */
  private static final Arena ARENA = Arena.ofAuto();

  private static final int[] MADE = new int[LARGEST_POWER + 1];
  private static final List<ArrayDeque<MemorySegment>> IDLE = new ArrayList<>();

  static {
    for (int power = 0; power <= LARGEST_POWER; power++) {
      IDLE.add(new ArrayDeque<>());
    }
  }

  private SmallBlocks() {}

  /** Returns a block of at least this size, or null if it is too large or all are in use. */
  static synchronized MemorySegment take(long size) {
    int power = powerFor(size);
    if (power > LARGEST_POWER) {
      return null;
    }
    MemorySegment block = IDLE.get(power).poll();
    if (block == null && MADE[power] < MOST_OF_A_SIZE) {
      block = ARENA.allocate(1L << power, ALIGNMENT);
      MADE[power]++;
    }
    return block;
  }

  /** Takes back a block that no command uses any more. */
  static synchronized void giveBack(MemorySegment block) {
    IDLE.get(powerFor(block.byteSize())).push(block);
  }

  private static int powerFor(long size) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(size, 1L << SMALLEST_POWER) - 1);
  }
}
