package org.clframe;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Map;
import java.util.stream.Stream;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_number;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/** Converts the results of the algorithms that depend on an element type. */
final class ArrayResults {
  private ArrayResults() {}

  /** Reads a clf_number. An unsigned integer gets the next wider class, which has its value. */
  static Number number(long address) {
    MemorySegment number = Memory.at(address, clf_number.SIZE);
    long integer = clf_number.integer(number);
    return switch ((int) clf_number.type(number)) {
      case Abi.CLF_ARG_CHAR, Abi.CLF_ELEMENT_BOOL -> Byte.valueOf((byte) integer);
      case Abi.CLF_ARG_UCHAR, Abi.CLF_ARG_SHORT -> Short.valueOf((short) integer);
      case Abi.CLF_ARG_USHORT, Abi.CLF_ARG_INT -> Integer.valueOf((int) integer);
      case Abi.CLF_ARG_UINT, Abi.CLF_ARG_LONG -> Long.valueOf(integer);
      case Abi.CLF_ARG_ULONG -> new BigInteger(Long.toUnsignedString(integer));
      case Abi.CLF_ARG_FLOAT -> Float.valueOf((float) clf_number.real(number));
      case Abi.CLF_ARG_DOUBLE -> Double.valueOf(clf_number.real(number));
      default ->
          throw Errors.invalidArgument(
              "a Number can't hold a complex result; use the OnDevice form, and read that");
    };
  }

  /** Reads the bytes of one element into the Java type that holds such elements. */
  static <A> A element(long address, ElementType<A> type) {
    A host = type.create(type.size());
    type.memoryOf(host).copyFrom(MemorySegment.ofArray(Memory.getBytes(address)));
    return host;
  }

  /**
   * Takes over the id of an array whose element type is not the receiver's.
   *
   * @param arguments the method's element type, arrays and maps of operands, or nulls. The first
   *     whose type is the result's tells which Java type holds the elements.
   */
  @SuppressWarnings("unchecked") // The runtime has checked any argument that names R.
  static <R> DeviceArray<R> array(Call call, MemorySegment result, Object... arguments) {
    long id = Memory.getLong(result.address());
    call.check(Abi.clf_device_array_element_type(call.frame(), id, result));
    long code = Memory.getLong(result.address());
    ElementType<?> type =
        Stream.of(arguments)
            .flatMap(ArrayResults::typesIn)
            .filter(each -> each.code == code)
            .findFirst()
            .orElseGet(() -> ElementType.ofCode(code));
    return new DeviceArray<>(id, (ElementType<R>) type);
  }

  private static Stream<ElementType<?>> typesIn(Object argument) {
    return switch (argument) {
      case ElementType<?> type -> Stream.of(type);
      case DeviceArray<?> array -> Stream.of(array.elementType());
      case Map<?, ?> operands -> operands.values().stream().flatMap(ArrayResults::typesIn);
      case null, default -> Stream.empty();
    };
  }
}
