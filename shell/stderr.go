package shell

import (
	"bufio"
	"io"
	"log/slog"
	"strings"
)

const (
	// maxLogLine is where a longer line of a child's is broken up.
	maxLogLine = 16 << 10
	// tailLines is how much of its last output is quoted when a child dies.
	tailLines = 20
)

// relayStderr logs a child's standard error until it ends, and returns the last lines.
func relayStderr(stderr io.Reader, log *slog.Logger) (tail []string) {
	lines := bufio.NewReaderSize(stderr, maxLogLine)
	for {
		text, _, err := lines.ReadLine()
		if err != nil {
			return tail
		}
		if line := strings.TrimRight(string(text), " \t"); line != "" {
			log.Info(line)
			tail = append(tail[max(0, len(tail)+1-tailLines):], line)
		}
	}
}
