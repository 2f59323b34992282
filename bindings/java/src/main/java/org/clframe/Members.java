package org.clframe;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongFunction;

/**
 * The named values of an enumeration or a set of flags. Each has one instance, so that comparing
 * with a constant by {@code ==} works. It is filled by a class initialiser, and only read later.
 */
final class Members<T> {
  private record Member<T>(String name, T instance) {}

  private final Map<Long, Member<T>> byValue = new LinkedHashMap<>();
  private final LongFunction<T> constructor;

  Members(LongFunction<T> constructor) {
    this.constructor = constructor;
  }

  /** Of two names for one value, the first is the one that is shown. */
  T add(String name, long value) {
    byValue.putIfAbsent(value, new Member<>(name, constructor.apply(value)));
    return of(value);
  }

  T of(long value) {
    Member<T> member = byValue.get(value);
    return member == null ? constructor.apply(value) : member.instance;
  }

  String name(long value) {
    Member<T> member = byValue.get(value);
    if (member != null) {
      return member.name;
    }
    return value < 0 ? Long.toString(value) : "0x" + Long.toHexString(value);
  }

  String flagNames(long value) {
    if (byValue.containsKey(value)) {
      return name(value);
    }
    StringJoiner names = new StringJoiner(" | ").setEmptyValue("0");
    long unnamed = 0;
    for (long rest = value; rest != 0; rest &= rest - 1) {
      long bit = Long.lowestOneBit(rest);
      if (byValue.containsKey(bit)) {
        names.add(name(bit));
      } else {
        unnamed |= bit;
      }
    }
    return (unnamed == 0 ? names : names.add("0x" + Long.toHexString(unnamed))).toString();
  }
}
