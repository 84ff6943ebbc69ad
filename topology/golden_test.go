package topology_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/polystorm/polystorm/topology"
)

var update = flag.Bool("update", false, "rewrite the messages in testdata/*.txt")

var catalog = topology.Catalog{
	{Name: "file", Kind: topology.Spout, Check: checkFile},
	{Name: "print", Kind: topology.Bolt},
}

func checkFile(_ *topology.Topology, c *topology.Component) topology.Problems {
	var options struct {
		Path    string        `yaml:"path"`
		Follow  bool          `yaml:"follow"`
		Backoff time.Duration `yaml:"backoff"`
	}
	problems := c.DecodeOptions(&options)
	if len(problems) == 0 {
		c.Outputs = []topology.Stream{{Fields: []string{"line"}}}
	}
	return problems
}

// A scenario is written as "=== title", a topology, "----" and its messages.
type scenario struct{ title, yaml, messages string }

func scenarios(t testing.TB) map[string][]scenario {
	t.Helper()
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no scenarios: %v", err)
	}
	byFile := map[string][]scenario{}
	for _, file := range files {
		for _, text := range strings.Split(read(t, file), "=== ")[1:] {
			title, rest, _ := strings.Cut(text, "\n")
			yaml, messages, _ := strings.Cut(rest, "----\n")
			byFile[file] = append(byFile[file], scenario{title, yaml, strings.TrimSpace(messages)})
		}
	}
	return byFile
}

func TestMessages(t *testing.T) {
	for file, all := range scenarios(t) {
		var updated []string
		for _, s := range all {
			t.Run(s.title, func(t *testing.T) {
				got := messages(t, s.yaml)
				updated = append(updated, strings.TrimSpace("=== "+s.title+"\n"+s.yaml+"----\n"+got)+"\n")
				if got != s.messages && !*update {
					t.Errorf("got:\n%s\nwant:\n%s", got, s.messages)
				}
			})
		}
		if *update && len(updated) == len(all) {
			write(t, file, strings.Join(updated, "\n"))
		}
	}
}

// messages returns what a user reads after loading text as t.yaml.
func messages(t *testing.T, text string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "t.yaml", text)
	if _, err := topology.Load("t.yaml", catalog); err != nil {
		return err.Error()
	}
	return ""
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
