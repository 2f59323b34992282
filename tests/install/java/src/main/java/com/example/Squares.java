package com.example;

import java.util.Arrays;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.Range;

final class Squares {
  private static final String SOURCE =
      "kernel void square(global int* v) { v[get_global_id(0)] *= v[get_global_id(0)]; }";

  private Squares() {}

  public static void main(String[] arguments) {
    int[] values = {1, 2, 3, 4};
    try (var context = Context.create(Device.preferred());
        var queue = context.createCommandQueue();
        var program = context.build(SOURCE);
        var square = program.createKernel("square");
        var buffer = context.bufferFrom(values)) {
      square.launch(queue, Range.of(values.length), buffer);
      queue.readBuffer(buffer, values);
    }
    System.out.println(Arrays.toString(values));
  }
}
