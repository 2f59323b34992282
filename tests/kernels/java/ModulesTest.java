import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cases.Layouts;
import cases.LongSource;
import cases.Samples;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.clframe.AddressingMode;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.Event;
import org.clframe.FilterMode;
import org.clframe.Image;
import org.clframe.OpenCLException;
import org.clframe.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The modules of ../cases on a real driver. */
class ModulesTest {
  private static final Device DEVICE = Device.preferred();
  private static final Context CONTEXT = Context.create(DEVICE);
  private static final CommandQueue QUEUE = CONTEXT.createCommandQueue();
  private static final Samples KERNELS = new Samples(CONTEXT);
  private static final Layouts SHAPES = new Layouts(CONTEXT);
  private static final Range ONE = Range.of(1);

  private static void assertRefused(String part, Executable call) {
    String message = assertThrows(OpenCLException.class, call).getMessage();
    assertTrue(message.contains(part), message);
  }

  @Test
  void sizesAreThoseOfTheDriversCompiler() {
    DeviceArray<int[]> out = QUEUE.zeros(ElementType.UINT, 40);
    SHAPES.measure(QUEUE, ONE, out);
    int[] told = out.read();
    assertArrayEquals(
        LongStream.of(0, 4, 11, 18, 21, 25, 33, 37).map(at -> told[(int) at]).toArray(),
        new long[] {
          Layouts.Ball.SIZE, Layouts.Scene.SIZE, Layouts.Packed.SIZE, Layouts.Aligned.SIZE,
          Layouts.Word.SIZE, Layouts.Tagged.SIZE, Layouts.Ball.ALIGNMENT, Layouts.Aligned.ALIGNMENT
        });
  }

  @Test
  void aKernelSeesEveryField() {
    Layouts.Scene scene = new Layouts.Scene().count(200).grid(1, 2, -6);
    scene.corners(1).z(3);
    Layouts.Tagged tagged = new Layouts.Tagged().low(-2);
    tagged.inner().a(3).b(1L << 40);
    var scenes = QUEUE.arrayFrom(Layouts.Scene.TYPE, List.of(new Layouts.Scene(), scene));
    var packed = QUEUE.full(Layouts.Packed.TYPE, new Layouts.Packed().value(-1).rest(1, 60000), 2);
    var vectors = QUEUE.full(Layouts.PackedVector.TYPE, new Layouts.PackedVector().kind(7), 2);
    var aligned = QUEUE.full(Layouts.Aligned.TYPE, new Layouts.Aligned().first(5).second(6), 2);
    var tags = QUEUE.full(Layouts.Tagged.TYPE, tagged, 2);
    var ball = new Layouts.Ball().tag(9).centre(new Layouts.Float3(1, 2, 3)).radius(0.5f);
    var word = new Layouts.Word().real(-2);
    SHAPES.change(QUEUE, Range.of(2), scenes, packed, vectors, aligned, tags, ball, word);

    scene.balls(1, ball).grid(1, 2, 194).mode(Layouts.Mode.MODE_BACK).id(1).corners(1).z(3.5f);
    assertEquals(scene, scenes.read().get(1));
    assertEquals("Packed{kind=0, value=59999, rest=[0, 60000]}", packed.read().get(1).toString());
    assertEquals(new Layouts.Float2(7, 2), vectors.read().get(1).where());
    assertEquals(11, aligned.read().get(1).second());
    List<Layouts.Tagged> back =
        Layouts.Tagged.view(MemorySegment.ofArray(new byte[2 * (int) Layouts.Tagged.SIZE]));
    tags.read(back);
    assertEquals(-65538, back.get(1).whole());
    assertEquals((1L << 40) - 3, back.get(1).inner().b());
    assertEquals(0xC0000000L, back.get(1).word().bits());
  }

  @Test
  void fieldsCheckTheirRanges() {
    assertThrows(IllegalArgumentException.class, () -> new Layouts.Packed().kind(256));
    assertThrows(IndexOutOfBoundsException.class, () -> new Layouts.Scene().grid(0, 3));
    assertEquals("MODE_ON Mode(7)", Layouts.Mode.MODE_ON + " " + new Layouts.Mode(7));
  }

  @Test
  void numbersHaveTheirWholeRange() {
    DeviceArray<long[]> out = QUEUE.zeros(ElementType.LONG, 10);
    Samples.Mode mode = Samples.Mode.MODE_BACK;
    KERNELS.numbers(QUEUE, ONE, out, -128, 255, -32768, 65535, -1, 0xFFFFFFFFL, -2, -3, 1.5f, mode);
    long[] expected = {-128, 255, -32768, 65535, -1, 0xFFFFFFFFL, -2, -3, 6, -1};
    assertArrayEquals(expected, out.read());
    assertRefused(
        "(uchar b)", () -> KERNELS.numbers(QUEUE, ONE, out, 0, -1, 0, 0, 0, 0, 0, 0, 0, mode));
    assertRefused(
        "(uint f)", () -> KERNELS.numbers(QUEUE, ONE, out, 0, 0, 0, 0, 0, -1, 0, 0, 0, mode));
  }

  @Test
  void vectorsAreTyped() {
    DeviceArray<float[]> out = QUEUE.zeros(ElementType.FLOAT, 8);
    var bytes = new Samples.UChar4(6, 0, 0, 255);
    var many = new Samples.Int16().sf(15);
    KERNELS.vectors(
        QUEUE, ONE, out, new Samples.Float2(1, 2), new Samples.Float3(3, 4, 5), bytes, many);
    assertArrayEquals(new float[] {1, 2, 4, 5, 6, 255, 0, 15}, out.read());
  }

  @Test
  void localMemoryIsCountedAndPointersMayBeNull() {
    DeviceArray<int[]> values = QUEUE.arrayFrom(new int[] {0, 1, 2, 3, 4, 5, 6, 7});
    DeviceArray<int[]> sums = QUEUE.zeros(ElementType.INT, 2);
    List<Event> waits = List.of(sums.fillAsync(9));
    Range range = Range.of(8).withLocalSize(4);
    KERNELS.sumGroupsAsync(QUEUE, waits, range, values, 4, 1, null, sums).await();
    assertArrayEquals(new int[] {6, 22}, sums.read());
  }

  @Test
  void awkwardNamesAndText() {
    DeviceArray<byte[]> text = QUEUE.zeros(ElementType.UCHAR, 17);
    KERNELS.lambda(QUEUE, ONE, text, 1, 0, 1, 0, 1);
    assertEquals("\"\"\" */ \\u0041 é\025", new String(text.read(), UTF_8));
    DeviceArray<int[]> out = QUEUE.zeros(ElementType.INT, 3);
    KERNELS.close_(QUEUE, ONE, out);
    assertEquals(1, out.read()[0]);
    KERNELS.closeAsync(QUEUE, ONE, out);
    assertEquals(2, out.read()[0]);
    KERNELS.closeAsync_2(QUEUE, ONE, out);
    assertEquals(3, out.read()[0]);
  }

  @Test
  void definesWorkUnlessTheyChangeALayout() {
    DeviceArray<List<Samples.Body>> bodies = QUEUE.zeros(Samples.Body.TYPE, 1);
    Samples other = new Samples(CONTEXT, Map.of("FACTOR", 3, "OTHER_WAY", 1));
    other.step(QUEUE, ONE, bodies, 2);
    other.close();
    assertEquals(106, bodies.read().getFirst().mass());
    assertRefused("closed", () -> other.step(QUEUE, ONE, bodies, 2));
    assertRefused(
        "the define REAL=int changes the layout of Body",
        () -> new Samples(CONTEXT, Map.of("REAL", "int")));
  }

  @Test
  void aSourceMayBeLongerThanAConstant() {
    DeviceArray<int[]> out = QUEUE.zeros(ElementType.INT, 1);
    new LongSource(CONTEXT).count(QUEUE, ONE, out);
    assertEquals(30_000 * 4, out.read()[0]);
  }

  @Test
  void aModuleMayHaveTheNamesOfOurClasses() {
    assumeTrue(DEVICE.imageSupport());
    Image source = CONTEXT.imageFromArray(ElementType.FLOAT, new float[] {1, 4, 8, 12}, 1, 1, 4);
    Image target = CONTEXT.createImageForArray(ElementType.FLOAT, 1, 1, 4);
    var sampler = CONTEXT.createSampler(false, AddressingMode.NONE, FilterMode.NEAREST);
    var limits = new cases.Image.Range().low(3).high(9);
    new cases.Image(CONTEXT).clip(QUEUE, Range.of(1, 1), source, sampler, target, limits);
    assertArrayEquals(new float[] {3, 4, 8, 9}, QUEUE.readImageArray(target, ElementType.FLOAT));
  }
}
