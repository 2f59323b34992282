package org.clframe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import org.clframe.internal.Memory;

/** Copies lists out of a frame. Each reader is given the address of one element. */
final class Results {
  private Results() {}

  static <T> List<T> list(long span, long elementSize, LongFunction<T> reader) {
    int count = Math.toIntExact(Memory.spanCount(span));
    List<T> items = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      items.add(reader.apply(Memory.spanData(span) + i * elementSize));
    }
    return Collections.unmodifiableList(items);
  }

  static long[] longs(long span, long elementSize, LongUnaryOperator reader) {
    long[] items = new long[Math.toIntExact(Memory.spanCount(span))];
    for (int i = 0; i < items.length; i++) {
      items[i] = reader.applyAsLong(Memory.spanData(span) + i * elementSize);
    }
    return items;
  }

  static double[] doubles(long span, long elementSize, LongToDoubleFunction reader) {
    double[] items = new double[Math.toIntExact(Memory.spanCount(span))];
    Arrays.setAll(items, i -> reader.applyAsDouble(Memory.spanData(span) + i * elementSize));
    return items;
  }
}
