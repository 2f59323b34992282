package org.clframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.clframe.abi.Abi;
import org.clframe.internal.Memory;

/**
 * One function of another library, which is opened at the first call. The classes that {@code
 * clframe-gen library} writes are built on this one, and later releases keep its names.
 *
 * <p>An argument is a boxed number, a string, an object of clframe, an array of numbers, a list of
 * strings or objects, or what {@link #complex} gives. Null is no object, or an empty list.
 */
public final class LibraryFunction {
  private static final Map<Class<?>, LongFunction<OpenCLObject>> MAKERS =
      Map.of(
          Platform.class, Platform::ofId,
          Device.class, Device::ofId,
          Context.class, Context::ofId,
          CommandQueue.class, CommandQueue::ofId,
          Buffer.class, Buffer::ofId,
          Sampler.class, Sampler::ofId,
          Program.class, Program::ofId,
          Kernel.class, Kernel::ofId,
          Event.class, Event::ofId);

  private final String library;
  private final String description;

  /** The runtime's number for the function, or 0 until it has been found. */
  private volatile long number;

  /** Takes the runtime's descriptions of the library and of the function, and trusts them. */
  public LibraryFunction(String library, String description) {
    this.library = library;
    this.description = description;
  }

  /** Calls the function. Only a command has a wait list, which may be null. */
  public Outputs call(Event[] waitFor, Object... arguments) {
    return run(waitFor, arguments, false);
  }

  /** Enqueues a command, and returns its event. */
  public Event start(Event[] waitFor, Object... arguments) {
    return run(waitFor, arguments, true).object(Event.class);
  }

  /** Returns the argument for complex numbers, each as its real and then its imaginary part. */
  public static Object complex(float[] parts, String name) {
    return complex(parts == null ? null : widened(parts), name);
  }

  /** Returns the argument for complex numbers, each as its real and then its imaginary part. */
  public static Object complex(double[] parts, String name) {
    if (parts != null && parts.length % 2 != 0) {
      throw new IllegalArgumentException(
          name + " needs two parts for each complex number, but has " + parts.length + " in all");
    }
    return parts == null ? null : new Pairs(parts);
  }

  private record Pairs(double[] parts) {}

  private static double[] widened(float[] numbers) {
    return IntStream.range(0, numbers.length).mapToDouble(i -> numbers[i]).toArray();
  }

  private Outputs run(Event[] waitFor, Object[] arguments, boolean wantsEvent) {
    try (Call call = Call.open()) {
      LongStream.Builder builder = LongStream.builder();
      for (Object argument : arguments) {
        encode(call, argument, builder);
      }
      MemorySegment words = call.longs(builder.build().toArray());
      MemorySegment events = call.ids(waitFor);
      MemorySegment result = call.allocate(2L * Long.BYTES);
      call.checkAndSettle(
          Abi.clf_library_call(
              call.frame(),
              find(call),
              words,
              Call.count(words),
              events,
              Call.count(events),
              wantsEvent ? 1 : 0,
              result));
      return new Outputs(Results.longs(result.address(), Long.BYTES, Memory::getLong));
    }
  }

  private long find(Call call) {
    if (number == 0) {
      MemorySegment first = call.text(library);
      MemorySegment second = call.text(description);
      MemorySegment result = call.allocate(Long.BYTES);
      call.check(
          Abi.clf_library_find(
              call.frame(), first, first.byteSize(), second, second.byteSize(), result));
      number = Memory.getLong(result.address());
    }
    return number;
  }

  private static void encode(Call call, Object argument, LongStream.Builder words) {
    switch (argument) {
      case null -> words.add(0);
      case OpenCLObject object -> words.add(call.id(object));
      case Integer integer -> words.add(integer);
      case Long integer -> words.add(integer);
      case Number real -> words.add(Double.doubleToRawLongBits(real.doubleValue()));
      case int[] integers -> encode(call, Arrays.stream(integers).asLongStream().toArray(), words);
      case long[] integers -> Arrays.stream(integers).forEach(words.add(integers.length));
      case float[] reals -> encode(call, widened(reals), words);
      case double[] reals -> addReals(reals, words.add(reals.length));
      case Pairs(double[] parts) -> addReals(parts, words.add(parts.length / 2));
      case String text -> addText(text.getBytes(UTF_8), words);
      case List<?> list -> {
        Object[] items = list.toArray();
        words.add(items.length);
        for (Object item : items) {
          encode(call, Checks.given(item, "a list element"), words);
        }
      }
      default -> throw new IllegalArgumentException("a library takes no " + argument.getClass());
    }
  }

  private static void addReals(double[] reals, LongStream.Builder words) {
    Arrays.stream(reals).mapToLong(Double::doubleToRawLongBits).forEach(words);
  }

  private static void addText(byte[] text, LongStream.Builder words) {
    words.add(text.length);
    ByteBuffer padded = paddedBytes(text.length).put(0, text);
    while (padded.hasRemaining()) {
      words.add(padded.getLong());
    }
  }

  private static ByteBuffer paddedBytes(int size) {
    return ByteBuffer.allocate(Math.ceilDiv(size, Long.BYTES) * Long.BYTES)
        .order(ByteOrder.nativeOrder());
  }

  /** What a call gave. Each method takes the next output, or the next part of one. */
  public final class Outputs {
    private final long[] words;
    private int next;

    private Outputs(long[] words) {
      this.words = words;
    }

    /** Returns an integer. */
    public long nextLong() {
      return words[next++];
    }

    /** Returns a small integer, or the length of the list that follows. */
    public int nextInt() {
      return Math.toIntExact(nextLong());
    }

    /** Returns a real number. */
    public double nextDouble() {
      return Double.longBitsToDouble(nextLong());
    }

    /** Returns a real number that was a float or a half. */
    public float nextFloat() {
      return (float) nextDouble();
    }

    /** Returns that many integers. */
    public long[] nextLongs(int count) {
      next += count;
      return Arrays.copyOfRange(words, next - count, next);
    }

    /** Returns that many small integers. */
    public int[] nextInts(int count) {
      return Arrays.stream(nextLongs(count)).mapToInt(Math::toIntExact).toArray();
    }

    /** Returns that many real numbers. */
    public double[] nextDoubles(int count) {
      return Arrays.stream(nextLongs(count)).mapToDouble(Double::longBitsToDouble).toArray();
    }

    /** Returns that many real numbers that were floats or halves. */
    public float[] nextFloats(int count) {
      float[] numbers = new float[count];
      for (int i = 0; i < count; i++) {
        numbers[i] = nextFloat();
      }
      return numbers;
    }

    /** Returns a text. */
    public String text() {
      int size = nextInt();
      ByteBuffer padded = paddedBytes(size);
      while (padded.hasRemaining()) {
        padded.putLong(nextLong());
      }
      return new String(padded.array(), 0, size, UTF_8);
    }

    /** Returns one of clframe's objects, which the caller has to close. */
    public <T extends OpenCLObject> T object(Class<T> type) {
      return type.cast(MAKERS.get(type).apply(nextLong()));
    }

    /** Returns the first of an enumeration's members that has the next output as its value. */
    public <T> T member(T[] members, ToLongFunction<T> valueOf) {
      long value = nextLong();
      for (T member : members) {
        if (valueOf.applyAsLong(member) == value) {
          return member;
        }
      }
      String symbol = description.split("[ ;]", 2)[0];
      String type = members.getClass().componentType().getSimpleName();
      String name = "CLF_LIBRARY_FAILED";
      String message =
          "%s: the library gave %d, which is no %s (%s)".formatted(symbol, value, type, name);
      throw new OpenCLException(ErrorCode.LIBRARY_FAILED, name, symbol, message, "", 0);
    }
  }
}
