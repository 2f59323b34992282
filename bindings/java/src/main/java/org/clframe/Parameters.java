package org.clframe;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_kernel_parameter;
import org.clframe.abi.clf_span;
import org.clframe.internal.Memory;

/**
 * The types of a kernel's parameters, which decide what a negative argument means. Those of recent
 * kernels are kept, so that a launch does not ask the runtime again.
 *
 * @param kernel the kernel's id, which no other kernel ever has
 * @param types the {@code CLF_ARG_} type of each parameter, or 0 where it is not known
 * @param isResolved whether the types behind typedefs are among them
 */
record Parameters(long kernel, long[] types, boolean isResolved) {
  /** Threads share this table without a lock, which is safe because its entries never change. */
  private static final Parameters[] RECENT = new Parameters[1024];

  static boolean hasType(long kernel, int index, int type) {
    int place = Long.hashCode(kernel) & (RECENT.length - 1);
    Parameters known = RECENT[place];
    if (known == null || known.kernel != kernel) {
      known = ask(kernel);
      RECENT[place] = known;
    }
    if (index < 0 || index >= known.types.length) {
      return false;
    }
    if (known.types[index] == 0 && !known.isResolved) {
      known = known.resolve();
      RECENT[place] = known;
    }
    return known.types[index] == type;
  }

  /** This may take as long as a build, so it is done only when a typedef gets a negative number. */
  private Parameters resolve() {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(clf_span.SIZE);
      call.check(Abi.clf_kernel_parameters(call.frame(), kernel, result));
      List<KernelParameter> all =
          Results.list(result.address(), clf_kernel_parameter.SIZE, KernelParameter::read);
      long[] resolved = types.clone();
      for (int i = 0; i < all.size(); i++) {
        for (Scalar scalar : Scalar.values()) {
          if (scalar.toString().equals(all.get(i).resolvedType())) {
            resolved[i] = scalar.code;
          }
        }
      }
      return new Parameters(kernel, resolved, true);
    }
  }

  private static Parameters ask(long kernel) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(clf_span.SIZE);
      call.check(Abi.clf_kernel_parameter_types(call.frame(), kernel, result));
      long[] types = Results.longs(result.address(), Integer.BYTES, Memory::getInt);
      return new Parameters(kernel, types, false);
    }
  }
}
