package topology_test

import (
	"testing"
	"time"

	"github.com/polystorm/polystorm/topology"
)

type options struct {
	Path    string            `yaml:"path"`
	Format  string            `yaml:"format,omitempty"`
	Follow  bool              `yaml:"follow"`
	Retries int               `yaml:"retries"`
	Rate    float64           `yaml:"rate"`
	Backoff time.Duration     `yaml:"backoff"`
	Columns []string          `yaml:"columns"`
	Hosts   []string          `yaml:"hosts"`
	Headers map[string]string `yaml:"headers"`
}

func TestDecodeOptions(t *testing.T) {
	c := parse(t, `
spouts:
  s:
    use: file
    path: 2024_01
    follow: true
    retries: 1_000
    rate: .5
    backoff: 1.5s
    columns: [id, 1.10, True]
    hosts: one
    headers: {Version: 0x10}
`).Component("s")
	got := options{Format: "lines", Retries: 3}
	equal(t, "problems", c.DecodeOptions(&got), nil)
	equal(t, "options", got, options{
		Path: "2024_01", Format: "lines", Follow: true, Retries: 1000, Rate: 0.5, Backoff: 1500 * time.Millisecond,
		Columns: []string{"id", "1.10", "True"}, Hosts: []string{"one"}, Headers: map[string]string{"Version": "0x10"},
	})
	equal(t, "a key's line", c.OptionPos("follow").Line, 6)
	equal(t, "an absent key's line", c.OptionPos("format").Line, 3)
}

func TestDecodeOptionsSetInCode(t *testing.T) {
	c := topology.Component{Options: topology.Options{
		"retries": {Value: 2}, "backoff": {Value: time.Second}, "columns": {Value: []string{"id"}},
	}}
	var got options
	equal(t, "problems", c.DecodeOptions(&got), nil)
	equal(t, "options", got, options{Retries: 2, Backoff: time.Second, Columns: []string{"id"}})
}

func TestDecodeOptionsRefuses(t *testing.T) {
	c := parse(t, `
spouts:
  s:
    use: file
    path:
    retries: 2.9
    rate: fast
    columns: {a: b}
    headers: [a]
`).Component("s")
	got := options{Retries: 3}
	equal(t, "messages", c.DecodeOptions(&got).Error(), `t.yaml:5: spout "s": path is empty, but must be a string
t.yaml:6: spout "s": retries is 2.9, but must be a whole number
t.yaml:7: spout "s": rate is "fast", but must be a number
t.yaml:8: spout "s": columns is a map, but must be a string or a list of strings
t.yaml:9: spout "s": headers is a list, but must be a map of names to strings`)
	equal(t, "defaults", got, options{Retries: 3})
}
