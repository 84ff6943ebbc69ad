import java.util.Map;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;

/** Word count on the Python scripts in the working directory. */
public final class ShellWordCount {
  public static void main(String[] args) throws Exception {
    LocalStorm.run(
        WordCount.topology(
            new PythonSpout("sentences.py", "sentence"),
            new PythonBolt("split.py", "word"),
            new PythonBolt("count.py")));
  }

  private static final class PythonSpout extends ShellSpout implements IRichSpout {
    private final Fields outputs;

    PythonSpout(String script, String... outputs) {
      super("python3", script);
      changeChildCWD(false);
      this.outputs = new Fields(outputs);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
      declarer.declare(outputs);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
      return null;
    }
  }

  private static final class PythonBolt extends ShellBolt implements IRichBolt {
    private final Fields outputs;

    PythonBolt(String script, String... outputs) {
      super("python3", script);
      changeChildCWD(false);
      this.outputs = new Fields(outputs);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
      if (outputs.size() > 0) {
        declarer.declare(outputs);
      }
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
      return null;
    }
  }
}
