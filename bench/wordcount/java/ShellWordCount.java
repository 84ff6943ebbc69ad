import java.util.Map;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;

/** Word count on the scripts in the working directory, given their interpreter and extension. */
public final class ShellWordCount {
  public static void main(String[] args) throws Exception {
    String interpreter = args[0];
    String extension = args[1];
    LocalStorm.run(
        WordCount.topology(
            new ScriptSpout(interpreter, "sentences" + extension, "sentence"),
            new ScriptBolt(interpreter, "split" + extension, "word"),
            new ScriptBolt(interpreter, "count" + extension)));
  }

  private static final class ScriptSpout extends ShellSpout implements IRichSpout {
    private final Fields outputs;

    ScriptSpout(String interpreter, String script, String... outputs) {
      super(interpreter, script);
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

  private static final class ScriptBolt extends ShellBolt implements IRichBolt {
    private final Fields outputs;

    ScriptBolt(String interpreter, String script, String... outputs) {
      super(interpreter, script);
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
