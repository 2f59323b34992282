package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.internal.Memory;
import org.clframe.internal.StagedReads;

/** Reads and writes a whole {@link DeviceArray}, in the order that {@link ReadOrder} keeps. */
final class ArrayTransfers {
  /** The host's type is checked in Java, so the runtime is told of plain bytes. */
  private static final long BYTES = 0;

  private ArrayTransfers() {}

  static void run(DeviceArray<?> array, HostElements host, boolean reads, Event[] waitFor) {
    try (CommandQueue queue = queueIfNeeded(array, host);
        Call call = Call.open()) {
      Loan loan = host.lend(call, reads, queue, waitFor);
      long id = call.id(array);
      MemorySegment events = call.ids(waitFor);
      long count = Call.count(events);
      if (host.needsSteps()) {
        ReadOrder.awaitReadsInto(host.memory(), queue, waitFor);
        int direction = reads ? Abi.CLF_TRANSFER_READ : Abi.CLF_TRANSFER_WRITE;
        MemorySegment transfer = call.allocate(Long.BYTES);
        call.check(
            Abi.clf_device_array_begin_transfer(
                call.frame(), id, direction, loan.size(), BYTES, events, count, transfer));
        Transfers.run(call, Memory.getLong(transfer.address()), host.memory(), reads);
        return;
      }
      loan.lendForCall();
      MemorySegment data = loan.data();
      long size = loan.size();
      call.checkAndSettle(
          reads
              ? Abi.clf_device_array_read(call.frame(), id, data, size, BYTES, events, count)
              : Abi.clf_device_array_write(call.frame(), id, data, size, BYTES, events, count));
    }
  }

  static Event start(DeviceArray<?> array, HostElements host, boolean reads, Event[] waitFor) {
    try (CommandQueue queue = queueIfNeeded(array, host);
        Call call = Call.open()) {
      Loan loan = host.lend(call, reads, queue, waitFor);
      loan.lendForCommand();
      long id = call.id(array);
      MemorySegment data = loan.data();
      MemorySegment events = call.ids(loan.waitList());
      long count = Call.count(events);
      MemorySegment result = call.allocate(Long.BYTES);
      call.check(
          reads
              ? Abi.clf_device_array_read_async(
                  call.frame(), id, data, loan.size(), loan.token(), BYTES, events, count, result)
              : Abi.clf_device_array_write_async(
                  call.frame(), id, data, loan.size(), loan.token(), BYTES, events, count, result));
      return call.lentUntil(Event.ofId(Memory.getLong(result.address())));
    }
  }

  /** Returns the array's queue if there may be reads to order the transfer after, or else null. */
  private static CommandQueue queueIfNeeded(DeviceArray<?> array, HostElements host) {
    return StagedReads.isAnyPending() || host.swapWidth() != 0 ? array.queue() : null;
  }
}
