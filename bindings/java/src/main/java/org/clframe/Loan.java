package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;
import org.clframe.internal.Notifications;
import org.clframe.internal.Scopes;
import org.clframe.internal.Stack;
import org.clframe.internal.StagedReads;
import org.clframe.internal.Staging;

/**
 * The host memory of one operation. The driver gets the memory itself where it is sure to stay in
 * place for long enough, and otherwise a native copy.
 */
final class Loan {
  /** The extent of a rectangle or an image, which may have gaps. */
  static final long SCATTERED = -1;

  private final Stack stack;
  private final MemorySegment host;
  private final boolean writable;
  private final long extent;

  private MemorySegment data;
  private long token;
  private Runnable copyBack;
  private StagedReads.Area area;
  private boolean succeeded;

  private record Held(MemorySegment memory) implements Notifications.Receiver {}

  Loan(Stack stack, MemorySegment host, boolean writable, long extent) {
    checkAccess(host, writable);
    this.stack = stack;
    this.host = host;
    this.writable = writable;
    this.extent = extent;
    data = host;
  }

  static void checkAccess(MemorySegment host, boolean writable) {
    if (!Checks.given(host, "host").scope().isAlive()) {
      throw Errors.invalidArgument("the host memory has been closed or unmapped");
    }
    if (!host.isAccessibleBy(Thread.currentThread())) {
      throw Errors.invalidArgument("the host memory is confined to another thread");
    }
    if (writable && host.isReadOnly()) {
      throw Errors.invalidArgument("the host memory is read-only");
    }
  }

  /** The driver is done with the memory when the call returns. */
  Loan forCall() {
    if (host.isNative()) {
      return this;
    }
    MemorySegment touched = touched();
    if (!writable) {
      data = stack.copy(touched);
    } else if (extent == SCATTERED) {
      data = stack.copy(touched);
      MemorySegment snapshot = stack.copy(data);
      copyBack = () -> Staging.copyChanges(data, snapshot, touched);
    } else {
      data = Memory.at(stack.allocate(touched.byteSize(), 16), touched.byteSize());
      copyBack = () -> touched.copyFrom(data);
    }
    return this;
  }

  /** The driver uses the memory until a command ends. */
  Loan forCommand() {
    if (Scopes.canHold(host)) {
      token = Notifications.register(new Held(host));
    } else if (!writable) {
      Staging staging = Staging.allocate(stack, touched().byteSize());
      token = Notifications.register(staging);
      data = staging.memory().copyFrom(touched());
    } else if (Scopes.isFrame(host)) {
      throw Errors.invalidArgument(
          "the host memory is in a frame, which may close before the read");
    } else {
      area =
          extent == SCATTERED
              ? StagedReads.partial(stack, host)
              : StagedReads.whole(stack, touched());
      data = area.memory();
      token = Notifications.register(new Held(host));
    }
    return this;
  }

  /** The driver uses the memory for as long as an object lives, so a copy would not do. */
  Loan forObject() {
    if (!Scopes.canHold(host)) {
      throw Errors.invalidArgument(
          (host.isNative() ? "the host memory can be closed" : "heap memory can move")
              + " while the driver uses it; use HostMemory, Arena.ofAuto() or a direct buffer");
    }
    token = Notifications.register(new Held(host));
    return this;
  }

  private MemorySegment touched() {
    return extent == SCATTERED ? host : host.asSlice(0, Math.min(extent, host.byteSize()));
  }

  MemorySegment data() {
    return data;
  }

  long size() {
    return data.byteSize();
  }

  long token() {
    return token;
  }

  void succeeded() {
    succeeded = true;
    if (copyBack != null) {
      copyBack.run();
    }
  }

  void until(EventCore event) {
    event.loan = token;
    if (area != null) {
      area.started(stack, event.id);
    }
  }

  void close() {
    if (!succeeded && token != 0) {
      Notifications.forget(token);
    }
    if (!succeeded && area != null) {
      area.leave();
    }
  }
}
