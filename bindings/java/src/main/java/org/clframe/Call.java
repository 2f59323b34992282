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
 * One operation of the object layer: a frame for its arguments, and all that must stay reachable
 * while it runs or be undone if it fails. An absent or empty list or text is the null pointer.
 */
final class Call implements AutoCloseable {
  private final Stack stack = Stack.enter();
  private final long mark = stack.cursor();

  /** Most calls use one object, and need no list. */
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

  /** Runs an operation that takes memory which the collector can't see. */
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

  /** Zeroed, and aligned for any struct. */
  MemorySegment allocate(long size) {
    return size == 0 ? NULL : Memory.at(stack.allocate(size, 16), size).fill((byte) 0);
  }

  /** 0 for null. */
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

  /** Starts on the operation's host memory. Of that, it touches the first {@code extent} bytes. */
  Loan host(MemorySegment host, boolean writable, long extent) {
    loan = new Loan(stack, host, writable, extent);
    return loan;
  }

  long callback(Runnable callback) {
    return callback == null ? 0 : closure((_, _) -> callback.run());
  }

  /** For the event that this call has used first. */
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
    return token(
        new Receiver() {
          @Override
          public void notified(int status, String message) {
            Notifications.callBack(() -> closure.run(status, message));
          }
        });
  }

  long token(Receiver receiver) {
    long token = Notifications.register(receiver);
    tokens = added(tokens, token);
    return token;
  }

  /** For an operation that can't show that a command has ended. */
  void check(int status) {
    stack.check(status);
    succeed();
  }

  /** For an operation after which the user may know that a command has ended. */
  void checkAndSettle(int status) {
    OpenCLException failure = status == Abi.CLF_SUCCESS ? null : stack.error(status);
    succeeded = failure == null;
    // Earlier reads come first, as this one may have gone to the same memory.
    StagedReads.settle();
    if (failure != null) {
      throw failure;
    }
    succeed();
  }

  /** For a wait on the events that this call uses: lets go of the memory that they were lent. */
  void checkWait(int status) {
    try {
      checkAndSettle(status);
    } catch (OpenCLException failure) {
      if (failure.commandStatus() != 0) {
        forEachEvent(EventCore::endLoan);
      }
      throw failure;
    }
    forEachEvent(EventCore::endLoan);
    forEachEvent(event -> StagedReads.checkAwaitable(event.id));
  }

  private void succeed() {
    succeeded = true;
    if (loan != null) {
      loan.succeeded();
    }
  }

  private void forEachEvent(Consumer<EventCore> action) {
    if (firstUsed instanceof EventCore event) {
      action.accept(event);
    }
    if (used != null) {
      used.forEach(event -> action.accept((EventCore) event));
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
