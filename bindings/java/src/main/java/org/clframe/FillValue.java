package org.clframe;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import org.clframe.abi.Abi;
import org.clframe.internal.Errors;

/** The value of a fill, encoded like a kernel argument. The runtime checks and converts it. */
record FillValue(int type, long value) {
  static final FillValue ZEROS = new FillValue(Abi.CLF_ARG_NULL, 0);

  /** A vector's or a struct's bytes are put in the call's frame. */
  static FillValue of(Call call, ElementType<?> element, Object value) {
    return switch (Checks.given(value, "value")) {
      case Byte number -> integer(element, number, Byte.BYTES);
      case Short number -> integer(element, number, Short.BYTES);
      case Character number -> new FillValue(Abi.CLF_ARG_INTEGER, number);
      case Integer number -> integer(element, number, Integer.BYTES);
      case Long number -> integer(element, number, Long.BYTES);
      case Boolean truth -> new FillValue(Abi.CLF_ARG_INTEGER, truth ? 1 : 0);
      case Float number -> new FillValue(Abi.CLF_ARG_FLOAT, Float.floatToRawIntBits(number));
      case Double number -> new FillValue(Abi.CLF_ARG_REAL, Double.doubleToRawLongBits(number));
      case KernelValue typed -> typed.encode(call);
      case Struct struct -> KernelValue.ofStruct(struct.segment()).encode(call);
      case KernelRecord record ->
          new FillValue(
              record.type.argumentCode(),
              call.bytes(record.segment().toArray(JAVA_BYTE)).address());
      default ->
          throw Errors.invalidArgument(
              "an array of %s can't be filled with a %s; give a number, a KernelValue or a Struct"
                  .formatted(element, value.getClass().getTypeName()));
    };
  }

  /** Java has no unsigned types, so an integer gives its bits to elements of its own width. */
  private static FillValue integer(ElementType<?> element, long number, int width) {
    Scalar scalar = element.data.scalar;
    boolean givesBits = scalar != null && !scalar.isReal() && scalar.size() == width;
    return new FillValue(givesBits ? scalar.code : Abi.CLF_ARG_INTEGER, number);
  }
}
