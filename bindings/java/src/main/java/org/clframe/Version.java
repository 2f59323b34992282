package org.clframe;

/**
 * A version of OpenCL or of an extension.
 *
 * @param major from 0 to 1023
 * @param minor from 0 to 1023
 * @param patch from 0 to 4095
 */
public record Version(int major, int minor, int patch) implements Comparable<Version> {
  /** Refuses a part that is out of range. */
  public Version {
    if (major >>> 10 != 0 || minor >>> 10 != 0 || patch >>> 12 != 0) {
      throw new IllegalArgumentException(
          "OpenCL can't express the version " + major + "." + minor + "." + patch);
    }
  }

  /** A version whose patch is 0. */
  public Version(int major, int minor) {
    this(major, minor, 0);
  }

  static Version unpack(int packed) {
    return new Version(packed >>> 22, packed >>> 12 & 0x3FF, packed & 0xFFF);
  }

  int pack() {
    return major << 22 | minor << 12 | patch;
  }

  @Override
  public int compareTo(Version other) {
    return Integer.compareUnsigned(pack(), other.pack());
  }

  @Override
  public String toString() {
    return major + "." + minor + "." + patch;
  }
}
