package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.internal.Memory;

/**
 * The types of a kernel's parameters, which decide what a negative argument means. Those of recent
 * kernels are kept, so that a launch does not ask the runtime again.
 *
 * @param kernel the kernel's id, which no other kernel ever has
 * @param types the {@code CLF_ARG_} type of each parameter, or 0 where the driver does not tell
 */
record Parameters(long kernel, long[] types) {
  /** Threads share this table without a lock, which is safe because its entries never change. */
  private static final Parameters[] RECENT = new Parameters[1024];

  static boolean hasType(long kernel, int index, int type) {
    int place = Long.hashCode(kernel) & (RECENT.length - 1);
    Parameters known = RECENT[place];
    if (known == null || known.kernel != kernel) {
      known = ask(kernel);
      RECENT[place] = known;
    }
    return index >= 0 && index < known.types.length && known.types[index] == type;
  }

  private static Parameters ask(long kernel) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(clf_span.SIZE);
      call.check(Abi.clf_kernel_parameter_types(call.frame(), kernel, result));
      return new Parameters(kernel, Results.longs(result.address(), Integer.BYTES, Memory::getInt));
    }
  }
}
