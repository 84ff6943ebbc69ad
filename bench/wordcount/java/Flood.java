import java.nio.file.Path;
import java.util.Map;

/** The Flood of feed.py: emits whenever it is asked, and measures acks per second. */
final class Flood {
  static final Path REPORT = Path.of("spout.json");
  private static final double NUDGE_SECONDS = 1;

  private final double warmup;
  private final double window;
  private final int perCall;

  private long emitted;
  private long acked;
  private long failed;
  private double firstAckAt;
  private double lastEmitAt;
  private double openedAt;
  private long ackedAtOpening;
  private double rate;
  private boolean closed;
  private boolean reported;

  Flood(Map<String, Object> plan) {
    warmup = ((Number) plan.get("warmup")).doubleValue();
    window = ((Number) plan.get("window")).doubleValue();
    perCall = ((Number) plan.get("per_call")).intValue();
  }

  /** Returns the number of the next sentence. */
  long emitted() {
    return emitted;
  }

  /** Returns how many sentences to emit in this call. */
  int take() {
    double now = now();
    if (!closed) {
      watchWindow(now);
    }
    if (closed && !reported && acked + failed >= emitted) {
      report();
    }
    int count = !closed ? perCall : nudgeIsDue(now) ? 1 : 0;
    if (count > 0) {
      emitted += count;
      lastEmitAt = now;
    }
    return count;
  }

  void ack() {
    if (acked++ == 0) {
      firstAckAt = now();
    }
  }

  void fail() {
    failed++;
  }

  private void watchWindow(double now) {
    if (openedAt == 0) {
      if (acked > 0 && now >= firstAckAt + warmup) {
        openedAt = now;
        ackedAtOpening = acked;
      }
    } else if (now >= openedAt + window) {
      rate = (acked - ackedAtOpening) / (now - openedAt);
      closed = true;
    }
  }

  /**
   * Storm may leave tuples that met back-pressure in a producer's batch until another tuple takes
   * the same path. So a drain that is overdue gets one more sentence, which is counted like any.
   */
  private boolean nudgeIsDue(double now) {
    return !reported && now >= lastEmitAt + NUDGE_SECONDS;
  }

  private void report() {
    JobFiles.publish(
        REPORT,
        Map.of(
            "emitted", emitted,
            "acked", acked,
            "failed", failed,
            "first_ack_at", firstAckAt,
            "sentences_per_second", rate));
    reported = true;
  }

  private static double now() {
    return System.currentTimeMillis() / 1000.0;
  }
}
