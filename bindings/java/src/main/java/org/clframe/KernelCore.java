package org.clframe;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.util.List;
import org.clframe.internal.LaunchRecord;
import org.clframe.internal.Linking;
import org.clframe.internal.Memory;
import org.clframe.internal.Stack;

/** The hand-written part of {@link Kernel}. */
abstract class KernelCore extends OpenCLObject {
  /*
   * The JIT can't inline through a handle that is not final. These keep two steps out of the
   * compiled launch, which would otherwise be too big to be inlined into its own callers.
   */
  private static MethodHandle enqueuer =
      Linking.find(
          MethodHandles.lookup(),
          "enqueue",
          long.class,
          Stack.class,
          long.class,
          List.class,
          boolean.class);
  private static MethodHandle eventMaker =
      Linking.find(MethodHandles.lookup(), "eventOf", Event.class, long.class);

  KernelCore(long id) {
    super(id);
  }

  /**
   * Enqueues the kernel with these arguments, each checked against its parameter. Launches from
   * several threads don't disturb each other.
   *
   * <p>An argument is a {@link DeviceArray}, buffer, image, sampler or other object; null, for a
   * null pointer; a {@link LocalArray} or {@link LocalMemory}; a {@link KernelValue} or a {@link
   * Struct}; or a number. A number is converted to the parameter's type, and refused if it is out
   * of range or a real for an integer. Where that type can't be found, as with some binaries, a
   * {@code float}, {@code long}, {@code short} or {@code byte} is passed as it is, and an {@code
   * int} or a {@code double} is refused.
   */
  public void launch(CommandQueue queue, Range range, Object... arguments) {
    submit(queue, null, range, arguments, false);
  }

  /** As {@link #launch(CommandQueue, Range, Object...)}, once the events have completed. */
  public void launch(CommandQueue queue, List<Event> waitFor, Range range, Object... arguments) {
    submit(queue, waitFor, range, arguments, false);
  }

  /** As {@link #launch(CommandQueue, Range, Object...)}, with an event. */
  public Event launchAsync(CommandQueue queue, Range range, Object... arguments) {
    return adopt(submit(queue, null, range, arguments, true));
  }

  /** As {@link #launch(CommandQueue, List, Range, Object...)}, with an event. */
  public Event launchAsync(
      CommandQueue queue, List<Event> waitFor, Range range, Object... arguments) {
    return adopt(submit(queue, waitFor, range, arguments, true));
  }

  /** Sets the arguments from the first on, for a command that takes the kernel as it is. */
  public void setArguments(Object... arguments) {
    set(0, Arguments.orSingleNull(arguments));
  }

  /** Sets one argument, for a command that takes the kernel as it is. */
  public void setArgument(int index, Object value) {
    set((int) Checks.unsigned(index, "index"), new Object[] {value});
  }

  private void set(int first, Object[] arguments) {
    Stack stack = Stack.enter();
    long mark = stack.cursor();
    try {
      stack.launch.begin(id, first, arguments.length);
      Arguments.putAll(stack.launch, arguments);
      stack.launch.setArguments();
    } finally {
      stack.leave(mark);
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(arguments);
    }
  }

  /**
   * This method must stay small enough to be inlined. Otherwise the JIT can't remove the range and
   * the argument array, and each launch makes garbage.
   */
  private long submit(
      CommandQueue queue, List<Event> waitFor, Range range, Object[] given, boolean async) {
    Object[] arguments = Arguments.orSingleNull(given);
    Stack stack = Stack.enter();
    long mark = stack.cursor();
    try {
      stack.launch.begin(id, 0, arguments.length);
      range.writeTo(stack.launch, queue.id);
      // The boxes are removed only if no call that is not inlined comes before they are read.
      Arguments.writer(arguments.length).invokeExact(stack.launch, arguments);
      long event = (long) enqueuer.invokeExact(stack, mark, waitFor, async);
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(queue);
      Reference.reachabilityFence(arguments);
      return event;
    } catch (Throwable thrown) {
      stack.leave(mark);
      throw Linking.unchecked(thrown);
    }
  }

  /** Enqueues the stack's launch, and leaves its frame if that succeeds. */
  private static long enqueue(Stack stack, long mark, List<Event> waitFor, boolean async)
      throws Throwable {
    if (waitFor != null) {
      putWaitList(stack.launch, waitFor);
    }
    long event = stack.launch.submit(async);
    Reference.reachabilityFence(waitFor);
    stack.leave(mark);
    return event;
  }

  private static Event adopt(long event) {
    try {
      return (Event) eventMaker.invokeExact(event);
    } catch (Throwable thrown) {
      throw Linking.unchecked(thrown);
    }
  }

  private static Event eventOf(long id) {
    return Event.ofId(id);
  }

  private static void putWaitList(LaunchRecord record, List<Event> waitFor) {
    int count = waitFor.size();
    if (count > 0) {
      long ids = record.waitFor(count);
      for (int i = 0; i < count; i++) {
        Memory.putLong(ids + 8L * i, Checks.given(waitFor.get(i), "a list element").id);
      }
    }
  }
}
