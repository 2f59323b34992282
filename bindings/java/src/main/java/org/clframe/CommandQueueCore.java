package org.clframe;

/** The hand-written part of {@link CommandQueue}. */
abstract non-sealed class CommandQueueCore extends OpenCLObject implements ArrayFactory {
  CommandQueueCore(long id) {
    super(id);
  }

  /** Returns a factory for arrays of this queue that take their memory from the pool. */
  public ArrayFactory arrayFactory(BufferPool pool) {
    return new ArrayMaker((CommandQueue) this, Checks.given(pool, "pool"), 0);
  }

  /** Returns a factory for arrays of this queue whose buffers have these flags. */
  public ArrayFactory arrayFactory(MemFlags flags) {
    return new ArrayMaker((CommandQueue) this, null, Checks.given(flags, "flags").value());
  }

  /** Makes an array of random numbers. The call does not wait for it. */
  public <A> DeviceArray<A> random(RandomSequence sequence, ElementType<A> type, long... shape) {
    return Checks.given(sequence, "sequence")
        .draw((CommandQueue) this, Checks.given(type, "type"), Checks.given(shape, "shape"), null);
  }

  /** Fills an array with random numbers. The call does not wait for it. */
  public <A> void random(RandomSequence sequence, DeviceArray<A> out) {
    Checks.given(sequence, "sequence")
        .draw((CommandQueue) this, Checks.given(out, "out").elementType(), out.shape(), out)
        .close();
  }

  /**
   * Reads all pixels into a new array, in the order of {@link Image#shape}.
   *
   * @throws OpenCLException if the image's numbers have another type
   */
  public <A> A readImageArray(Image image, ElementType<A> type, Event... waitFor) {
    long size = ImageArrays.check(image, type);
    A pixels = type.create(size);
    ((CommandQueue) this).readImage(image, type.memoryOf(pixels), waitFor);
    return pixels;
  }

  /**
   * Writes all pixels.
   *
   * @param shape the shape of the pixels, such as height, width and channels. Without one, only
   *     their number is checked.
   * @throws OpenCLException if the image has another type or shape
   */
  public <A> void writeImageArray(Image image, ElementType<A> type, A pixels, long... shape) {
    HostElements host = HostElements.source(type, pixels);
    ImageArrays.check(image, type, host, shape);
    ((CommandQueue) this).writeImage(image, host.memory());
  }
}
