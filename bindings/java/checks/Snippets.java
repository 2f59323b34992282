import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/**
 * Compiles and runs each Java block of Markdown pages, and each snippet of Javadoc comments. The
 * arguments are a folder to work in, then the files.
 *
 * <p>A snippet is imports followed by statements. It may use the names that docs/java.md gives. One
 * that uses {@code result} without declaring it must leave {@code (x + y) * 2} there.
 */
public final class Snippets {
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?ms)^```java\n(.*?)^```|^ *\\* \\{@snippet :\n(.*?)^ *\\* }\n *\\*(?:/|\n *\\* [<@])");

  private static final String TEMPLATE =
      """
      import java.lang.foreign.*; import java.util.*; import org.clframe.*; import org.clframe.abi.*;
      %s
      public class %s {
        static final String SOURCE = "kernel void add(global const float* a, global const float* b,"
            + " global float* out, float scale) {"
            + " size_t i = get_global_id(0); out[i] = (a[i] + b[i]) * scale; }";
        static final float[] x = {1, 2, 3, 4}, y = {10, 20, 30, 40}, result = new float[4];
        static final Context context = Context.create(Device.preferred());
        static final CommandQueue queue = context.createCommandQueue();
        static final Kernel add = context.build(SOURCE).createKernel("add");
        static final DeviceArray<float[]> a = queue.arrayFrom(x), b = queue.arrayFrom(y);
        static final DeviceArray<float[]> out = queue.createArray(ElementType.FLOAT, x.length);

        public static void run() throws Throwable {
          snippet();
          queue.finish();
          if (%b && !Arrays.equals(result, new float[] {22, 44, 66, 88})) {
            throw new AssertionError("result is " + Arrays.toString(result));
          }
        }

        static void snippet() throws Throwable {
      %s
        }
      }
      """;

  private Snippets() {}

  public static void main(String[] arguments) throws Throwable {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    List<String> names = new ArrayList<>();
    for (int i = 1; i < arguments.length; i++) {
      names.addAll(extract(Path.of(arguments[i]), folder));
    }
    if (names.isEmpty()) {
      throw new AssertionError("there are no snippets");
    }
    List<String> javac = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    names.forEach(name -> javac.add(folder.resolve(name + ".java").toString()));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new))
        != 0) {
      System.exit(1);
    }
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (String name : names) {
        loader.loadClass(name).getMethod("run").invoke(null);
      }
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }

  /** Writes a class for each snippet, named after its file and line, and returns the names. */
  private static List<String> extract(Path page, Path folder) throws IOException {
    String text = Files.readString(page);
    List<String> names = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(text); block.find(); ) {
      String code = block.group(1) != null ? block.group(1) : uncomment(block.group(2));
      long line = text.substring(0, block.start()).lines().count() + 1;
      String name = page.getFileName().toString().replaceAll("\\W", "_") + "_line_" + line;
      var parts =
          code.lines()
              .collect(
                  Collectors.partitioningBy(
                      it -> it.startsWith("import "), Collectors.joining("\n")));
      boolean adds = code.matches("(?s).*\\bresult\\b.*") && !code.contains(" result =");
      Files.writeString(
          folder.resolve(name + ".java"),
          TEMPLATE.formatted(parts.get(true), name, adds, parts.get(false)));
      names.add(name);
    }
    return names;
  }

  private static String uncomment(String lines) {
    return lines.replaceAll("(?m)^ *\\* ?", "");
  }
}
