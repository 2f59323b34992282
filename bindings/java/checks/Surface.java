import java.io.IOException;
import java.lang.module.ModuleReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Prints all that a user of the module org.clframe can name, one line each. It fails if a signature
 * has a type that they can't.
 */
public final class Surface {
  private static final Module MODULE = ModuleLayer.boot().findModule("org.clframe").orElseThrow();

  private Surface() {}

  public static void main(String[] arguments) throws IOException, IllegalAccessException {
    var resolved = ModuleLayer.boot().configuration().findModule(MODULE.getName()).orElseThrow();
    List<String> files;
    try (ModuleReader reader = resolved.reference().open()) {
      files = reader.list().filter(name -> name.matches(".*/[\\w$]+\\.class")).sorted().toList();
    }
    for (String file : files) {
      Class<?> type = Class.forName(MODULE, file.replace(".class", "").replace('/', '.'));
      if (isVisible(type)) {
        System.out.println(heading(type));
        members(type).forEach(member -> System.out.println("  " + member));
      }
    }
  }

  private static boolean isVisible(Class<?> type) {
    if (type.isArray()) {
      return isVisible(type.componentType());
    }
    return Modifier.isPublic(type.getModifiers())
        && (type.getModule() != MODULE || MODULE.isExported(type.getPackageName()))
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }

  private static String heading(Class<?> type) {
    SortedSet<String> supertypes = new TreeSet<>();
    addSupertypes(type, supertypes);
    return type.toGenericString().replace("public ", "") + " : " + String.join(", ", supertypes);
  }

  private static void addSupertypes(Class<?> type, SortedSet<String> names) {
    Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .forEach(
            above -> {
              if (isVisible(above)) {
                names.add(above.getSimpleName());
              }
              addSupertypes(above, names);
            });
  }

  /** Those of a hidden base count as the class's own. */
  private static SortedSet<String> members(Class<?> type) throws IllegalAccessException {
    SortedSet<String> lines = new TreeSet<>();
    for (Constructor<?> constructor : type.getConstructors()) {
      lines.add("new" + parameters(constructor));
    }
    for (Class<?> owner = type; owner == type || !isVisible(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (isOffered(field)) {
          lines.add(describe(field));
        }
      }
      for (Method method : owner.getDeclaredMethods()) {
        if (isOffered(method) && !method.getName().matches("equals|hashCode|toString")) {
          requireVisible(method.getReturnType(), method);
          lines.add(
              method.getName() + parameters(method) + kind(method, method.getGenericReturnType()));
        }
      }
      if (owner.isInterface()) {
        break;
      }
    }
    return lines;
  }

  private static boolean isOffered(Member member) {
    return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        && !member.isSynthetic();
  }

  /** The compiler copies a constant into its users, so its value is part of the surface. */
  private static String describe(Field field) throws IllegalAccessException {
    requireVisible(field.getType(), field);
    boolean constant = Modifier.isStatic(field.getModifiers()) && field.getType().isPrimitive();
    String value = constant ? " = " + field.get(null) : "";
    return field.getName() + kind(field, field.getGenericType()) + value;
  }

  private static String kind(Member member, Type type) {
    return (Modifier.isStatic(member.getModifiers()) ? ": static " : ": ") + shortName(type);
  }

  private static String parameters(Executable method) {
    Arrays.stream(method.getParameterTypes()).forEach(type -> requireVisible(type, method));
    List<String> types =
        Arrays.stream(method.getGenericParameterTypes()).map(Surface::shortName).toList();
    String joined = String.join(", ", types);
    return "(" + (method.isVarArgs() ? joined.replaceFirst("\\[]$", "...") : joined) + ")";
  }

  private static String shortName(Type type) {
    return type.getTypeName().replaceAll("(org\\.clframe|java\\.lang|java\\.util)[a-z.]*\\.", "");
  }

  private static void requireVisible(Class<?> type, Member user) {
    if (!isVisible(type)) {
      throw new AssertionError(user + " exposes " + type);
    }
  }
}
