import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/** The graph of topology.yaml, for Storm. */
final class WordCount {
  static StormTopology topology(IRichSpout sentences, IRichBolt split, IRichBolt count) {
    var builder = new TopologyBuilder();
    builder.setSpout("sentences", sentences);
    builder.setBolt("split", split).shuffleGrouping("sentences");
    builder
        .setBolt("count", count)
        .fieldsGrouping("split", new Fields("word"))
        .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
    return builder.createTopology();
  }
}
