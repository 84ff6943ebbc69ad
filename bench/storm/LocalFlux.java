import org.apache.storm.flux.Flux;
import org.apache.storm.utils.NimbusClient;

/** Runs Flux's own command line against a local cluster, as `storm local` does, until a signal. */
public final class LocalFlux {
  public static void main(String[] args) throws Exception {
    try (var nimbus = new NimbusClient.LocalOverride(LocalStorm.start())) {
      Flux.main(args);
      Thread.currentThread().join();
    }
  }
}
