package org.clframe;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_view;
import org.clframe.internal.Errors;
import org.clframe.internal.Scopes;

/** The hand-written part of {@link HostMemory}, and the base of that of {@link Mapping}. */
abstract class ViewCore extends OpenCLObject implements HostView {
  private final Object lock = new Object();

  /**
   * The arena that controls access to {@link #segment}. Both are made on first use, because closing
   * a shared arena briefly stops all threads.
   */
  private Arena arena;

  private MemorySegment segment;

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
   */
  @Override
  public MemorySegment segment() {
    while (true) {
      int seen;
      synchronized (lock) {
        if (segment != null) {
          return segment;
        }
        seen = endings;
      }
      try (Call call = Call.open()) {
        MemorySegment view = call.allocate(clf_view.SIZE);
        // This may wait, so another thread must be able to close meanwhile.
        call.checkAndSettle(Abi.clf_object_view(call.frame(), call.id(this), view));
        synchronized (lock) {
          if (segment == null && seen == endings) {
            adopt(view);
          }
        }
      }
    }
  }

  @SuppressWarnings("restricted")
  private void adopt(MemorySegment view) {
    arena = Arena.ofShared();
    Scopes.markRuntime(arena.scope());
    // The cleanup action refers to this object, so every slice keeps it reachable.
    MemorySegment bytes =
        clf_view
            .data(view)
            .reinterpret(clf_view.size(view), arena, _ -> Reference.reachabilityFence(this));
    segment = clf_view.writable(view) != 0 ? bytes : bytes.asReadOnly();
  }

  /**
   * Ends access through the segment, and releases the memory once no command uses it.
   *
   * @throws OpenCLException if another thread is in a call with the segment; then it stays open
   */
  @Override
  public void close() {
    end(super::close);
  }

  /** Invalidates the segment, and then runs the action that closes or unmaps the memory. */
  final void end(Runnable giveUp) {
    synchronized (lock) {
      if (arena != null) {
        try {
          arena.close();
        } catch (IllegalStateException inUse) {
          throw Errors.invalidArgument("another thread is in a call that uses this memory");
        }
      }
      arena = null;
      segment = null;
      endings++;
      giveUp.run();
    }
  }
}
