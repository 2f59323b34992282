package org.clframe;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.ArrayList;
import java.util.List;
import org.clframe.abi.Abi;
import org.clframe.internal.Errors;
import org.clframe.internal.LaunchRecord;
import org.clframe.internal.Linking;

/**
 * Encodes kernel arguments; the runtime checks and converts them.
 *
 * <p>The JIT removes a varargs array and its boxes only if all that reads them is inlined and has
 * no loop. Code that is unrolled by hand grows too big to be inlined, but method handles always
 * are. So each number of arguments has a call site, which switches from a loop to an unrolled
 * handle once it has been used often enough to repay making one.
 */
final class Arguments {
  private static final int MOST_UNROLLED = 24;
  private static final int LAUNCHES_BEFORE_UNROLLING = 200;

  /** A struct's size must fit the count of an argument's type. */
  private static final long LARGEST_STRUCT = -1 >>> Abi.CLF_ARG_COUNT_SHIFT;

  private static final MethodType WRITER =
      MethodType.methodType(void.class, LaunchRecord.class, Object[].class);
  private static final MethodHandle LOOP =
      Linking.find(MethodHandles.lookup(), "loop", void.class, WRITER.parameterArray());

  /**
   * A call site for each number of arguments. The JIT treats the elements of an immutable list as
   * constants.
   */
  private static final List<MutableCallSite> SITES = sites();

  /** The launches so far, for each number of arguments. A lost update only delays the switch. */
  private static final int[] LAUNCHES = new int[MOST_UNROLLED + 1];

  private Arguments() {}

  /**
   * Java passes a single null argument as a null array, which this turns back into one argument.
   */
  static Object[] orSingleNull(Object[] arguments) {
    return arguments == null ? new Object[1] : arguments;
  }

  /** Returns a handle that encodes this many arguments. */
  static MethodHandle writer(int count) {
    return count <= MOST_UNROLLED ? SITES.get(count).getTarget() : LOOP;
  }

  static void putAll(LaunchRecord record, Object[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      put(record, i, arguments[i]);
    }
  }

  private static void put(LaunchRecord record, int position, Object argument) {
    int type;
    long value;
    if (argument instanceof OpenCLObject object) {
      type = Abi.CLF_ARG_OBJECT;
      value = object.id;
    } else if (argument instanceof Integer number) {
      value = number;
      type = typeOf(record, position, value, Abi.CLF_ARG_INTEGER, Abi.CLF_ARG_UINT);
    } else if (argument instanceof Float number) {
      type = Abi.CLF_ARG_FLOAT;
      value = Float.floatToRawIntBits(number);
    } else if (argument instanceof Long number) {
      value = number;
      type = typeOf(record, position, value, Abi.CLF_ARG_LONG, Abi.CLF_ARG_ULONG);
    } else if (argument instanceof Double number) {
      type = Abi.CLF_ARG_REAL;
      value = Double.doubleToRawLongBits(number);
    } else if (argument instanceof LocalMemory local) {
      type = Abi.CLF_ARG_LOCAL;
      value = local.size();
    } else if (argument instanceof LocalArray local) {
      type = Abi.CLF_ARG_LOCAL_ARRAY | local.type().argumentCode();
      value = local.count();
    } else {
      putRare(record, position, argument);
      return;
    }
    record.put(position, type, value);
  }

  private static void putRare(LaunchRecord record, int position, Object argument) {
    if (argument == null) {
      record.put(position, Abi.CLF_ARG_NULL, 0);
    } else if (argument instanceof KernelValue value) {
      value.writeTo(record, position);
    } else if (argument instanceof Struct struct) {
      putStruct(record, position, struct.segment());
    } else if (argument instanceof KernelRecord value) {
      record.put(position, value.type.argumentCode(), value.segment());
    } else if (argument instanceof Short number) {
      int type = typeOf(record, position, number, Abi.CLF_ARG_SHORT, Abi.CLF_ARG_USHORT);
      record.put(position, type, number);
    } else if (argument instanceof Byte number) {
      int type = typeOf(record, position, number, Abi.CLF_ARG_CHAR, Abi.CLF_ARG_UCHAR);
      record.put(position, type, number);
    } else {
      String name =
          argument instanceof MemorySegment ? "MemorySegment" : argument.getClass().getTypeName();
      record.refuse(position, "a value of type " + name);
    }
  }

  /**
   * Java has no unsigned types, so a negative integer gives its bits to an unsigned parameter of
   * its own width. For any other parameter it is the negative number.
   */
  private static int typeOf(
      LaunchRecord record, int position, long value, int signed, int unsigned) {
    return value < 0 && Parameters.hasType(record.kernel(), record.indexOf(position), unsigned)
        ? unsigned
        : signed;
  }

  static void putStruct(LaunchRecord record, int position, MemorySegment bytes) {
    if (bytes.byteSize() > LARGEST_STRUCT) {
      record.refuse(position, "a struct of " + bytes.byteSize() + " bytes");
    }
    record.put(position, structType(bytes.byteSize()), bytes);
  }

  /** The argument type of a struct of this size. */
  static int structType(long size) {
    if (size > LARGEST_STRUCT) {
      throw Errors.invalidArgument("a struct of " + size + " bytes is too large to be a value");
    }
    return Abi.CLF_ARG_STRUCT | (int) size << Abi.CLF_ARG_COUNT_SHIFT;
  }

  private static List<MutableCallSite> sites() {
    List<MutableCallSite> sites = new ArrayList<>();
    for (int count = 0; count <= MOST_UNROLLED; count++) {
      sites.add(new MutableCallSite(LOOP));
    }
    return List.copyOf(sites);
  }

  private static void loop(LaunchRecord record, Object[] arguments) {
    int count = arguments.length;
    if (count <= MOST_UNROLLED && ++LAUNCHES[count] == LAUNCHES_BEFORE_UNROLLING) {
      SITES.get(count).setTarget(unrolled(count));
    }
    putAll(record, arguments);
  }

  private static MethodHandle unrolled(int count) {
    MethodHandle putElement =
        Linking.find(
            MethodHandles.lookup(),
            "putElement",
            void.class,
            WRITER.insertParameterTypes(0, int.class).parameterArray());
    MethodHandle handle = MethodHandles.empty(WRITER);
    for (int i = count - 1; i >= 0; i--) {
      handle = MethodHandles.foldArguments(handle, MethodHandles.insertArguments(putElement, 0, i));
    }
    return handle;
  }

  private static void putElement(int position, LaunchRecord record, Object[] all) {
    put(record, position, all[position]);
  }
}
