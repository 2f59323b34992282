package org.clframe.test.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs code in a new JVM, so that a crash or a hang is an ordinary failure. */
public final class Child {
  public static final Path REPOSITORY = Path.of(System.getProperty("repository"));

  private Child() {}

  public record Result(int status, String output) {
    public String successfulOutput() {
      assertEquals(0, status, output);
      return output;
    }
  }

  /**
   * Runs a method of a new instance. Each setting is a JVM option, or NAME=value for a variable.
   */
  public static Result run(Class<?> type, String method, String... settings) {
    return java(List.of(Child.class.getName(), type.getName(), method), settings);
  }

  public static Result java(List<String> arguments, String... settings) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    if (System.getenv("WINEPREFIX") != null) {
      command.add("-XX:-PrintWarnings"); // Every JVM warns of a function that Wine lacks.
    }
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-Drepository=" + REPOSITORY));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    Stream.of(settings).filter(setting -> setting.startsWith("-")).forEach(command::add);
    command.addAll(arguments);
    return command(
        command,
        Stream.of(settings).filter(setting -> !setting.startsWith("-")).toArray(String[]::new));
  }

  /** Runs any program in the repository's root. Each variable is NAME=value. */
  public static Result command(List<String> command, String... variables) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(REPOSITORY.toFile()).redirectErrorStream(true);
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      builder.environment().put(parts[0], parts[1]);
    }
    try {
      Path log = Files.createTempFile("clframe-child", ".log");
      Process process = builder.redirectOutput(log.toFile()).start();
      boolean ended = process.waitFor(5, TimeUnit.MINUTES);
      process.destroyForcibly();
      String output = Files.readString(log).replace("\r\n", "\n");
      log.toFile().deleteOnExit(); // Under Wine, the file stays open a little longer.
      assertTrue(ended, () -> command + " hung: " + output);
      return new Result(process.exitValue(), output);
    } catch (IOException | InterruptedException failure) {
      throw new AssertionError(failure);
    }
  }

  public static void main(String[] arguments) throws Throwable {
    Class<?> type = Class.forName(arguments[0]);
    Constructor<?> constructor = type.getDeclaredConstructor();
    Method method = type.getDeclaredMethod(arguments[1]);
    constructor.setAccessible(true);
    method.setAccessible(true);
    Object instance = constructor.newInstance();
    boolean isTest = instance instanceof DeviceTest && method.isAnnotationPresent(OwnProcess.class);
    if (isTest) {
      ((DeviceTest) instance).openQueue();
    }
    try {
      method.invoke(instance);
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
    if (isTest) {
      ((DeviceTest) instance).closeAll();
    }
  }
}
