import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/** Word count with all three components in Java. */
public final class JavaWordCount {
  private static final Path COUNTS = Path.of("counts.json");

  public static void main(String[] args) throws Exception {
    LocalStorm.run(WordCount.topology(new Sentences(), new Split(), new Count()));
  }

  private static final class Sentences extends BaseRichSpout {
    private SpoutOutputCollector out;
    private List<String> corpus;
    private Flood feed;

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector out) {
      this.out = out;
      corpus = JobFiles.readLines("sentences.txt");
      feed = new Flood(JobFiles.readJson("plan.json"));
    }

    @Override
    public void nextTuple() {
      for (long number = feed.emitted(), end = number + feed.take(); number < end; number++) {
        out.emit(new Values(corpus.get((int) (number % corpus.size()))), number);
      }
    }

    @Override
    public void ack(Object id) {
      feed.ack();
    }

    @Override
    public void fail(Object id) {
      feed.fail();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
      declarer.declare(new Fields("sentence"));
    }
  }

  private static final class Split extends BaseRichBolt {
    private OutputCollector out;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
      this.out = out;
    }

    @Override
    public void execute(Tuple sentence) {
      for (String word : sentence.getString(0).split(" ")) {
        out.emit(sentence, new Values(word));
      }
      out.ack(sentence);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
      declarer.declare(new Fields("word"));
    }
  }

  private static final class Count extends BaseRichBolt {
    // One-element arrays are mutable counters, which spare a boxed Long for each word.
    private final Map<String, long[]> counts = new HashMap<>();
    private OutputCollector out;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector out) {
      this.out = out;
    }

    @Override
    public void execute(Tuple tuple) {
      if (!TupleUtils.isTick(tuple)) {
        counts.computeIfAbsent(tuple.getString(0), word -> new long[1])[0]++;
      } else if (Files.exists(Flood.REPORT)) {
        var totals = new HashMap<String, Long>();
        counts.forEach((word, count) -> totals.put(word, count[0]));
        JobFiles.publish(COUNTS, totals);
      }
      out.ack(tuple);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
  }
}
