package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_view;
import org.clframe.internal.BulkCopy;
import org.clframe.internal.Memory;

/** Moves large heap arrays piece by piece, straight to and from the runtime's staging memory. */
final class Transfers {
  /**
   * An array up to this size is copied whole into the frame, which is quicker than the extra native
   * calls.
   */
  private static final long LARGEST_COPIED = 32 << 10;

  private Transfers() {}

  static boolean needsSteps(MemorySegment host) {
    return host != null && !host.isNative() && host.byteSize() > LARGEST_COPIED;
  }

  static void read(
      CommandQueue queue,
      BufferLike buffer,
      MemorySegment host,
      long offset,
      long size,
      Event[] waitFor) {
    transfer(Abi.CLF_TRANSFER_READ, queue, buffer, host, offset, size, waitFor);
  }

  static void write(
      CommandQueue queue,
      BufferLike buffer,
      MemorySegment host,
      long offset,
      long size,
      Event[] waitFor) {
    transfer(Abi.CLF_TRANSFER_WRITE, queue, buffer, host, offset, size, waitFor);
  }

  static Buffer fill(Context context, MemorySegment host, MemFlags flags, long size) {
    ReadOrder.awaitReadsInto(Loan.touched(host, Checks.unsigned(size, "size")), null, null);
    return Call.allocating(
        call -> {
          MemorySegment made = call.allocate(Long.BYTES);
          MemorySegment transfer = call.allocate(Long.BYTES);
          call.check(
              Abi.clf_transfer_begin_buffer(
                  call.frame(),
                  call.id(context),
                  host.byteSize(),
                  flags == null ? 0 : flags.value(),
                  Checks.unsigned(size, "size"),
                  made,
                  transfer));
          Buffer buffer = Buffer.ofId(Memory.getLong(made.address()));
          try {
            run(call, Memory.getLong(transfer.address()), host, false);
            return buffer;
          } catch (RuntimeException | Error failure) {
            buffer.close();
            throw failure;
          }
        });
  }

  private static void transfer(
      int direction,
      CommandQueue queue,
      BufferLike buffer,
      MemorySegment host,
      long offset,
      long size,
      Event[] waitFor) {
    boolean reads = direction == Abi.CLF_TRANSFER_READ;
    Loan.checkAccess(host, reads);
    ReadOrder.awaitReadsInto(Loan.touched(host, Checks.unsigned(size, "size")), queue, waitFor);
    try (Call call = Call.open()) {
      MemorySegment events = call.ids(waitFor);
      MemorySegment transfer = call.allocate(Long.BYTES);
      call.check(
          Abi.clf_transfer_begin(
              call.frame(),
              call.id(queue),
              call.id((OpenCLObject) Checks.given(buffer, "buffer")),
              direction,
              host.byteSize(),
              Checks.unsigned(offset, "offset"),
              Checks.unsigned(size, "size"),
              events,
              events.byteSize() / Long.BYTES,
              transfer));
      run(call, Memory.getLong(transfer.address()), host, reads);
    }
  }

  /** Moves all pieces of a transfer that has begun, and closes it. */
  static void run(Call call, long transfer, MemorySegment host, boolean reads) {
    try {
      MemorySegment view = call.allocate(clf_view.SIZE);
      for (long position = 0; ; ) {
        call.checkAndSettle(Abi.clf_transfer_next(call.frame(), transfer, view));
        long size = clf_view.size(view);
        if (size == 0) {
          return;
        }
        MemorySegment staged = Memory.at(clf_view.data(view).address(), size);
        MemorySegment part = host.asSlice(position, size);
        BulkCopy.run(reads ? staged : part, 0, reads ? part : staged, 0, size);
        position += size;
      }
    } finally {
      Abi.clf_object_close(transfer);
    }
  }
}
