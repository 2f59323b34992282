package org.clframe;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Arrays;
import org.clframe.abi.Abi;
import org.clframe.internal.CallSites;
import org.clframe.internal.Collector;
import org.clframe.internal.Memory;

/**
 * A platform, a device, or anything made from them. It may be used and closed from any thread.
 * Using it once it is closed is an error, and the collector closes it if it is forgotten.
 */
public abstract class OpenCLObject implements AutoCloseable {
  /**
   * The runtime's id. Code that passes it to the runtime must keep this object reachable until the
   * call returns, or the garbage collector could close it meanwhile.
   */
  final long id;

  private final Collector.Ticket ticket;

  /** The hash code, or 0 until it is first asked for. */
  private volatile int hash;

  @SuppressWarnings("this-escape") // A phantom reference never gives its referent out.
  OpenCLObject(long id) {
    this.id = id;
    ticket = Collector.watch(this, id);
    if (Leaks.REPORTED) {
      Leaks.recordOrigin(id);
    }
  }

  /**
   * Releases the object: at once, or when its children and the queued work that uses it are done.
   * It never waits, and closing again does nothing.
   */
  @Override
  public void close() {
    Abi.clf_object_close(id);
    markClosed();
  }

  final void markClosed() {
    ticket.cancel();
    Reference.reachabilityFence(this);
  }

  /** Whether it has been closed. A closing on another thread may be seen late. */
  final boolean isMarkedClosed() {
    return ticket.isDone();
  }

  /** Whether both stand for the same OpenCL object. A closed one equals only itself. */
  @Override
  public final boolean equals(Object other) {
    if (!(other instanceof OpenCLObject that)) {
      return false;
    }
    if (id == that.id) {
      return true;
    }
    long identity = identity();
    // An identity may be reused once its object is closed, hence the second look.
    return identity != 0 && identity == that.identity() && identity() != 0;
  }

  /** Returns a hash code that stays the same when the object is closed. */
  @Override
  public final int hashCode() {
    if (hash == 0) {
      synchronized (ticket) {
        if (hash == 0) {
          long identity = identity();
          hash = Long.hashCode((identity == 0 ? id : identity) * 0x9E3779B97F4A7C15L) | 1 << 31;
        }
      }
    }
    return hash;
  }

  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[" + describe() + "]";
  }

  private String describe() {
    long identity = identity();
    if (identity == 0) {
      return "closed";
    }
    try {
      return switch (this) {
        case Platform platform -> platform.name();
        case Device device -> device.name();
        case Kernel kernel -> kernel.functionName();
        case DeviceArray<?> array ->
            array.elementType() + ", shape " + Arrays.toString(array.shape());
        case MemObject memory -> memory.size() + " bytes";
        case HostMemory memory -> memory.size() + " bytes";
        default -> "0x" + Long.toHexString(identity);
      };
    } catch (OpenCLException failure) {
      return failure.name();
    }
  }

  /** Returns a number that all wrappers of one OpenCL object share, or 0 if this one is closed. */
  private long identity() {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(Long.BYTES);
      int status = Abi.clf_object_identity(call.frame(), call.id(this), result);
      return status == Abi.CLF_SUCCESS ? Memory.getLong(result.address()) : 0;
    }
  }

  private static final class Leaks {
    static final boolean REPORTED = isReported();

    private static boolean isReported() {
      try (Call call = Call.open()) {
        MemorySegment result = call.allocate(Integer.BYTES);
        call.check(Abi.clf_debug_reports_leaks(call.frame(), result));
        return Memory.getInt(result.address()) != 0;
      }
    }

    static void recordOrigin(long id) {
      try (Call call = Call.open()) {
        MemorySegment origin = call.text(CallSites.user());
        call.check(Abi.clf_object_set_origin(call.frame(), id, origin, origin.byteSize()));
      }
    }
  }
}
