package org.clframe;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.clframe.internal.Json;

/** Every query of every platform and device, as the values that JSON has. */
final class Info {
  /** One platform's or device's answers, by the C name of the query. */
  static final class Answers {
    private final Map<String, Object> values = new LinkedHashMap<>();

    /** A query that the driver refuses is left out. */
    void add(String name, Supplier<Object> query) {
      try {
        values.put(name, plain(query.get()));
      } catch (OpenCLException failure) {
        if (failure.code() == ErrorCode.BAD_DRIVER_REPLY) {
          values.put(name, Map.of("error", failure.getMessage()));
        }
      }
    }
  }

  private Info() {}

  static String json() {
    List<Object> platforms = new ArrayList<>();
    for (Platform platform : Platform.all()) {
      Map<String, Object> described = Queries.of(platform).values;
      described.put(
          "devices", platform.devices().stream().map(device -> Queries.of(device).values).toList());
      platforms.add(described);
    }
    return Json.write(Map.of("platforms", platforms)) + "\n";
  }

  static String text() {
    StringBuilder text = new StringBuilder();
    List<Platform> platforms = Platform.all();
    for (int p = 0; p < platforms.size(); p++) {
      Platform platform = platforms.get(p);
      section(text, "Platform " + p + ": " + platform.name(), Queries.of(platform));
      List<Device> devices = platform.devices();
      for (int d = 0; d < devices.size(); d++) {
        Device device = devices.get(d);
        section(text, "Device " + p + "." + d + ": " + device.name(), Queries.of(device));
      }
    }
    return platforms.isEmpty() ? "No OpenCL platform is installed.\n" : text.toString();
  }

  private static void section(StringBuilder text, String title, Answers answers) {
    int width = answers.values.keySet().stream().mapToInt(String::length).max().orElse(1);
    text.append(text.isEmpty() ? "" : "\n").append(title).append('\n');
    answers.values.forEach(
        (name, value) -> {
          String line = ("  %-" + width + "s  %s").formatted(name, show(value));
          text.append(line.stripTrailing()).append('\n');
        });
  }

  private static String show(Object value) {
    return switch (value) {
      case null -> "none";
      case List<?> list -> String.join(", ", list.stream().map(Info::show).toList());
      case Map<?, ?> map ->
          String.join(
              " ",
              map.entrySet().stream().map(it -> it.getKey() + "=" + show(it.getValue())).toList());
      default -> value.toString();
    };
  }

  private static Object plain(Object value) {
    return switch (value) {
      case null -> null;
      case Long number -> Json.unsigned(number);
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case long[] numbers -> Arrays.stream(numbers).mapToObj(Json::unsigned).toList();
      case List<?> list -> list.stream().map(Info::plain).toList();
      case NamedValue flags when flags.members().areFlags ->
          Arrays.stream(Members.split(flags.bits)).mapToObj(bit -> named(flags, bit)).toList();
      case NamedValue member -> named(member, member.bits);
      case Version version -> version.toString();
      case Platform platform -> platform.name();
      case Device device -> device.name();
      case Record record -> fields(record);
      case PropertyList<?> list -> keys(list);
      case Number _, Boolean _ -> value;
      default -> value.toString();
    };
  }

  private static Object named(NamedValue like, long bits) {
    Object number = like.members().areFlags ? Json.unsigned(bits) : bits;
    return like.members().name(bits).map(Object.class::cast).orElse(number);
  }

  private static Map<String, Object> fields(Record record) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (RecordComponent field : record.getClass().getRecordComponents()) {
      fields.put(snakeCase(field.getName()), plain(invoke(field.getAccessor(), record)));
    }
    return fields;
  }

  private static Map<String, Object> keys(PropertyList<?> list) {
    Map<String, Object> keys = new TreeMap<>();
    for (Method getter : list.getClass().getDeclaredMethods()) {
      if (getter.getReturnType() == Optional.class && getter.getParameterCount() == 0) {
        ((Optional<?>) invoke(getter, list))
            .ifPresent(value -> keys.put(snakeCase(getter.getName()), plain(value)));
      }
    }
    return keys;
  }

  private static Object invoke(Method getter, Object owner) {
    try {
      return getter.invoke(owner);
    } catch (ReflectiveOperationException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static String snakeCase(String camelCase) {
    return camelCase.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }
}
