package org.clframe.bench;

import java.lang.foreign.Arena;
import org.clframe.abi.Frame;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Times opening a frame, making four allocations of 8 bytes, using their addresses, and closing it.
 */
public class Frames {
  @Benchmark
  public void frame_clframe(Blackhole used) {
    try (Frame frame = Frame.open()) {
      used.consume(frame.allocate(8, 8).address());
      used.consume(frame.allocate(8, 8).address());
      used.consume(frame.allocate(8, 8).address());
      used.consume(frame.allocate(8, 8).address());
    }
  }

  @Benchmark
  public void frame_arena(Blackhole used) {
    try (Arena arena = Arena.ofConfined()) {
      used.consume(arena.allocate(8, 8).address());
      used.consume(arena.allocate(8, 8).address());
      used.consume(arena.allocate(8, 8).address());
      used.consume(arena.allocate(8, 8).address());
    }
  }

  @Benchmark
  public void frame_lwjgl(Blackhole used) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      used.consume(MemoryUtil.memAddress(stack.mallocLong(1)));
      used.consume(MemoryUtil.memAddress(stack.mallocLong(1)));
      used.consume(MemoryUtil.memAddress(stack.mallocLong(1)));
      used.consume(MemoryUtil.memAddress(stack.mallocLong(1)));
    }
  }
}
