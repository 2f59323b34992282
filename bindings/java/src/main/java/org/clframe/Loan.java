package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.internal.Errors;
import org.clframe.internal.HostPart;
import org.clframe.internal.Memory;
import org.clframe.internal.Notifications;
import org.clframe.internal.Scopes;
import org.clframe.internal.Stack;
import org.clframe.internal.StagedReads;
import org.clframe.internal.StandIn;

/**
 * The host memory that one operation lends to the driver. The driver gets the user's own memory
 * where that is sure to stay in place for long enough, and otherwise a native copy.
 */
final class Loan {
  /** The extent of an operation that may touch any bytes of its host memory, and leave others. */
  static final long SCATTERED = -1;

  private final Stack stack;
  private final MemorySegment host;

  /** Whether the driver writes to the memory, as it does for a read from the device. */
  private final boolean writable;

  private final long extent;

  /** The rows that a scattered operation moves, or null if they are not known. */
  private HostPart rows;

  /** The width of the memory's numbers if they have the other byte order, or else 0. */
  private int swapWidth;

  /** The queue and the wait list of the command. They are null if the operation is no command. */
  private CommandQueue queue;

  private Event[] waitFor;

  /** What the driver gets. */
  private MemorySegment data;

  /** The runtime gives this token back when the driver is done with the memory, or it is 0. */
  private long token;

  /** The bytes that get the copy when a blocking read has succeeded, or null. */
  private HostPart copyBack;

  /** What that copy held before a read with {@link #hasUnknownGaps}, or null. */
  private MemorySegment snapshot;

  /** The stand-in of an asynchronous read, until {@link StagedReads} takes charge of it. */
  private StandIn readTarget;

  private ReadOrder.Gate gate;
  private boolean succeeded;

  /** Keeps memory reachable until its token is released. */
  private record Held(MemorySegment memory) implements Notifications.Keeper {}

  /** As {@link Held}, for memory that a read fills in place. */
  private record Filled(MemorySegment memory) implements Notifications.Keeper {}

  /** Frees the stand-in of a write when its token is released. */
  private record Written(StandIn source) implements Notifications.Receiver {
    @Override
    public void released() {
      StagedReads.release(source);
    }
  }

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

  /** The bytes that an operation with this extent may touch. */
  static MemorySegment touched(MemorySegment host, long extent) {
    return extent == SCATTERED || extent >= host.byteSize() ? host : host.asSlice(0, extent);
  }

  /** Says where the operation, which is a command, stands in the order of commands. */
  void queueBehind(CommandQueue queue, Event[] waitFor) {
    this.queue = queue;
    this.waitFor = waitFor;
  }

  /** Says that the memory holds numbers of this width in the other byte order, unless it is 0. */
  void swapBytes(int width) {
    swapWidth = width;
  }

  /** Whether {@link #lendForCall} gives the driver a copy. */
  boolean isCopiedForCall() {
    return !host.isNative() || swapWidth != 0;
  }

  /** Whether {@link #lendForCommand} gives the driver a copy. */
  boolean isCopiedForCommand() {
    // Memory that could be lent in place may await a staged read in the other byte order.
    return swapWidth != 0 || !Scopes.canHold(host) || StagedReads.willWriteTo(host);
  }

  /** Whether the driver gets a converted copy of memory that a read may be filling in place. */
  private boolean followsReadInPlace() {
    return swapWidth != 0
        && !writable
        && host.isNative()
        && queue != null
        && Notifications.hasAny(
            each ->
                each instanceof Filled(MemorySegment memory)
                    && memory.asOverlappingSlice(host).isPresent());
  }

  /**
   * Limits the copy to what {@link HostRows} has given. Returns whether it does, in which case the
   * operation must be told that the rows start at 0 and have no gaps.
   */
  boolean pack(MemorySegment hostRows) {
    rows = hostRows == null ? null : HostPart.of(host, hostRows);
    return rows != null;
  }

  private HostPart part() {
    return rows != null ? rows : HostPart.of(touched(host, extent));
  }

  /** Whether only the driver knows which bytes it writes. The others must not be copied back. */
  private boolean hasUnknownGaps() {
    return writable && extent == SCATTERED && rows == null;
  }

  /** Lends the memory to an operation that is done with it when the call returns. */
  void lendForCall() {
    ReadOrder.awaitReadsInto(rows != null ? rows.span() : touched(host, extent), queue, waitFor);
    if (followsReadInPlace()) {
      ReadOrder.awaitTurn(queue, waitFor);
    }
    if (isCopiedForCall()) {
      copyToFrame(part());
    }
  }

  private void copyToFrame(HostPart part) {
    data = Memory.at(stack.allocate(part.size(), 16), part.size());
    if (!writable) {
      part.copyTo(data);
      HostPart.swapBytes(data, swapWidth);
    } else if (hasUnknownGaps()) {
      part.copyTo(data);
      snapshot = stack.copy(data);
    }
    copyBack = writable ? part : null;
  }

  /** Lends the memory until an asynchronous command ends. */
  void lendForCommand() {
    if (rows == null && !isCopiedForCommand()) {
      token = Notifications.register(writable ? new Filled(host) : new Held(host));
    } else if (writable) {
      stageRead(part());
    } else {
      HostPart part = part();
      StandIn source = new StandIn(stack, part, swapWidth, false);
      token = Notifications.register(new Written(source));
      data = source.memory();
      fill(source, part.span());
    }
  }

  private void stageRead(HostPart part) {
    if (host.isNative() && Scopes.isFrame(host)) {
      throw Errors.invalidArgument(
          "the host memory is in a frame, which may close before the read");
    }
    readTarget = new StandIn(stack, part, swapWidth, hasUnknownGaps());
    if (hasUnknownGaps()) {
      fill(readTarget, part.span());
    }
    data = readTarget.memory();
    // The token's notification makes the read settle, even if the user never looks at its event.
    token = Notifications.register(new Held(host));
  }

  /** Gives a stand-in the contents that the user's memory will have when the command begins. */
  private void fill(StandIn standIn, MemorySegment touched) {
    if (queue == null) {
      ReadOrder.awaitReadsInto(touched, null, null);
    }
    ReadOrder.awaitUnlessGated(queue, this::followsReadInPlace);
    if (followsReadInPlace()) {
      StagedReads.fillLater(standIn);
    } else if (!StagedReads.fill(standIn, touched)) {
      return;
    }
    gate = new ReadOrder.Gate(queue, waitFor, standIn);
    waitFor = gate.addTo(waitFor);
  }

  /** Lends the memory for as long as the new object lives, so a copy would not do. */
  void lendForObject() {
    if (!Scopes.canHold(host)) {
      throw Errors.invalidArgument(
          (host.isNative() ? "the host memory can be closed" : "heap memory can move")
              + " while the driver uses it; use HostMemory, Arena.ofAuto() or a direct buffer");
    }
    token = Notifications.register(new Held(host));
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

  /** The events that the command must wait for: the user's, and perhaps one of our own. */
  Event[] waitList() {
    return waitFor;
  }

  /** Called when the runtime has accepted the operation. */
  void succeeded() {
    succeeded = true;
    if (snapshot != null) {
      HostPart.copyChanges(data, snapshot, copyBack.span());
    } else if (copyBack != null) {
      HostPart.swapBytes(data, swapWidth);
      copyBack.copyFrom(data);
    }
  }

  /** Ties the loan to the event of its command. */
  void until(EventCore event) {
    event.loan = token;
    if (readTarget != null) {
      StandIn target = readTarget;
      readTarget = null;
      StagedReads.add(stack, target, event.id);
    }
    if (gate != null) {
      gate.openInTurn();
    }
  }

  /** Called at the end of the call. It undoes whatever no command has taken over. */
  void close() {
    if (!succeeded && token != 0) {
      Notifications.forget(token);
    }
    if (readTarget != null) {
      StagedReads.release(readTarget);
    }
    if (gate != null) {
      gate.closeUnlessInUse();
    }
  }
}
