package org.clframe.bench;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Takes turns between the benchmarks, and prints a JSON line for the time and garbage of each. */
public final class Report {
  private Report() {}

  /** The arguments are a pattern for the benchmarks' names, and the number of turns. */
  public static void main(String[] arguments) throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(arguments[0])
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .warmupIterations(5)
            .warmupTime(TimeValue.milliseconds(400))
            .measurementIterations(7)
            .measurementTime(TimeValue.milliseconds(200))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .build();
    Map<String, DoubleStream.Builder> samples = new TreeMap<>();
    for (int turn = Integer.parseInt(arguments[1]); turn > 0; turn--) {
      var progress = OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT);
      for (RunResult run : new Runner(options, progress).run()) {
        String name = name(run.getParams().getBenchmark());
        for (IterationResult iteration : run.getAggregatedResult().getIterationResults()) {
          samples
              .computeIfAbsent(name, _ -> DoubleStream.builder())
              .add(iteration.getPrimaryResult().getScore());
          samples
              .computeIfAbsent(name + ".garbage", _ -> DoubleStream.builder())
              .add(iteration.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
        }
      }
    }
    samples.forEach(
        (name, values) ->
            Figures.print(name, name.endsWith(".garbage") ? "B" : "ns", values.build().toArray()));
  }

  /** "org.clframe.bench.Launch.usualLaunch_lwjgl" gives "java.usual_launch.lwjgl". */
  private static String name(String benchmark) {
    String method = benchmark.substring(benchmark.lastIndexOf('.') + 1);
    return "java." + method.replace('_', '.').replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }
}
