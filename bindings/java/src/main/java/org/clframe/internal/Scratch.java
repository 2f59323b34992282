package org.clframe.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The memory of one stack's user frames. Half of the first chunk is set aside for them, with a
 * cursor that is a plain field: native loads and stores compile to too much code to be inlined, and
 * then every segment would be garbage. A frame that needs more, or gives its pointer to the
 * runtime, spills onto the native cursor.
 */
public final class Scratch {
  private static final long ALIGNMENT = 64;

  /** The offset of the first free byte in {@link #reserved}. */
  public long top;

  /** The depth of the innermost frame that has spilled, or 0. */
  private int spilledDepth;

  private Spill spill;

  private final Stack stack;
  private final MemorySegment chunk;
  private final MemorySegment reserved;

  /**
   * Kept here and not in the frame, so that no frame is ever passed to code that is not inlined.
   */
  private final class Spill {
    final Spill outer = spill;
    final int outerDepth = spilledDepth;
    final long mark = stack.cursor();

    /** The scope of segments beyond the first chunk, which closing may free. Made on demand. */
    Arena overflow;
  }

  /** The stack is empty, and {@code chunk} lives as long as any slice of it. */
  Scratch(Stack stack, MemorySegment chunk) {
    this.stack = stack;
    this.chunk = chunk;
    long size = chunk.byteSize() / 2;
    reserved = chunk.asSlice(stack.allocate(size, ALIGNMENT) - chunk.address(), size);
  }

  /** The size is not negative, and the alignment is a power of two. */
  public MemorySegment allocate(long byteSize, long alignment) {
    MemorySegment parent = reserved;
    long offset = (top + alignment - 1) & -alignment;
    // This is the test that asSlice makes, so the JIT drops that one.
    long offsets = parent.byteSize() - byteSize + 1;
    if (alignment <= ALIGNMENT && offsets >= 0 && Long.compareUnsigned(offset, offsets) < 0) {
      top = offset + byteSize;
    } else {
      parent = allocateBeyond(byteSize, alignment);
      offset = 0;
    }
    // The JIT removes a segment only if all paths make it in one place.
    return parent.asSlice(offset, byteSize);
  }

  @SuppressWarnings("restricted")
  private MemorySegment allocateBeyond(long byteSize, long alignment) {
    spill();
    long address = stack.allocate(byteSize, alignment);
    long offset = address - chunk.address();
    if (offset >= 0 && offset <= chunk.byteSize() - byteSize) {
      return chunk.asSlice(offset, byteSize);
    }
    if (spill.overflow == null) {
      spill.overflow = Arena.ofConfined();
      Scopes.markFrame(spill.overflow.scope());
    }
    return MemorySegment.ofAddress(address).reinterpret(byteSize, spill.overflow, null);
  }

  /** The innermost frame is about to move the native cursor. */
  public void spill() {
    if (spilledDepth != stack.depth()) {
      spill = new Spill();
      spilledDepth = stack.depth();
    }
  }

  /** Frees what the innermost frame, which has this depth, took since {@link #top} was the mark. */
  public void free(int depth, long mark) {
    if (spilledDepth == depth) {
      freeSpill();
    }
    top = mark;
  }

  private void freeSpill() {
    if (spill.overflow != null) {
      spill.overflow.close();
    }
    stack.rewind(spill.mark);
    spilledDepth = spill.outerDepth;
    spill = spill.outer;
  }
}
