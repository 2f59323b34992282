import cases.Layouts;
import cases.Samples;
import java.util.List;
import org.clframe.CommandQueue;
import org.clframe.DeviceArray;
import org.clframe.Range;

/** javac must refuse exactly the lines that are marked. */
class Misuse {
  Samples kernels;
  CommandQueue queue;
  Range range;
  DeviceArray<int[]> ints;
  DeviceArray<float[]> floats;
  DeviceArray<long[]> longs;
  DeviceArray<List<Layouts.Ball>> balls;

  void misuse(Samples.Float2 two, Samples.UChar4 bytes, Samples.Int16 many) {
    kernels.fillInt(queue, range, ints, 1);
    kernels.fillInt(queue, range, floats, 1); // wrong
    kernels.fillInt(queue, range, ints, 1.5f); // wrong
    kernels.fillInt(queue, range, ints, 1L); // wrong
    kernels.fillInt(queue, range, ints); // wrong
    kernels.fillFloat(queue, range, floats, 0.1); // wrong
    kernels.step(queue, range, balls, 1); // wrong
    kernels.numbers(queue, range, longs, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5); // wrong
    kernels.vectors(queue, range, floats, two, two, bytes, many); // wrong
    kernels.sumGroups(queue, range, ints, ints, 1, null, ints); // wrong
  }
}
