import java.io.*;
import java.net.InetSocketAddress;
import java.util.*;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.*;
import org.apache.hadoop.hive.thrift.TUGIContainingTransport;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Hive's metastore on loopback alone, which its own main class cannot do. The argument is the port. */
public class MetastoreServer {
  public static void main(String[] args) {
    try {
      HiveConf conf = new HiveConf();
      IHMSHandler handler = RetryingHMSHandler.getProxy(conf, new HiveMetaStore.HMSHandler("test", conf, false), false);
      TServerSocket socket = new TServerSocket(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])));
      TThreadPoolServer.Args settings =
          new TThreadPoolServer.Args(socket)
              .processor(new TUGIBasedProcessor<>(handler))
              .transportFactory(new TUGIContainingTransport.Factory());
      new Thread(new TThreadPoolServer(settings)::serve).start();
      System.out.println("> ready");
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
      for (String line; (line = input.readLine()) != null; ) {
        String[] words = line.split(" ");
        List<String> names =
            words.length == 1 ? handler.get_all_tables(words[0]) : handler.get_partition_names(words[0], words[1], (short) -1);
        System.out.println("> " + String.join("\t", new TreeSet<>(names)));
      }
    } catch (Throwable error) {
      error.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }
}
