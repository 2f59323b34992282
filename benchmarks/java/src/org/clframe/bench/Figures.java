package org.clframe.bench;

import java.util.Arrays;
import java.util.Locale;

/** Prints measurements as the JSON lines that scripts/bench reads. */
final class Figures {
  private Figures() {}

  /** Prints the median and the quartiles. */
  static void print(String name, String unit, double[] samples) {
    double[] sorted = Arrays.stream(samples).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "{\"name\": \"%s\", \"unit\": \"%s\", \"median\": %.2f, \"low\": %.2f, \"high\": %.2f}%n",
        name,
        unit,
        sorted[sorted.length / 2],
        sorted[sorted.length / 4],
        sorted[sorted.length * 3 / 4]);
  }
}
