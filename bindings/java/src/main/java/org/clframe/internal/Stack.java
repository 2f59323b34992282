package org.clframe.internal;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * The native stack of the current thread, with the other memory that its calls reuse. A platform
 * thread keeps one for life. A virtual thread borrows one from its outermost {@link #enter} to the
 * matching {@link #leave}.
 */
public final class Stack extends NativeStack {
  /** The value is weak, or each thread that has used clframe would keep our class loader alive. */
  private static final ThreadLocal<WeakReference<Stack>> CURRENT = new ThreadLocal<>();

  /** Keeps the stack of each platform thread reachable between its calls. */
  private static final Map<Thread, Stack> KEPT = Collections.synchronizedMap(new WeakHashMap<>());

  /** The stacks that virtual threads have given back. */
  private static final ArrayBlockingQueue<Stack> IDLE = new ArrayBlockingQueue<>(256);

  /**
   * A cache by thread id, which is quicker than the thread local. It needs no lock, because a
   * thread uses an entry only if the entry's final {@link #owner} names that thread.
   */
  private static final Stack[] RECENT = new Stack[256];

  public final Scratch scratch = new Scratch(this);
  public final LaunchRecord launch = new LaunchRecord(this);

  private final WeakReference<Stack> weakly = new WeakReference<>(this);

  /** The id of the platform thread that keeps this stack, or 0 if virtual threads take turns. */
  private final long owner;

  private Stack(long owner) {
    this.owner = owner;
  }

  /** Opens a frame on the current thread's stack. The {@link #cursor} is now the frame's mark. */
  public static Stack enter() {
    Thread thread = Thread.currentThread();
    long id = thread.threadId();
    Stack stack = RECENT[(int) id & (RECENT.length - 1)];
    if (stack == null || stack.owner != id) {
      stack = find(thread);
    }
    stack.depth++;
    return stack;
  }

  private static Stack find(Thread thread) {
    WeakReference<Stack> current = CURRENT.get();
    Stack stack = current == null ? null : current.get();
    if (stack == null) {
      stack = thread.isVirtual() ? borrow() : createFor(thread);
      CURRENT.set(stack.weakly);
    }
    return stack;
  }

  private static Stack borrow() {
    Stack idle = IDLE.poll();
    return idle == null ? new Stack(0) : idle;
  }

  private static Stack createFor(Thread thread) {
    Stack stack = new Stack(thread.threadId());
    KEPT.put(thread, stack);
    RECENT[(int) stack.owner & (RECENT.length - 1)] = stack;
    return stack;
  }

  /** Closes the innermost frame, and frees what it has allocated since the mark. */
  public void leave(long mark) {
    rewind(mark);
    leave();
  }

  /** Closes the innermost frame, which has left the cursor where it was. */
  public void leave() {
    if (--depth == 0 && owner == 0) {
      giveBack();
    }
  }

  private void giveBack() {
    CURRENT.set(null);
    IDLE.offer(this);
  }
}
