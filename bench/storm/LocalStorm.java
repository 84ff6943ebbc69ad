import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/** Storm's local mode, listening on loopback alone. */
final class LocalStorm {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int ZOOKEEPER_TICK_MILLIS = 2000;
  private static final int UNLIMITED_CONNECTIONS = 0;

  /** Runs a topology with the settings in storm.json, until a signal. */
  static void run(StormTopology topology) throws Exception {
    start().submitTopology("bench", JobFiles.readJson("storm.json"), topology);
    Thread.currentThread().join();
  }

  static LocalCluster start() throws Exception {
    return new LocalCluster.Builder()
        .withDaemonConf(Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK.getHostAddress()))
        .withDaemonConf(Config.STORM_ZOOKEEPER_PORT, startZooKeeper())
        .withDaemonConf(Config.STORM_LOCAL_HOSTNAME, "localhost")
        .build();
  }

  /**
   * Starts the in-process ZooKeeper that LocalCluster would, and returns its port. LocalCluster's
   * own listens on every interface.
   */
  private static int startZooKeeper() throws Exception {
    File dir = Files.createTempDirectory("zookeeper").toFile();
    var listener = new NIOServerCnxnFactory();
    listener.configure(new InetSocketAddress(LOOPBACK, 0), UNLIMITED_CONNECTIONS);
    listener.startup(new ZooKeeperServer(dir, dir, ZOOKEEPER_TICK_MILLIS));
    return listener.getLocalPort();
  }
}
