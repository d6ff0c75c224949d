import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.*;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonGenerator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.types.Row;

/** Runs Flink SQL on one small cluster on loopback. It takes one JSON request a line, and answers each on a line that starts with "> ". */
public class FlinkRunner {
  private static final ObjectMapper JSON = new ObjectMapper().configure(JsonGenerator.Feature.ESCAPE_NON_ASCII, true);
  /** Where the cluster is, for a client. */
  private static final Map<String, String> CLIENT = new TreeMap<>(Map.of(
      "execution.target", "remote", "rest.address", "127.0.0.1", "parallelism.default", "1", "restart-strategy.type", "none"));
  private static JobClient stream;

  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    startCluster();
    System.out.println("> ready");
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Object reply;
      try {
        reply = Map.of("value", answer(JSON.readTree(line)));
      } catch (Throwable error) {
        List<String> causes = new ArrayList<>();
        for (Throwable cause = error; cause != null; cause = cause.getCause()) causes.add(cause.toString());
        reply = Map.of("error", String.join("\n", causes));
      }
      System.out.println("\n> " + JSON.writeValueAsString(reply));
    }
    Runtime.getRuntime().halt(0);
  }

  private static void startCluster() throws Exception {
    Configuration settings = Configuration.fromMap(Map.of(
        "rest.bind-port", "0", "heartbeat.timeout", "600000", "akka.ask.timeout", "5 min",
        "taskmanager.memory.managed.size", "2g", "taskmanager.memory.network.min", "256m", "taskmanager.memory.network.max", "256m"));
    for (String key : List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "jobmanager.rpc.address",
        "taskmanager.bind-host", "taskmanager.host")) {
      settings.setString(key, "127.0.0.1");
    }
    MiniCluster cluster = new MiniCluster(
        new MiniClusterConfiguration.Builder().setConfiguration(settings).setNumSlotsPerTaskManager(4).build());
    cluster.start();
    CLIENT.put("rest.port", String.valueOf(cluster.getRestAddress().get().getPort()));
  }

  private static Object answer(JsonNode request) throws Exception {
    switch (request.get("kind").asText()) {
      case "client":
        return CLIENT;
      case "cancel":
        stream.cancel().get();
        while (!stream.getJobStatus().get().isGloballyTerminalState()) Thread.sleep(50);
        return true;
      case "check":
        return stream.getJobStatus().get().isGloballyTerminalState() && stream.getJobExecutionResult().get() != null;
      default:
        return script(request);
    }
  }

  /** Each script has a session of its own, as a job has. */
  private static List<Object> script(JsonNode request) throws Exception {
    Configuration settings = Configuration.fromMap(CLIENT);
    List<String> statements = new ArrayList<>();
    // A session takes its runtime mode only when it is made, so the SQL client makes one after each SET.
    TableEnvironmentInternal parser = (TableEnvironmentInternal) TableEnvironment.create(settings);
    for (JsonNode statement : request.get("statements")) {
      if (!statement.asText().startsWith("SET ")) statements.add(statement.asText());
      else if (parser.getParser().parse(statement.asText()).get(0) instanceof SetOperation set) {
        settings.setString(set.getKey().get(), set.getValue().get());
      }
    }
    TableEnvironment session = StreamTableEnvironment.create(
        new StreamExecutionEnvironment(settings), EnvironmentSettings.newInstance().withConfiguration(settings).build());
    List<Object> results = new ArrayList<>();
    for (String statement : statements) {
      TableResult result = session.executeSql(statement);
      if (statement.startsWith("SELECT") || statement.startsWith("EXPLAIN")) {
        List<Object> rows = new ArrayList<>();
        result.collect().forEachRemaining(row -> rows.add(text(row)));
        results.add(rows);
      } else if (result.getJobClient().isPresent()) {
        if (request.get("kind").asText().equals("start")) stream = result.getJobClient().get();
        else result.await();
      }
    }
    return results;
  }

  /** A value with every scalar spelt as Spark casts it to text. */
  private static Object text(Object value) {
    if (value == null) return null;
    if (value instanceof BigDecimal decimal) return decimal.toPlainString();
    if (value instanceof byte[] bytes) return new String(bytes, StandardCharsets.UTF_8);
    if (value instanceof Instant instant) return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    if (value instanceof LocalDateTime time) return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    // EXPLAIN answers with a row that has no names.
    if (value instanceof Row row && row.getFieldNames(true) == null) return Map.of("result", row.toString());
    Map<Object, Object> fields = new LinkedHashMap<>();
    if (value instanceof Row row) row.getFieldNames(true).forEach(name -> fields.put(name, text(row.getField(name))));
    else if (value instanceof Map<?, ?> map) map.forEach((key, item) -> fields.put(text(key), text(item)));
    else if (value.getClass().isArray()) {
      List<Object> items = new ArrayList<>();
      for (int index = 0; index < Array.getLength(value); index++) items.add(text(Array.get(value, index)));
      return items;
    } else return value.toString();
    return fields;
  }
}
