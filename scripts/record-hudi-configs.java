import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the options and the pluggable classes of the Hudi bundle named by its argument, one JSON object a line. */
public class RecordHudiConfigs {
  private static final Pattern SHADED = Pattern.compile("^org/apache/hudi/(org|com|io/(?:netty|airlift))/.*");
  private static final Pattern HUDI = Pattern.compile("^org/apache/(hudi/|spark/Hoodie|spark/sql/hudi/).*\\.class");
  private static final Pattern DECLARES = Pattern.compile("/(ConfigProperty|ConfigOption|HoodieSQLOption);");
  private static final Pattern PLUGGABLE = Pattern.compile(
      "[^$]*(Payload|LockProvider|KeyGenerator|Strategy|SyncTool|Extension|Catalog|Registrar|Merger|Extractor"
          + "|MetaClient|TimelineUtils|FSUtils|EncodeUtils)");
  /** A key that is documented by an enum has the enum's name in its documentation. */
  private static final Pattern ENUM_IN_DOC = Pattern.compile("(org\\.apache\\.hudi\\.[\\w.$]+): ");

  public static void main(String[] args) throws Exception {
    try (JarFile jar = new JarFile(args[0])) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String path = entry.getName();
        if (!HUDI.matcher(path).matches() || SHADED.matcher(path).matches()) continue;
        String name = path.replace(".class", "").replace('/', '.');
        if (PLUGGABLE.matcher(name).matches()) System.out.println("{\"class\":" + json(name) + "}");
        String bytes = new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
        if (DECLARES.matcher(bytes).find()) printOptions(name);
      }
    }
    System.exit(0);
  }

  private static void printOptions(String className) throws Exception {
    try {
      Class<?> owner = Class.forName(className, false, ClassLoader.getSystemClassLoader());
      boolean scalaObject = Arrays.stream(owner.getDeclaredFields()).anyMatch(f -> f.getName().equals("MODULE$"));
      for (Field field : owner.getDeclaredFields()) {
        String type = field.getType().getSimpleName();
        if (!Set.of("ConfigProperty", "ConfigOption", "HoodieSQLOption").contains(type)) continue;
        if (!scalaObject && !Modifier.isStatic(field.getModifiers())) continue;
        field.setAccessible(true);
        Object option = field.get(scalaObject ? owner.getField("MODULE$").get(null) : null);
        if (type.equals("ConfigProperty")) printProperty(option);
        else if (type.equals("HoodieSQLOption")) printSqlOption(option);
        else if (className.endsWith(".FlinkOptions")) printFlinkOption(option);
      }
    } catch (LinkageError error) {
      System.out.println("{\"unreadable\":" + json(className) + "}");
    }
  }

  private static void printProperty(Object option) throws Exception {
    Object fallback = get(option, "defaultValue");
    Collection<?> values = (Collection<?>) get(option, "validValues");
    Matcher documented = ENUM_IN_DOC.matcher(String.valueOf(get(option, "doc")));
    if (values.isEmpty() && fallback instanceof Enum<?> constant) values = constants(constant.getDeclaringClass());
    if (values.isEmpty() && documented.find()) values = constants(Class.forName(documented.group(1)));
    print("write", get(option, "key"), fallback, Arrays.asList((String[]) get(option, "alternatives")), values,
        get(get(option, "sinceVersion"), "val"), get(get(option, "deprecatedVersion"), "val"));
  }

  private static void printSqlOption(Object option) throws Exception {
    boolean hasAliases = Arrays.stream(option.getClass().getDeclaredFields()).anyMatch(f -> f.getName().equals("alternatives"));
    // A Scala list prints as List(a, b).
    String aliases = hasAliases ? get(option, "alternatives").toString().replaceAll("^List\\(|\\)$", "") : "";
    print("sql", get(option, "sqlKeyName"), null, aliases.isEmpty() ? List.of() : List.of(aliases.split(", ")), List.of(), null, null);
  }

  private static void printFlinkOption(Object option) throws Exception {
    List<Object> aliases = new ArrayList<>();
    for (Object alias : (Object[]) get(option, "fallbackKeys")) aliases.add(get(alias, "key"));
    print("flink", get(option, "key"), get(option, "defaultValue"), aliases, List.of(), null, null);
  }

  private static List<String> constants(Class<?> type) {
    return Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name()).toList();
  }

  private static Object get(Object owner, String name) throws Exception {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  private static void print(String scope, Object key, Object fallback, Collection<?> aliases, Collection<?> values,
      Object since, Object deprecated) {
    System.out.printf("{\"scope\":%s,\"key\":%s,\"default\":%s,\"aliases\":%s,\"values\":%s,\"since\":%s,\"deprecated\":%s}%n",
        json(scope), json(key), json(fallback), list(aliases), list(values), json(since), json(deprecated));
  }

  private static String list(Collection<?> items) {
    return items.stream().map(RecordHudiConfigs::json).sorted().collect(Collectors.joining(",", "[", "]"));
  }

  private static String json(Object value) {
    if (value == null) return "null";
    return value.toString().chars()
        .mapToObj(c -> c < 32 || c > 126 || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
