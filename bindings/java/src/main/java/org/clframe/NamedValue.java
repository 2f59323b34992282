package org.clframe;

/** The base of every enumeration and set of flags. */
abstract class NamedValue {
  final long bits;

  NamedValue(long bits) {
    this.bits = bits;
  }

  abstract Members<?> members();

  @Override
  public boolean equals(Object other) {
    return other instanceof NamedValue that && getClass() == that.getClass() && bits == that.bits;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(bits);
  }

  /** The constant's name, or the number if it has none. Flags are joined by {@code |}. */
  @Override
  public String toString() {
    return members().show(bits);
  }
}
