package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_view;

/** Native memory that stands in for the user's during a command. */
public record Staging(long id, MemorySegment memory) implements Notifications.Receiver {
  public static Staging allocate(Stack stack, long size) {
    MemorySegment result = Memory.at(stack.allocate(clf_view.SIZE, Long.BYTES), clf_view.SIZE);
    stack.check(Abi.clf_host_memory_allocate(stack.pointer, Math.max(size, 1), 0, result));
    long id = Memory.getLong(result.address());
    stack.check(Abi.clf_object_view(stack.pointer, id, result));
    return new Staging(id, Memory.at(clf_view.data(result).address(), size));
  }

  @Override
  public void released() {
    Abi.clf_object_close(id);
  }

  /**
   * Copies the bytes of {@code changed} that differ from {@code snapshot} to it and to {@code
   * target}. A rectangle or an image covers only part of its host memory, and the rest may be in
   * use for something else.
   */
  public static void copyChanges(
      MemorySegment changed, MemorySegment snapshot, MemorySegment target) {
    long size = changed.byteSize();
    long position = 0;
    while (position < size) {
      long same = MemorySegment.mismatch(changed, position, size, snapshot, position, size);
      if (same < 0) {
        return;
      }
      position += same;
      for (long end = Math.min(size, position + 1024); position < end; position++) {
        byte value = changed.get(JAVA_BYTE, position);
        if (value != snapshot.get(JAVA_BYTE, position)) {
          snapshot.set(JAVA_BYTE, position, value);
          target.set(JAVA_BYTE, position, value);
        }
      }
    }
  }
}
