package org.clframe;

/**
 * The argument for a kernel's {@code local} pointer, in bytes. A {@link LocalArray} counts
 * elements.
 *
 * @param size the bytes that each work-group gets
 */
public record LocalMemory(long size) {
  /** Refuses a negative size. */
  public LocalMemory {
    if (size < 0) {
      throw new IllegalArgumentException("the size of local memory is negative: " + size);
    }
  }
}
