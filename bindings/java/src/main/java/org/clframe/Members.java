package org.clframe;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * The named values of an enumeration or a set of flags. Each has one instance, so that comparing
 * with a constant by {@code ==} works. It is filled by a class initialiser, and only read later.
 */
final class Members<T> {
  private record Member<T>(String name, T instance) {}

  final boolean areFlags;

  private final Map<Long, Member<T>> byValue = new HashMap<>();
  private final LongFunction<T> constructor;

  private Members(boolean areFlags, LongFunction<T> constructor) {
    this.areFlags = areFlags;
    this.constructor = constructor;
  }

  static <T> Members<T> values(LongFunction<T> constructor) {
    return new Members<>(false, constructor);
  }

  static <T> Members<T> flags(LongFunction<T> constructor) {
    return new Members<>(true, constructor);
  }

  /** Returns each bit that is set as a value of its own, lowest first. */
  static long[] split(long bits) {
    return LongStream.iterate(bits, rest -> rest != 0, rest -> rest & rest - 1)
        .map(Long::lowestOneBit)
        .toArray();
  }

  /** Registers a named value. If a value has two names, the first is the one that is shown. */
  T add(String name, long value) {
    byValue.putIfAbsent(value, new Member<>(name, constructor.apply(value)));
    return of(value);
  }

  T of(long value) {
    Member<T> member = byValue.get(value);
    return member == null ? constructor.apply(value) : member.instance;
  }

  Optional<String> name(long value) {
    return Optional.ofNullable(byValue.get(value)).map(Member::name);
  }

  String show(long value) {
    return name(value).orElseGet(() -> areFlags ? showBits(value) : showNumber(value));
  }

  private static String showNumber(long value) {
    return value < 0 ? Long.toString(value) : "0x" + Long.toHexString(value);
  }

  private String showBits(long value) {
    StringJoiner names = new StringJoiner(" | ").setEmptyValue("0");
    long unnamed = 0;
    for (long bit : split(value)) {
      if (byValue.containsKey(bit)) {
        names.add(byValue.get(bit).name);
      } else {
        unnamed |= bit;
      }
    }
    return (unnamed == 0 ? names : names.add("0x" + Long.toHexString(unnamed))).toString();
  }
}
