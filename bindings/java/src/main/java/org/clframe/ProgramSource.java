package org.clframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/**
 * What {@link Context#build(ProgramSource)} builds: a text or a file, with defines, headers and
 * options. It is immutable.
 *
 * {@snippet :
 * Program program = context.build(
 *     ProgramSource.of("#include \"types.h\"\nkernel void fill(global real* out) { *out = VALUE; }")
 *         .withDefine("VALUE", 2.5f)
 *         .withHeader("types.h", "typedef float real;"));
 * }
 */
public final class ProgramSource {
  /** The encoding that the runtime expects of a path. */
  private static final Charset PATHS =
      File.separatorChar == '\\'
          ? UTF_8
          : Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"), UTF_8);

  /** One of these two is null. */
  private final String text;

  private final Path file;
  private final String options;
  private final Map<String, String> defines;
  private final Map<String, String> headers;

  private ProgramSource(
      String text,
      Path file,
      String options,
      Map<String, String> defines,
      Map<String, String> headers) {
    this.text = text;
    this.file = file;
    this.options = options;
    this.defines = defines;
    this.headers = headers;
  }

  /** OpenCL C source. Its includes are looked for as if it were a file of the current folder. */
  public static ProgramSource of(String text) {
    return new ProgramSource(Checks.given(text, "text"), null, null, Map.of(), Map.of());
  }

  /**
   * A file of OpenCL C, which is read when it is built. Its includes are found beside it. A file of
   * another file system, such as a jar's, is built as a text, and needs {@link #withHeader}.
   */
  public static ProgramSource of(Path file) {
    return new ProgramSource(null, Checks.given(file, "file"), null, Map.of(), Map.of());
  }

  /** This source with these options for the compiler, in place of any earlier ones. */
  public ProgramSource withOptions(String options) {
    return new ProgramSource(text, file, options, defines, headers);
  }

  /**
   * This source with a macro.
   *
   * @param value a number, which keeps its Java type and its exact value; a boolean, as 1 or 0; or
   *     a string, which is one line of OpenCL C and may be empty
   */
  public ProgramSource withDefine(String name, Object value) {
    return new ProgramSource(text, file, options, with(defines, name, spell(name, value)), headers);
  }

  /** This source with a macro for each entry, as {@link #withDefine} makes it. */
  public ProgramSource withDefines(Map<String, ?> macros) {
    ProgramSource source = this;
    // A fixed order lets the program cache recognise the same macros.
    for (Map.Entry<String, ?> macro : new TreeMap<>(macros).entrySet()) {
      source = source.withDefine(macro.getKey(), macro.getValue());
    }
    return source;
  }

  /** This source with a header that {@code #include} finds by this name, before any file. */
  public ProgramSource withHeader(String name, String header) {
    return new ProgramSource(
        text, file, options, defines, with(headers, name, Checks.given(header, "header")));
  }

  private static Map<String, String> with(Map<String, String> map, String name, String value) {
    Map<String, String> longer = new LinkedHashMap<>(map);
    longer.put(Checks.given(name, "name"), value);
    return longer;
  }

  private static String spell(String name, Object value) {
    return switch (Checks.given(value, "value")) {
      case CharSequence code -> code.toString();
      case Boolean truth -> truth ? "1" : "0";
      case Character character -> Integer.toString(character);
      // C has no negative literals, and the least number has no positive twin of its own type.
      case Integer number when number == Integer.MIN_VALUE -> "(" + (number + 1) + " - 1)";
      case Long number when number == Long.MIN_VALUE -> "(" + (number + 1) + "L - 1)";
      case Byte _, Short _, Integer _ -> value.toString();
      case Long number -> number + "L";
      case Float number -> Float.isFinite(number) ? number + "f" : spellSpecial(number);
      case Double number -> Double.isFinite(number) ? number.toString() : spellSpecial(number);
      default ->
          throw new IllegalArgumentException(
              "the define %s is a %s; give a number, a boolean or a string of OpenCL C"
                  .formatted(name, value.getClass().getTypeName()));
    };
  }

  private static String spellSpecial(double number) {
    return Double.isNaN(number) ? "NAN" : number > 0 ? "INFINITY" : "-INFINITY";
  }

  /** The signature that clf_context_build_text and clf_context_build_file share. */
  private interface Builder {
    int build(
        MemorySegment frame,
        long context,
        MemorySegment source,
        long sourceSize,
        MemorySegment options,
        long optionsSize,
        MemorySegment defineNames,
        long defineNameCount,
        MemorySegment defineValues,
        long defineValueCount,
        MemorySegment headerNames,
        long headerNameCount,
        MemorySegment headerTexts,
        long headerTextCount,
        MemorySegment result);
  }

  Program build(OpenCLObject context) {
    if (file == null) {
      return build(context, Abi::clf_context_build_text, text.getBytes(UTF_8));
    }
    if (file.getFileSystem() == FileSystems.getDefault()) {
      return build(context, Abi::clf_context_build_file, file.toString().getBytes(PATHS));
    }
    try {
      return build(context, Abi::clf_context_build_text, Files.readAllBytes(file));
    } catch (IOException cause) {
      throw Errors.invalidArgument("can't read " + file.toUri() + ": " + cause);
    }
  }

  private Program build(OpenCLObject context, Builder builder, byte[] textOrPath) {
    try (Call call = Call.open()) {
      MemorySegment flags = call.text(options);
      MemorySegment result = call.allocate(Long.BYTES);
      call.checkAndSettle(
          builder.build(
              call.frame(),
              call.id(context),
              call.bytes(textOrPath),
              textOrPath.length,
              flags,
              flags.byteSize(),
              texts(call, defines.keySet()),
              defines.size(),
              texts(call, defines.values()),
              defines.size(),
              texts(call, headers.keySet()),
              headers.size(),
              texts(call, headers.values()),
              headers.size(),
              result));
      return Program.ofId(Memory.getLong(result.address()));
    }
  }

  private static MemorySegment texts(Call call, Collection<String> texts) {
    return call.list(
        List.copyOf(texts), clf_span.SIZE, (at, item) -> Memory.putSpan(at, call.text(item)));
  }
}
