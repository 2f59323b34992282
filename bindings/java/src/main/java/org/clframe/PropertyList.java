package org.clframe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.clframe.internal.Memory;

/**
 * An immutable OpenCL property list. Each subclass has a typed method for each key that the headers
 * know; the methods here reach any key by its number.
 *
 * @param <L> the subclass
 */
public abstract class PropertyList<L extends PropertyList<L>> {
  /** The values of each key. A value is a {@link Long} or an {@link OpenCLObject}. */
  private final Map<Long, List<Object>> entries;

  PropertyList(Map<Long, List<Object>> entries) {
    this.entries = entries;
  }

  abstract L copy(Map<Long, List<Object>> entries);

  /**
   * A copy with these words for a key. The driver trusts them, even if it takes one for a pointer.
   */
  public final L with(long key, long... words) {
    return put(key, Arrays.stream(words).boxed().toList());
  }

  /** The words of a key that is present and whose values are not objects. */
  public final Optional<long[]> get(long key) {
    return Optional.ofNullable(entries.get(key))
        .filter(words -> words.stream().allMatch(Long.class::isInstance))
        .map(words -> words.stream().mapToLong(Long.class::cast).toArray());
  }

  /** The keys that are present, in order. */
  public final Set<Long> keys() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  final L put(long key, List<?> words) {
    Map<Long, List<Object>> changed = new LinkedHashMap<>(entries);
    changed.put(key, List.copyOf(words));
    return copy(changed);
  }

  /**
   * Returns the values of a key. It is empty if the key is absent, or was set by its number with
   * values of another type.
   */
  final <W, T> Optional<List<T>> all(long key, Class<W> wordType, Function<W, T> reader) {
    return Optional.ofNullable(entries.get(key))
        .filter(words -> words.stream().allMatch(wordType::isInstance))
        .map(words -> words.stream().map(wordType::cast).map(reader).toList());
  }

  final <W, T> Optional<T> one(long key, Class<W> wordType, Function<W, T> reader) {
    return all(key, wordType, reader).flatMap(values -> values.stream().findFirst());
  }

  final long[] encode(Call call) {
    LongStream.Builder encoded = LongStream.builder();
    entries.forEach(
        (key, words) -> {
          encoded.add(key).add(words.size());
          for (Object word : words) {
            encoded.add(word instanceof OpenCLObject object ? call.id(object) : (Long) word);
          }
        });
    return encoded.build().toArray();
  }

  /**
   * Reads a list that the runtime has returned. {@code objects} wraps the ids of each key that
   * holds objects.
   */
  static Map<Long, List<Object>> decode(long span, Map<Long, LongFunction<Object>> objects) {
    long[] encoded = Results.longs(span, Long.BYTES, Memory::getLong);
    Map<Long, List<Object>> entries = new LinkedHashMap<>();
    for (int next = 0; next < encoded.length; ) {
      long key = encoded[next++];
      List<Object> words = new ArrayList<>();
      for (long count = encoded[next++]; count > 0; count--) {
        long word = encoded[next++];
        words.add(word != 0 && objects.containsKey(key) ? objects.get(key).apply(word) : word);
      }
      entries.put(key, words);
    }
    return entries;
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof PropertyList<?> that
        && getClass() == that.getClass()
        && entries.equals(that.entries);
  }

  @Override
  public final int hashCode() {
    return entries.hashCode();
  }

  @Override
  public final String toString() {
    List<String> shown = new ArrayList<>();
    entries.forEach((key, words) -> shown.add("0x" + Long.toHexString(key) + "=" + words));
    return getClass().getSimpleName() + shown;
  }
}
