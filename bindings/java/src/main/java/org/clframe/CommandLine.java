package org.clframe;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.internal.Memory;

/** What {@code java -jar} and {@code java -m org.clframe} run: libclframe's info and doctor. */
final class CommandLine {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private CommandLine() {}

  public static void main(String[] arguments) {
    try {
      System.exit(run(List.of(arguments)));
    } catch (OpenCLException failure) {
      System.err.println("error: " + failure.getMessage());
      System.exit(1);
    }
  }

  private static int run(List<String> arguments) {
    List<String> command = restartCommand();
    try (Call call = Call.open()) {
      MemorySegment name = call.text("java -jar clframe.jar");
      MemorySegment host =
          call.text(
              "Java %s on %s: %s"
                  .formatted(
                      System.getProperty("java.version"), System.getProperty("os.arch"), JAVA));
      MemorySegment result = call.allocate(Integer.BYTES);
      call.check(
          Abi.clf_tool_run(
              call.frame(),
              name,
              name.byteSize(),
              host,
              host.byteSize(),
              texts(call, command),
              command.size(),
              texts(call, arguments),
              arguments.size(),
              result));
      return result.get(JAVA_INT, 0);
    }
  }

  private static MemorySegment texts(Call call, List<String> words) {
    return call.list(words, clf_span.SIZE, (at, word) -> Memory.putSpan(at, call.text(word)));
  }

  /**
   * Returns the command that runs this class in a new JVM, in which doctor tries one driver. That
   * JVM starts quickly, leaves no file if the driver crashes, and finds libclframe as this one did.
   */
  private static List<String> restartCommand() {
    List<String> command =
        new ArrayList<>(
            List.of(
                JAVA,
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-XX:+SuppressFatalErrorMessage"));
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.matches("java\\.io\\.tmpdir|user\\.home|clframe\\..*")) {
        command.add("-D" + key + "=" + System.getProperty(key));
      }
    }
    String module = CommandLine.class.getModule().getName();
    String main = CommandLine.class.getName();
    if (module == null) {
      String classPath = System.getProperty("java.class.path");
      command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath, main));
      return command;
    }
    // An image that jlink has made has no module path.
    String modulePath = System.getProperty("jdk.module.path");
    if (modulePath != null) {
      command.addAll(List.of("-p", modulePath));
    }
    command.addAll(List.of("--enable-native-access=" + module, "-m", module + "/" + main));
    return command;
  }
}
