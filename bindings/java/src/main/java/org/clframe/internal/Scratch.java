package org.clframe.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The memory of the user's {@code Frame}s on one stack. Half of the stack's first chunk is set
 * aside for them, and is allocated by moving a Java field. The native cursor would compile to too
 * much code to be inlined, and then each segment would be a heap object. A frame spills, which
 * means that it starts to use the native cursor too, when it needs more memory or gives its pointer
 * to the runtime.
 */
public final class Scratch {
  private static final long ALIGNMENT = 64;

  /** The offset of the first free byte in {@link #reserved}. */
  public long top;

  /** The depth of the innermost frame that has spilled, or 0. */
  private int spilledDepth;

  private Spill spill;

  private final NativeStack stack;
  private final MemorySegment chunk;
  private final MemorySegment reserved;

  /**
   * What a frame needs to undo its spilling. It is kept here, because a {@code Frame} that is
   * passed to code which is not inlined would have to be allocated on the heap.
   */
  private final class Spill {
    final Spill outer = spill;
    final int outerDepth = spilledDepth;
    final long mark = stack.cursor();

    /** The scope of segments beyond the first chunk, which closing may free. Made on demand. */
    Arena overflow;
  }

  /** Sets aside half of the first chunk of a stack that is still empty. */
  Scratch(NativeStack stack) {
    this.stack = stack;
    chunk = stack.firstChunk;
    long size = chunk.byteSize() / 2;
    reserved = chunk.asSlice(stack.allocate(size, ALIGNMENT) - chunk.address(), size);
  }

  /**
   * Returns uninitialised memory. The size must not be negative, and the alignment must be a power
   * of two.
   */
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

  /** Remembers the native cursor, which the innermost frame is about to move. */
  public void spill() {
    if (spilledDepth != stack.depth()) {
      spill = new Spill();
      spilledDepth = stack.depth();
    }
  }

  /**
   * Frees all that the innermost frame has allocated. The mark is the {@link #top} from when it was
   * opened.
   */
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
