package org.clframe;

import static java.lang.foreign.MemorySegment.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.clframe.abi.Abi;
import org.clframe.internal.Collector;
import org.clframe.internal.Memory;
import org.clframe.internal.Notifications;
import org.clframe.internal.Notifications.Receiver;
import org.clframe.internal.Stack;
import org.clframe.internal.StagedReads;

/**
 * One call into the runtime. It has a frame of native memory for the arguments, keeps their objects
 * reachable until it is closed, and undoes its registrations if the call fails. A list or a text
 * that is null or empty is passed as the null pointer.
 */
final class Call implements AutoCloseable {
  private final Stack stack = Stack.enter();
  private final long mark = stack.cursor();

  /** The first object that was passed. Most calls have only one, and so need no list. */
  private OpenCLObject firstUsed;

  private List<OpenCLObject> used;
  private List<Long> tokens;
  private Loan loan;
  private boolean succeeded;

  /** Writes one element of a list. */
  interface Writer<T> {
    void write(long address, T item);
  }

  private Call() {}

  static Call open() {
    return new Call();
  }

  /**
   * Runs an operation that allocates device or native memory. The garbage collector can't see such
   * memory, so this runs it when the runtime advises that, and before it retries an operation that
   * found no room.
   */
  static <T> T allocating(Function<Call, T> operation) {
    try {
      return attempt(operation);
    } catch (OpenCLException failure) {
      if (!Collector.mayHelpWith(failure.code().value())) {
        throw failure;
      }
      Collector.collect();
      return attempt(operation);
    }
  }

  private static <T> T attempt(Function<Call, T> operation) {
    try (Call call = open()) {
      T result = operation.apply(call);
      if (call.stack.takeAdviceToCollect()) {
        Collector.collect();
      }
      return result;
    }
  }

  MemorySegment frame() {
    return stack.pointer;
  }

  /** Returns zeroed memory in the frame, aligned for any struct. */
  MemorySegment allocate(long size) {
    return size == 0 ? NULL : Memory.at(stack.allocate(size, 16), size).fill((byte) 0);
  }

  /** Returns the object's id, or 0 for null, and keeps the object reachable. */
  long id(OpenCLObject object) {
    if (object == null) {
      return 0;
    } else if (firstUsed == null) {
      firstUsed = object;
    } else {
      used = added(used, object);
    }
    return object.id;
  }

  MemorySegment ids(List<? extends OpenCLObject> objects) {
    return list(objects, Long.BYTES, (address, item) -> Memory.putLong(address, id(item)));
  }

  MemorySegment ids(Event[] events) {
    return events == null || events.length == 0 ? NULL : ids(Arrays.asList(events));
  }

  <T> MemorySegment list(List<? extends T> items, long elementSize, Writer<T> writer) {
    if (items == null) {
      return NULL;
    }
    // Another thread may change the list, and the size must match what is written.
    List<T> fixed = new ArrayList<>(items);
    MemorySegment data = allocate(elementSize * fixed.size());
    for (int i = 0; i < fixed.size(); i++) {
      writer.write(data.address() + i * elementSize, Checks.given(fixed.get(i), "a list element"));
    }
    return data;
  }

  MemorySegment list(long[] items, long elementSize, Writer<Long> writer) {
    return items == null ? NULL : list(Arrays.stream(items).boxed().toList(), elementSize, writer);
  }

  <T> MemorySegment record(T value, long size, Writer<T> writer) {
    return value == null ? NULL : list(List.of(value), size, writer);
  }

  MemorySegment text(String text) {
    return text == null ? NULL : bytes(text.getBytes(UTF_8));
  }

  MemorySegment bytes(byte[] bytes) {
    return bytes == null ? NULL : stack.copy(MemorySegment.ofArray(bytes));
  }

  MemorySegment properties(PropertyList<?> list) {
    return list == null ? NULL : stack.copy(MemorySegment.ofArray(list.encode(this)));
  }

  /** Begins the loan of the operation's host memory, of which it touches {@code extent} bytes. */
  Loan host(MemorySegment host, boolean writable, long extent) {
    loan = new Loan(stack, host, writable, extent);
    return loan;
  }

  long callback(Runnable callback) {
    return callback == null ? 0 : closure((_, _) -> callback.run());
  }

  /** Returns the token for an event's callback. The event is the first object of this call. */
  long statusCallback(IntConsumer callback) {
    if (firstUsed instanceof EventCore event) {
      StagedReads.checkNotifiable(event.id);
    }
    return callback == null ? 0 : closure((status, _) -> callback.accept(status));
  }

  long messageCallback(Consumer<String> callback) {
    return callback == null ? 0 : closure((_, message) -> callback.accept(message));
  }

  private interface Closure {
    void run(int status, String message);
  }

  private long closure(Closure closure) {
    ClassLoader usersLoader = Thread.currentThread().getContextClassLoader();
    return token(
        new Receiver() {
          @Override
          public void notified(int status, String message) {
            Notifications.callBack(usersLoader, () -> closure.run(status, message));
          }
        });
  }

  long token(Receiver receiver) {
    long token = Notifications.register(receiver);
    tokens = added(tokens, token);
    return token;
  }

  /** Checks the status of an operation that can't tell the user that a command has ended. */
  void check(int status) {
    stack.check(status);
    succeed();
  }

  /**
   * Checks the status of an operation after which the user may know that a command has ended. The
   * reads that have completed are therefore copied back first.
   */
  void checkAndSettle(int status) {
    OpenCLException failure = status == Abi.CLF_SUCCESS ? null : stack.error(status);
    succeeded = failure == null;
    // Earlier reads are copied back before this call's own, which may go to the same memory.
    StagedReads.settle();
    if (failure != null) {
      throw failure;
    }
    succeed();
  }

  private void succeed() {
    succeeded = true;
    if (loan != null) {
      loan.succeeded();
    }
  }

  /** Ties the host memory to the event of its command. */
  Event lentUntil(Event event) {
    loan.until(event);
    return event;
  }

  @Override
  public void close() {
    if (!succeeded && tokens != null) {
      tokens.forEach(Notifications::forget);
    }
    if (loan != null) {
      loan.close();
    }
    stack.leave(mark);
    Reference.reachabilityFence(this);
  }

  private static <T> List<T> added(List<T> list, T item) {
    List<T> result = list == null ? new ArrayList<>(4) : list;
    result.add(item);
    return result;
  }
}
