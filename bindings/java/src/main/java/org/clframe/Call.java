package org.clframe;

import static java.lang.foreign.MemorySegment.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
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

  /** What must stay reachable until the call ends. Few calls have enough to need the list. */
  private Object firstUsed;

  private Object secondUsed;
  private Object thirdUsed;
  private List<Object> moreUsed;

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
    if (size == 0) {
      return NULL;
    } else if (size > Long.BYTES) {
      return Memory.at(stack.allocate(size, 16), size).fill((byte) 0);
    }
    long word = stack.allocate(Long.BYTES, 16);
    Memory.putLong(word, 0);
    return Memory.at(word, size);
  }

  /** Returns the object's id, or 0 for null, and keeps the object reachable. */
  long id(OpenCLObject object) {
    if (object == null) {
      return 0;
    }
    keep(object);
    return object.id;
  }

  private void keep(Object used) {
    if (firstUsed == null) {
      firstUsed = used;
    } else if (secondUsed == null) {
      secondUsed = used;
    } else if (thirdUsed == null) {
      thirdUsed = used;
    } else {
      moreUsed = added(moreUsed, used);
    }
  }

  MemorySegment ids(Collection<?> objects) {
    // The array is a copy, so its size holds even if another thread changes the collection.
    return objects == null ? NULL : ids(objects.toArray());
  }

  /** Each element must be an {@link OpenCLObject}. */
  MemorySegment ids(Object[] objects) {
    return objects == null || objects.length == 0 ? NULL : someIds(objects);
  }

  private MemorySegment someIds(Object[] objects) {
    keep(objects);
    long size = (long) Long.BYTES * objects.length;
    long ids = stack.allocate(size, Long.BYTES);
    for (int i = 0; i < objects.length; i++) {
      Memory.putLong(ids + 8L * i, ((OpenCLObject) Checks.given(objects[i], "a list element")).id);
    }
    return Memory.at(ids, size);
  }

  /** The number of ids or sizes in a list that this class has written. */
  static long count(MemorySegment words) {
    return words.byteSize() / Long.BYTES;
  }

  /** Copies the numbers as they are. */
  MemorySegment longs(long[] numbers) {
    return numbers == null ? NULL : stack.copy(MemorySegment.ofArray(numbers));
  }

  /** Copies the numbers, and refuses a negative one. */
  MemorySegment sizes(long[] sizes, String name) {
    MemorySegment copy = longs(sizes);
    for (long offset = 0; offset < copy.byteSize(); offset += Long.BYTES) {
      Checks.unsigned(Memory.getLong(copy.address() + offset), name);
    }
    return copy;
  }

  MemorySegment doubles(double[] numbers) {
    return numbers == null ? NULL : stack.copy(MemorySegment.ofArray(numbers));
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

  /** Returns whether a question on the way to the operation was answered, and drops its error. */
  boolean accepts(int status) {
    if (status != Abi.CLF_SUCCESS) {
      stack.dropError();
    }
    return status == Abi.CLF_SUCCESS;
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
