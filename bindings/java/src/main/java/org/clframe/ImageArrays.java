package org.clframe;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.clframe.abi.Abi;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/** Makes images from an element type and a shape, and checks arrays against an image. */
final class ImageArrays {
  private ImageArrays() {}

  /** Without host memory, the pixels are undefined. */
  static Image create(
      OpenCLObject context,
      ElementType<?> type,
      HostElements host,
      long[] shape,
      MemFlags flags,
      boolean normalized) {
    Checks.given(type, "type");
    long[] axes = host == null ? Checks.given(shape, "shape") : host.shapeOr(shape, type);
    return Call.allocating(
        call -> {
          MemorySegment result = call.allocate(Long.BYTES);
          MemorySegment pixels = MemorySegment.NULL;
          if (host != null) {
            Loan loan = host.lend(call, false, null, null);
            loan.lendForCall();
            pixels = loan.data();
          }
          call.checkAndSettle(
              Abi.clf_context_image_from_array(
                  call.frame(),
                  call.id(context),
                  pixels,
                  pixels.byteSize(),
                  type.code,
                  call.sizes(axes, "shape"),
                  axes.length,
                  flags == null ? 0 : flags.value(),
                  normalized ? 1 : 0,
                  result));
          return Image.ofId(Memory.getLong(result.address()));
        });
  }

  /** Checks that elements of this type can hold the pixels, and returns their size in bytes. */
  static long check(Image image, ElementType<?> type) {
    long size = byteSize(ElementType.of(image), image.shape());
    checkShape(image, type, new long[] {size / Checks.given(type, "type").size()});
    return size;
  }

  /** Checks that the host memory has this shape, and holds exactly the image's pixels. */
  static void check(Image image, ElementType<?> type, HostElements host, long[] given) {
    long[] shape = host.shapeOr(given, type);
    checkShape(Checks.given(image, "image"), type, shape);
    if (host.memory().byteSize() != byteSize(type, shape)) {
      throw Errors.invalidArgument(
          "the pixels have %d bytes, but the shape %s of %s needs %d"
              .formatted(
                  host.memory().byteSize(), Arrays.toString(shape), type, byteSize(type, shape)));
    }
  }

  private static void checkShape(Image image, ElementType<?> type, long[] shape) {
    try (Call call = Call.open()) {
      call.check(
          Abi.clf_image_check_array(
              call.frame(), call.id(image), type.code, call.sizes(shape, "shape"), shape.length));
    }
  }

  private static long byteSize(ElementType<?> type, long[] shape) {
    return Arrays.stream(shape).reduce(type.size(), Math::multiplyExact);
  }
}
