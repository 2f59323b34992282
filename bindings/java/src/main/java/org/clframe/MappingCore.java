package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.internal.Memory;

/** The hand-written part of {@link Mapping}. */
abstract class MappingCore extends ViewCore {
  MappingCore(long id) {
    super(id);
  }

  /** Unmaps on the queue that mapped, and closes. Unlike {@link #close}, it reports errors. */
  public void unmap(Event... waitFor) {
    try (Call call = Call.open()) {
      unmap(call, waitFor, MemorySegment.NULL);
    }
  }

  /** As {@link #unmap}, with an event. */
  public Event unmapAsync(Event... waitFor) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(Long.BYTES);
      unmap(call, waitFor, result);
      return Event.ofId(Memory.getLong(result.address()));
    }
  }

  private void unmap(Call call, Event[] waitFor, MemorySegment result) {
    MemorySegment events = call.ids(waitFor);
    long count = events.byteSize() / Long.BYTES;
    end(
        () ->
            call.check(Abi.clf_mapping_unmap(call.frame(), call.id(this), events, count, result)));
    markClosed();
  }
}
