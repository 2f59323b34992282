package org.clframe;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/** The hand-written part of {@link Context}. */
abstract class ContextCore extends OpenCLObject {
  ContextCore(long id) {
    super(id);
  }

  /** Builds the source in a file. Its includes are found beside it. */
  public Program build(Path file) {
    return build(ProgramSource.of(file));
  }

  /** Builds a text or a file with its defines, headers and options. */
  public Program build(ProgramSource source) {
    return Checks.given(source, "source").build(this);
  }

  /**
   * Makes an image whose format and sides are those of the pixels.
   *
   * @param shape (width), (height, width), (height, width, channels) or (depth, height, width,
   *     channels), with 1, 2 or 4 channels. The lanes of a vector type are the channels, and the
   *     shape then leaves that axis out.
   */
  public <A> Image imageFromArray(ElementType<A> type, A pixels, long... shape) {
    return imageFromArray(type, pixels, shape, null, false);
  }

  /**
   * As {@link #imageFromArray(ElementType, Object, long...)}, with flags.
   *
   * @param normalized whether kernels see integers of 8 or 16 bits as floats from 0 or -1 to 1
   */
  public <A> Image imageFromArray(
      ElementType<A> type, A pixels, long[] shape, MemFlags flags, boolean normalized) {
    HostElements host = HostElements.source(type, pixels);
    return ImageArrays.create(this, type, host, shape, flags, normalized);
  }

  /** Makes an image from a segment's bytes, which are elements of this type and shape. */
  public Image imageFromArray(
      ElementType<?> type, MemorySegment pixels, long[] shape, MemFlags flags, boolean normalized) {
    return ImageArrays.create(this, type, HostElements.of(pixels), shape, flags, normalized);
  }

  /** Makes an image from a buffer's position to its limit. It may have either byte order. */
  public Image imageFromArray(
      ElementType<?> type,
      java.nio.Buffer pixels,
      long[] shape,
      MemFlags flags,
      boolean normalized) {
    return ImageArrays.create(this, type, HostElements.of(type, pixels), shape, flags, normalized);
  }

  /** As {@link #imageFromArray(ElementType, Object, long...)}, with undefined pixels. */
  public Image createImageForArray(ElementType<?> type, long... shape) {
    return createImageForArray(type, shape, null, false);
  }

  /**
   * As {@link #createImageForArray(ElementType, long...)}, with flags.
   *
   * @param normalized whether kernels see integers of 8 or 16 bits as floats from 0 or -1 to 1
   */
  public Image createImageForArray(
      ElementType<?> type, long[] shape, MemFlags flags, boolean normalized) {
    return ImageArrays.create(this, type, null, shape, flags, normalized);
  }
}
