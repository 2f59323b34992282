package org.clframe;

import java.lang.ref.Reference;
import java.util.List;
import org.clframe.internal.LaunchRecord;
import org.clframe.internal.Linking;
import org.clframe.internal.Memory;
import org.clframe.internal.Stack;

/** The hand-written part of {@link Kernel}. */
abstract class KernelCore extends OpenCLObject {
  KernelCore(long id) {
    super(id);
  }

  /**
   * Enqueues the kernel with these arguments, each checked against its parameter. Launches from
   * several threads don't disturb each other.
   *
   * <p>An argument is a buffer, image, sampler or other object; null, for a null pointer; a {@link
   * LocalMemory}; a {@link KernelValue} or a {@link Struct}; or a number. A number is converted to
   * the parameter's type, and refused if it is out of range or a real for an integer. Where the
   * driver doesn't tell that type, a {@code float}, {@code long}, {@code short} or {@code byte} is
   * passed as it is, and an {@code int} or a {@code double} is refused.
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
    return Event.ofId(submit(queue, null, range, arguments, true));
  }

  /** As {@link #launch(CommandQueue, List, Range, Object...)}, with an event. */
  public Event launchAsync(
      CommandQueue queue, List<Event> waitFor, Range range, Object... arguments) {
    return Event.ofId(submit(queue, waitFor, range, arguments, true));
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
      LaunchRecord record = stack.launch;
      record.begin(id, 0, arguments.length);
      range.writeTo(record, queue.id);
      if (waitFor != null) {
        putWaitList(record, waitFor);
      }
      return (long) Arguments.submitter(arguments.length).invokeExact(record, async, arguments);
    } catch (Throwable thrown) {
      throw Linking.unchecked(thrown);
    } finally {
      stack.leave(mark);
      Reference.reachabilityFence(this);
      Reference.reachabilityFence(queue);
      Reference.reachabilityFence(waitFor);
      Reference.reachabilityFence(arguments);
    }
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
