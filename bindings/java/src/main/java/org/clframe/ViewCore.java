package org.clframe;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.Function;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_view;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;
import org.clframe.internal.Scopes;

/** The hand-written part of {@link HostMemory}, and the base of that of {@link Mapping}. */
abstract class ViewCore extends OpenCLObject implements HostView {
  private final Object lock = new Object();

  /** The memory without a scope, once the runtime has given it. It is used only under the lock. */
  private MemorySegment bytes;

  /** Each is made on first use. */
  private Access shared;

  private Access confined;

  /** A segment, and the arena whose closing invalidates it. */
  private record Access(Arena arena, MemorySegment segment, Thread maker) {
    void close() {
      arena.close();
      Scopes.unmark(arena.scope());
    }
  }

  /** How often the segment was invalidated. It shows whether that happened during a wait. */
  private int endings;

  ViewCore(long id) {
    super(id);
  }

  /**
   * The bytes themselves, for any thread. They keep this object from the collector. Once it is
   * closed, every access to the segment, its slices and its byte buffers throws {@link
   * IllegalStateException}. For a mapping, this waits until it is ready, and the segment is
   * read-only unless it was mapped for writing.
   *
   * <p>To invalidate it, closing has to stop every thread briefly, which takes tens of
   * microseconds. {@link #confinedSegment} avoids that.
   */
  @Override
  public MemorySegment segment() {
    return withBytes(
        _ -> {
          if (shared == null) {
            shared = accessThrough(Arena.ofShared());
          }
          return shared.segment;
        });
  }

  /**
   * As {@link #segment}, for the current thread only, so that closing stops no other thread. While
   * this thread lives, only it can close or unmap the memory.
   *
   * @throws OpenCLException if another thread has taken the confined segment
   */
  public MemorySegment confinedSegment() {
    return withBytes(
        _ -> {
          checkNotConfinedElsewhere();
          if (confined == null) {
            confined = accessThrough(Arena.ofConfined());
          }
          return confined.segment;
        });
  }

  /** Waits for the memory, and keeps it valid while the action runs. It must not let it escape. */
  final <T> T withBytes(Function<MemorySegment, T> action) {
    while (true) {
      int seen;
      synchronized (lock) {
        if (bytes != null) {
          try {
            return action.apply(bytes);
          } finally {
            Reference.reachabilityFence(this);
          }
        }
        seen = endings;
      }
      try (Call call = Call.open()) {
        MemorySegment view = call.allocate(clf_view.SIZE);
        // This may wait, so another thread must be able to close meanwhile.
        call.checkAndSettle(Abi.clf_object_view(call.frame(), call.id(this), view));
        MemorySegment all = Memory.at(clf_view.data(view).address(), clf_view.size(view));
        synchronized (lock) {
          if (seen == endings) {
            bytes = clf_view.writable(view) != 0 ? all : all.asReadOnly();
          }
        }
      }
    }
  }

  @SuppressWarnings("restricted")
  private Access accessThrough(Arena arena) {
    Scopes.markRuntime(arena.scope());
    // The cleanup action refers to this object, so every slice keeps it reachable.
    MemorySegment all = bytes.reinterpret(arena, _ -> Reference.reachabilityFence(this));
    return new Access(arena, bytes.isReadOnly() ? all.asReadOnly() : all, Thread.currentThread());
  }

  private void checkNotConfinedElsewhere() {
    if (confined == null || confined.maker == Thread.currentThread()) {
      return;
    }
    if (confined.maker.isAlive()) {
      throw Errors.invalidArgument(
          "this memory is confined to " + confined.maker + ", which has called confinedSegment()");
    }
    // No thread can use the segment of one that has ended.
    confined = null;
  }

  /**
   * Ends access through the segment, and releases the memory once no command uses it.
   *
   * @throws OpenCLException if another thread is in a call with the segment, or has the confined
   *     one; then it stays open
   */
  @Override
  public void close() {
    end(super::close);
  }

  /** Invalidates the segment, and then runs the action that closes or unmaps the memory. */
  final void end(Runnable giveUp) {
    synchronized (lock) {
      checkNotConfinedElsewhere();
      try {
        if (shared != null) {
          shared.close();
          shared = null;
        }
        if (confined != null) {
          confined.close();
          confined = null;
        }
      } catch (IllegalStateException inUse) {
        throw Errors.invalidArgument("another thread is in a call that uses this memory");
      }
      bytes = null;
      endings++;
      giveUp.run();
    }
  }
}
