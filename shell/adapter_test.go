package shell

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyKnownAdaptersGetCommandsAhead(t *testing.T) {
	const queues = "pending_commands = deque()"
	for _, c := range []struct {
		script, text, beside, besideText string
		want                             bool
	}{
		{"s.py", "import json\nfrom pystorm import Spout", "", "", true},
		{"s.py", "import storm", "storm.py", queues, true},
		{"s.rb", `require "./storm"`, "storm.rb", queues, true},
		{"s.py", "import storm", "storm.py", "def forecast(): pass", false},
		{"s.py", "import storm", "", "", false},
		{"s.py", "# import pystorm\nimport stormy", "storm.py", queues, false},
		{"s.js", "require('./storm')", "storm.js", queues, false},
		{"s.py", "import json", "other.py", "import pystorm", false},
	} {
		dir := t.TempDir()
		for name, text := range map[string]string{c.script: c.text, c.beside: c.besideText} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); name != "" && err != nil {
				t.Fatal(err)
			}
		}
		if got := habitsOf([]string{"interpreter", c.script, "other.py"}, dir).takesAhead; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
