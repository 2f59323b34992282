package org.clframe;

import static java.nio.charset.StandardCharsets.UTF_8;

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
        case "info" -> System.out.print(Info.text());
        case "info --json" -> System.out.writeBytes(Info.json().getBytes(UTF_8));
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
}
