package org.clframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.internal.Memory;

/** What {@code java -jar} and {@code java -m org.clframe} run. */
final class CommandLine {
  private static final String USAGE =
      """
      usage: java -jar clframe.jar info [--json]

      Lists every platform and device, with all their queries.
      """;

  private CommandLine() {}

  public static void main(String[] arguments) {
    try {
      switch (String.join(" ", arguments)) {
        case "info" -> {
          String text = report(false);
          System.out.print(text.isEmpty() ? "No OpenCL platform is installed.\n" : text);
        }
        case "info --json" -> System.out.writeBytes(report(true).getBytes(UTF_8));
        case "--help", "-h" -> System.out.print(USAGE);
        default -> {
          System.err.print(USAGE);
          System.exit(2);
        }
      }
      System.out.flush();
    } catch (OpenCLException failure) {
      System.err.println("error: " + failure.getMessage());
      System.exit(1);
    }
  }

  private static String report(boolean asJson) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(clf_span.SIZE);
      call.check(Abi.clf_info_report(call.frame(), asJson ? 1 : 0, result));
      return Memory.getText(result.address());
    }
  }
}
