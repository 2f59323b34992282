package org.clframe;

import java.util.Arrays;
import java.util.Objects;
import org.clframe.abi.Abi;
import org.clframe.internal.LaunchRecord;

/**
 * The work-items of a launch: a global size in one to three dimensions, and optionally a local size
 * and an offset in as many. It is immutable.
 *
 * {@snippet :
 * Range range = Range.of(1920, 1080).withLocalSize(8, 8);
 * }
 */
public final class Range {
  // The fields are all primitives, so that the JIT can avoid allocating a range.
  private final int shape;
  private final long globalX;
  private final long globalY;
  private final long globalZ;
  private final long localX;
  private final long localY;
  private final long localZ;
  private final long offsetX;
  private final long offsetY;
  private final long offsetZ;

  private Range(int dimensions, long x, long y, long z) {
    checkSizes(x, y, z);
    shape = dimensions;
    globalX = x;
    globalY = y;
    globalZ = z;
    localX = localY = localZ = 0;
    offsetX = offsetY = offsetZ = 0;
  }

  private Range(Range base, int part, int dimensions, long x, long y, long z) {
    checkSizes(x, y, z);
    if (dimensions != base.dimensions()) {
      throw new IllegalArgumentException(
          "the range has " + base.dimensions() + " dimensions, not " + dimensions);
    }
    boolean local = part == Abi.CLF_LAUNCH_LOCAL_SIZE;
    shape = base.shape | part;
    globalX = base.globalX;
    globalY = base.globalY;
    globalZ = base.globalZ;
    localX = local ? x : base.localX;
    localY = local ? y : base.localY;
    localZ = local ? z : base.localZ;
    offsetX = local ? base.offsetX : x;
    offsetY = local ? base.offsetY : y;
    offsetZ = local ? base.offsetZ : z;
  }

  private Range(Range base, int shape) {
    this.shape = shape;
    globalX = base.globalX;
    globalY = base.globalY;
    globalZ = base.globalZ;
    localX = base.localX;
    localY = base.localY;
    localZ = base.localZ;
    offsetX = base.offsetX;
    offsetY = base.offsetY;
    offsetZ = base.offsetZ;
  }

  private static void checkSizes(long x, long y, long z) {
    if ((x | y | z) < 0) {
      throw new IllegalArgumentException("a range can't hold " + Math.min(x, Math.min(y, z)));
    }
  }

  /** A range in one dimension. */
  public static Range of(long x) {
    return new Range(1, x, 0, 0);
  }

  /** A range in two dimensions. */
  public static Range of(long x, long y) {
    return new Range(2, x, y, 0);
  }

  /** A range in three dimensions. */
  public static Range of(long x, long y, long z) {
    return new Range(3, x, y, z);
  }

  /** This range of one dimension, in work-groups of this size. */
  public Range withLocalSize(long x) {
    return new Range(this, Abi.CLF_LAUNCH_LOCAL_SIZE, 1, x, 0, 0);
  }

  /** This range of two dimensions, in work-groups of this size. */
  public Range withLocalSize(long x, long y) {
    return new Range(this, Abi.CLF_LAUNCH_LOCAL_SIZE, 2, x, y, 0);
  }

  /** This range of three dimensions, in work-groups of this size. */
  public Range withLocalSize(long x, long y, long z) {
    return new Range(this, Abi.CLF_LAUNCH_LOCAL_SIZE, 3, x, y, z);
  }

  /** This range of one dimension, with global ids that start here. */
  public Range withOffset(long x) {
    return new Range(this, Abi.CLF_LAUNCH_OFFSET, 1, x, 0, 0);
  }

  /** This range of two dimensions, with global ids that start here. */
  public Range withOffset(long x, long y) {
    return new Range(this, Abi.CLF_LAUNCH_OFFSET, 2, x, y, 0);
  }

  /** This range of three dimensions, with global ids that start here. */
  public Range withOffset(long x, long y, long z) {
    return new Range(this, Abi.CLF_LAUNCH_OFFSET, 3, x, y, z);
  }

  /**
   * This range, whose launch rounds each side of the global size up to a multiple of the local
   * size, or of the one that the kernel requires. The kernel must skip the extra work-items.
   */
  public Range roundUp() {
    return new Range(this, shape | Abi.CLF_LAUNCH_ROUND_UP);
  }

  /** The number of dimensions: 1, 2 or 3. */
  public int dimensions() {
    return shape & Abi.CLF_LAUNCH_DIMENSIONS_MASK;
  }

  /** The number of work-items in each dimension. */
  public long[] globalSize() {
    return part(Abi.CLF_LAUNCH_DIMENSIONS_MASK, globalX, globalY, globalZ);
  }

  /** The size of a work-group in each dimension, or an empty array if none was given. */
  public long[] localSize() {
    return part(Abi.CLF_LAUNCH_LOCAL_SIZE, localX, localY, localZ);
  }

  /** The first global id in each dimension, or an empty array if none was given. */
  public long[] offset() {
    return part(Abi.CLF_LAUNCH_OFFSET, offsetX, offsetY, offsetZ);
  }

  private long[] part(int bits, long... values) {
    return Arrays.copyOf(values, (shape & bits) == 0 ? 0 : dimensions());
  }

  void writeTo(LaunchRecord record, long queue) {
    long[] sizes = record.setShape(queue, shape);
    sizes[0] = globalX;
    sizes[1] = globalY;
    sizes[2] = globalZ;
    sizes[3] = localX;
    sizes[4] = localY;
    sizes[5] = localZ;
    sizes[6] = offsetX;
    sizes[7] = offsetY;
    sizes[8] = offsetZ;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Range that
        && shape == that.shape
        && Arrays.equals(globalSize(), that.globalSize())
        && Arrays.equals(localSize(), that.localSize())
        && Arrays.equals(offset(), that.offset());
  }

  @Override
  public int hashCode() {
    return Objects.hash(shape, globalX, globalY, globalZ, localX, offsetX);
  }

  @Override
  public String toString() {
    return "Range"
        + Arrays.toString(globalSize())
        + (localSize().length == 0 ? "" : " local " + Arrays.toString(localSize()))
        + (offset().length == 0 ? "" : " offset " + Arrays.toString(offset()))
        + ((shape & Abi.CLF_LAUNCH_ROUND_UP) == 0 ? "" : " rounded up");
  }
}
