package org.clframe.internal;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** Writes JSON, which the JDK can't, and the module depends on nothing else. */
public final class Json {
  private Json() {}

  public static Number unsigned(long bits) {
    return new BigInteger(Long.toUnsignedString(bits));
  }

  /** The value is a map, a list, a string, a number, a boolean or null. */
  public static String write(Object value) {
    return write(value, "\n");
  }

  private static String write(Object value, String newLine) {
    String inner = newLine + "  ";
    return switch (value) {
      case String text -> quote(text);
      case List<?> list ->
          enclose("[", list.stream().map(item -> write(item, inner)).toList(), "]", newLine);
      case Map<?, ?> map ->
          enclose(
              "{",
              map.entrySet().stream()
                  .map(it -> quote(it.getKey().toString()) + ": " + write(it.getValue(), inner))
                  .toList(),
              "}",
              newLine);
      case null, default -> String.valueOf(value);
    };
  }

  private static String enclose(String open, List<String> items, String close, String newLine) {
    String inner = newLine + "  ";
    return items.isEmpty()
        ? open + close
        : open + inner + String.join("," + inner, items) + newLine + close;
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c < ' ') {
        quoted.append("\\u%04x".formatted((int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
