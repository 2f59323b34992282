package org.clframe;

/**
 * Sorted keys, and the values that have moved with them. Closing it closes both arrays.
 *
 * @param <K> the Java type that holds the keys on the host
 * @param <V> the Java type that holds the values on the host
 * @param keys the keys in ascending order, with one axis
 * @param values the value of each of those keys
 */
public record SortedPairs<K, V>(DeviceArray<K> keys, DeviceArray<V> values)
    implements AutoCloseable {
  @Override
  public void close() {
    keys.close();
    values.close();
  }
}
