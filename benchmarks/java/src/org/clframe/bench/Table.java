package org.clframe.bench;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.clframe.bench.Row.Contender;

/**
 * The table of everyday calls beside LWJGL, on the preferred device. The contenders of a row take
 * turns in one process, in rounds of a few milliseconds that each end with the queues finished.
 *
 * <p>{@code Table time|garbage|memory KERNELS [PATTERN]}: KERNELS is the folder benchmarks/kernels,
 * and PATTERN selects rows. "memory" fails if a million calls of a row make the process grow.
 */
public final class Table {
  private static final long WARM_UP_NANOSECONDS = 130_000_000;
  private static final long ROUND_NANOSECONDS = 3_000_000;
  private static final int ROUNDS = 41;

  /** A leak of 16 bytes in each of a million calls, the least that malloc gives, exceeds this. */
  private static final long MOST_GROWTH = 12 << 20;

  private final Bench bench = new Bench();

  private Table() {}

  public static void main(String[] arguments) throws IOException {
    Table table = new Table();
    System.out.println("{\"device\": \"" + table.bench.device.name() + "\"}");
    List<Row> rows = new ArrayList<>(new LaunchRows(table.bench).all());
    rows.addAll(new MemoryRows(table.bench).all());
    rows.addAll(new EventRows(table.bench).all());
    if (!table.bench.doesNothing) {
      rows.add(new ConjugateGradient(table.bench, Path.of(arguments[1])).row());
      rows.add(new ImagePipeline(table.bench, Path.of(arguments[1])).row());
    }
    Pattern chosen = Pattern.compile(arguments.length > 2 ? arguments[2] : "");
    rows.removeIf(row -> !chosen.matcher(row.work()).find());
    // The JIT sees every row before any is timed, as it would in a program that does all of this.
    rows.forEach(table::prepare);
    for (Row row : rows) {
      table.run(arguments[0], row);
    }
  }

  private void prepare(Row row) {
    for (Contender contender : row.contenders()) {
      // The do-nothing driver moves no data and runs no kernel, so there is nothing to compare.
      if (!bench.doesNothing && !contender.check().isRight(contender.call())) {
        throw new AssertionError("wrong result: " + name(row, contender));
      }
      warmUp(contender);
    }
  }

  private void run(String mode, Row row) throws IOException {
    int[] repeats = row.contenders().stream().mapToInt(this::warmUp).toArray();
    switch (mode) {
      case "time" -> printTimes(row, repeats);
      case "garbage" -> printGarbage(row, repeats);
      case "memory" -> checkGrowth(row);
      default -> throw new IllegalArgumentException("there is no mode " + mode);
    }
  }

  /** Returns the number of calls that fill a round. */
  private int warmUp(Contender contender) {
    int repeats = 1;
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOSECONDS; ) {
      repeats = Math.clamp((long) (ROUND_NANOSECONDS / time(contender, repeats)), 1, 2 * repeats);
    }
    return repeats;
  }

  private double time(Contender contender, int repeats) {
    Runnable call = contender.call();
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      call.run();
    }
    bench.finish();
    return (System.nanoTime() - start) / (double) repeats;
  }

  private void printTimes(Row row, int[] repeats) {
    double[][] samples = new double[repeats.length][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int turn = 0; turn < samples.length; turn++) {
        int which = (turn + round) % samples.length;
        samples[which][round] = time(row.contenders().get(which), repeats[which]);
      }
    }
    for (int i = 0; i < samples.length; i++) {
      Figures.print(name(row, row.contenders().get(i)), "ns", samples[i]);
    }
  }

  private void printGarbage(Row row, int[] repeats) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int i = 0; i < repeats.length; i++) {
      Contender contender = row.contenders().get(i);
      long before = threads.getCurrentThreadAllocatedBytes();
      time(contender, repeats[i]);
      double each = (threads.getCurrentThreadAllocatedBytes() - before) / (double) repeats[i];
      Figures.print(name(row, contender) + ".garbage", "B", new double[] {each});
    }
  }

  /** The heap must have a fixed size and be touched at the start, or its use counts as growth. */
  private void checkGrowth(Row row) throws IOException {
    for (Contender contender : row.contenders()) {
      if (!contender.isOurs()) {
        continue;
      }
      long before = bytesAfter(contender, 100);
      long growth = bytesAfter(contender, 1000) - before;
      Figures.print(name(row, contender) + ".growth", "B", new double[] {growth});
      if (growth > MOST_GROWTH) {
        throw new AssertionError(name(row, contender) + " grew by " + growth + " bytes");
      }
    }
  }

  /** Returns the resident memory plus the live heap, after so many thousand calls. */
  private long bytesAfter(Contender contender, int thousands) throws IOException {
    for (int i = 0; i < thousands; i++) {
      time(contender, 1000);
    }
    System.gc();
    long pages = Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]);
    return pages * 4096 + Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static String name(Row row, Contender contender) {
    return "java." + row.work() + "." + contender.name();
  }
}
