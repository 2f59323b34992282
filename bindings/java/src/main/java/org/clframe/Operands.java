package org.clframe;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/** The named arrays and values of an algorithm's expression, as lists in the call's frame. */
record Operands(MemorySegment names, MemorySegment types, MemorySegment values, long count) {
  /** A null map has no operands. The receiver is a queue, or an array that is an operand too. */
  static Operands of(Call call, Object receiver, Map<String, ?> operands) {
    // The order of Map.of changes from run to run, and with it the source that the cache knows.
    SortedMap<String, ?> sorted = new TreeMap<>(operands == null ? Map.of() : operands);
    List<FillValue> encoded = new ArrayList<>();
    for (Map.Entry<String, ?> each : sorted.entrySet()) {
      Object value = Checks.given(each.getValue(), each.getKey());
      if (value instanceof Number number) value = inArrays(number, receiver, sorted.values());
      encoded.add(encode(call, each.getKey(), value));
    }
    return new Operands(
        call.list(
            List.copyOf(sorted.keySet()),
            clf_span.SIZE,
            (at, name) -> Memory.putSpan(at, call.text(name))),
        call.list(encoded, Integer.BYTES, (at, each) -> Memory.putInt(at, each.type())),
        call.list(encoded, Long.BYTES, (at, each) -> Memory.putLong(at, each.value())),
        encoded.size());
  }

  /**
   * Java has no unsigned types. So a negative integer gives its bits if the arrays with elements of
   * its own width are all unsigned.
   */
  private static Number inArrays(Number number, Object receiver, Collection<?> operands) {
    Scalar unsigned =
        switch (number) {
          case Byte _ -> Scalar.UCHAR;
          case Short _ -> Scalar.USHORT;
          case Integer _ -> Scalar.UINT;
          case Long _ -> Scalar.ULONG;
          default -> null;
        };
    if (unsigned == null || number.longValue() >= 0) return number;
    List<Scalar> ofItsWidth =
        Stream.concat(Stream.of(receiver), operands.stream())
            .map(each -> each instanceof DeviceArray<?> array ? scalarOf(array) : null)
            .filter(each -> each != null && !each.isReal() && each.size() == unsigned.size())
            .distinct()
            .toList();
    if (!ofItsWidth.equals(List.of(unsigned))) return number;
    return BigInteger.ONE
        .shiftLeft(Math.toIntExact(Byte.SIZE * unsigned.size()))
        .add(BigInteger.valueOf(number.longValue()));
  }

  /** Null for structs and bools. */
  private static Scalar scalarOf(DeviceArray<?> array) {
    ElementType<?> type = array.elementType();
    return type == ElementType.BOOL ? null : type.data.scalar;
  }

  private static FillValue encode(Call call, String name, Object value) {
    return switch (value) {
      case DeviceArray<?> array -> new FillValue(Abi.CLF_ARG_OBJECT, call.id(array));
      case Boolean truth -> new FillValue(Abi.CLF_ELEMENT_BOOL, truth ? 1 : 0);
      case Byte _, Short _, Integer _, Long _ ->
          new FillValue(Abi.CLF_ARG_INTEGER, ((Number) value).longValue());
      // The sum of unsigned integers comes in this class.
      case BigInteger number when number.signum() >= 0 && number.bitLength() <= Long.SIZE ->
          new FillValue(Abi.CLF_ARG_UNSIGNED, number.longValue());
      case Character _, Float _, Double _, KernelValue _, Struct _, KernelRecord _ ->
          FillValue.of(call, ElementType.DOUBLE, value);
      default ->
          throw Errors.invalidArgument(
              "the operand %s is a %s; give a DeviceArray, a number, a KernelValue or a Struct"
                  .formatted(name, value.getClass().getTypeName()));
    };
  }
}
