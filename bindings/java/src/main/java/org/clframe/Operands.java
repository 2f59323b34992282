package org.clframe;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/** The named arrays and values of an algorithm's expression, as lists in the call's frame. */
record Operands(MemorySegment names, MemorySegment types, MemorySegment values, long count) {
  /** A null map has no operands. */
  static Operands of(Call call, Map<String, ?> operands) {
    // The order of Map.of changes from run to run, and with it the source that the cache knows.
    SortedMap<String, ?> sorted = new TreeMap<>(operands == null ? Map.of() : operands);
    List<FillValue> encoded = new ArrayList<>();
    for (Map.Entry<String, ?> each : sorted.entrySet()) {
      encoded.add(encode(call, each.getKey(), each.getValue()));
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

  private static FillValue encode(Call call, String name, Object value) {
    return switch (Checks.given(value, name)) {
      case DeviceArray<?> array -> new FillValue(Abi.CLF_ARG_OBJECT, call.id(array));
      case Boolean truth -> new FillValue(Abi.CLF_ELEMENT_BOOL, truth ? 1 : 0);
      // As an operand, an integer has its value, whatever the arrays' type is.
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
