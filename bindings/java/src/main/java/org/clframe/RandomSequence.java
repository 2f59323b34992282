package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.internal.Memory;

/**
 * An immutable choice of the numbers that a queue's {@code random} gives. They come from the
 * generator Philox4x32-10, and are the same on every device and in every language. All 64 bits of a
 * seed, a stream and a counter count, so they may be negative.
 *
 * {@snippet :
 * DeviceArray<float[]> noise = queue.random(RandomSequence.normal(42), ElementType.FLOAT, 1000);
 * queue.random(RandomSequence.normal(42).withStream(1), noise);
 * }
 */
public final class RandomSequence {
  private final int distribution;
  private final long seed;
  private final long stream;
  private final long counter;

  private RandomSequence(int distribution, long seed, long stream, long counter) {
    this.distribution = distribution;
    this.seed = seed;
    this.stream = stream;
    this.counter = counter;
  }

  /** Floating-point numbers from 0 up to but not including 1, or integers of their whole range. */
  public static RandomSequence uniform(long seed) {
    return new RandomSequence(Abi.CLF_RANDOM_UNIFORM, seed, 0, 0);
  }

  /** Floating-point numbers with the mean 0 and the standard deviation 1. */
  public static RandomSequence normal(long seed) {
    return new RandomSequence(Abi.CLF_RANDOM_NORMAL, seed, 0, 0);
  }

  /** Another of the seed's independent sequences. The first is 0. */
  public RandomSequence withStream(long stream) {
    return new RandomSequence(distribution, seed, stream, counter);
  }

  /** The same sequence from a later place on. Each step of the counter skips 16 bytes. */
  public RandomSequence withCounter(long counter) {
    return new RandomSequence(distribution, seed, stream, counter);
  }

  /** Fills {@code out}, or a new array if that is null. */
  <A> DeviceArray<A> draw(
      CommandQueue queue, ElementType<A> type, long[] shape, DeviceArray<A> out) {
    return Call.allocating(
        call -> {
          MemorySegment result = call.allocate(Long.BYTES);
          call.checkAndSettle(
              Abi.clf_command_queue_random(
                  call.frame(),
                  call.id(queue),
                  type.code,
                  call.sizes(shape, "shape"),
                  shape.length,
                  distribution,
                  seed,
                  stream,
                  counter,
                  call.id(out),
                  result));
          return new DeviceArray<>(Memory.getLong(result.address()), type);
        });
  }
}
