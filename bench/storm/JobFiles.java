import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import net.minidev.json.JSONValue;

/** Reads and writes the files in a job's folder. */
final class JobFiles {
  static List<String> readLines(String name) {
    try {
      return Files.readAllLines(Path.of(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SuppressWarnings("unchecked")
  static Map<String, Object> readJson(String name) {
    return (Map<String, Object>) JSONValue.parse(String.join("\n", readLines(name)));
  }

  /** Writes JSON so that a reader sees all of it or none. */
  static void publish(Path path, Map<String, ?> values) {
    try {
      Path part = Files.writeString(Path.of(path + ".part"), JSONValue.toJSONString(values));
      Files.move(part, path, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
