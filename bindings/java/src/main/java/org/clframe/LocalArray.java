package org.clframe;

/**
 * The argument for a kernel's {@code local} pointer, whose element type is checked against the
 * parameter's. {@link LocalMemory} gives plain bytes.
 *
 * @param type the type of the elements
 * @param count the number of elements that each work-group gets
 */
public record LocalArray(ElementType<?> type, long count) {
  /** Refuses a negative count. */
  public LocalArray {
    Checks.given(type, "type");
    if (count < 0) {
      throw new IllegalArgumentException("the count of local elements is negative: " + count);
    }
  }
}
