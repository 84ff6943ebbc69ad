package topology_test

import (
	"testing"
	"time"

	"github.com/polystorm/polystorm/topology"
)

const configured = `
name: shop
config:
  topology.message.timeout.secs: 0.25
  topology.enable.message.timeouts: false
  topology.acker.executors: 0
  topology.max.spout.pending: 10
  topology.tick.tuple.freq.secs: 3
  supervisor.worker.timeout.secs: 7
  topology.spout.wait.progressive.level3.sleep.millis: 20
  topology.disable.loadaware.messaging: true
  topology.environment: {UMASK: 022, Mask: 0x10}
  mine: top
spouts:
  feed: {config: {topology.max.spout.pending: 2, topology.debug: true, topology.message.timeout.secs: 9}}
bolts:
  plain:
  own: {config: {topology.tick.tuple.freq.secs: 1.5, mine: own}}
  never: {config: {topology.tick.tuple.freq.secs: null}}
  whole: {tick: 1m, config: {topology.tick.tuple.freq.secs: 1}}
  fraction: {tick: 250ms}
`

func TestDefaultSettings(t *testing.T) {
	equal(t, "settings", new(topology.Topology).Settings(nil), topology.Settings{
		MessageTimeout:    30 * time.Second,
		Timeouts:          true,
		Tracking:          true,
		SubprocessTimeout: 30 * time.Second,
		SpoutIdleWait:     time.Millisecond,
		LoadAware:         true,
	})
}

func TestSettings(t *testing.T) {
	topo := parse(t, configured)
	want := topology.Settings{
		MessageTimeout:    250 * time.Millisecond,
		MaxSpoutPending:   10,
		Tick:              3 * time.Second,
		SubprocessTimeout: 7 * time.Second,
		SpoutIdleWait:     20 * time.Millisecond,
		Environment:       map[string]string{"UMASK": "022", "Mask": "0x10"},
	}
	equal(t, "the topology's", topo.Settings(nil), want)

	want.MaxSpoutPending, want.Debug, want.Tick = 2, true, 0
	equal(t, "a spout's", topo.Settings(topo.Component("feed")), want)

	topo.Config["topology.subprocess.timeout.secs"] = 2
	equal(t, "subprocess timeout", topo.Settings(nil).SubprocessTimeout, 2*time.Second)
}

func TestTicks(t *testing.T) {
	topo := parse(t, configured)
	for _, test := range []struct {
		component string
		period    time.Duration
		shown     string
	}{
		{"plain", 3 * time.Second, "3"},
		{"own", 1500 * time.Millisecond, "1.5"},
		{"never", 0, "null"},
		{"whole", time.Minute, "60"},
		{"fraction", 250 * time.Millisecond, "0.25"},
		{"feed", 0, "0.25"}, // A spout is shown the message timeout.
	} {
		c := topo.Component(test.component)
		equal(t, c.Name+"'s period", topo.Settings(c).Tick, test.period)
		equal(t, c.Name+"'s conf", encode(t, topo.ChildConfig(c)["topology.tick.tuple.freq.secs"]), test.shown)
	}
}

func TestChildConfig(t *testing.T) {
	topo := parse(t, configured)
	conf := topo.ChildConfig(topo.Component("own"))
	equal(t, "name", conf["topology.name"], "shop")
	equal(t, "a default", conf["topology.debug"], false)
	equal(t, "the component's key", conf["mine"], "own")
	equal(t, "the topology's key", topo.ChildConfig(topo.Component("plain"))["mine"], "top")

	topo.Config = topology.Config{"topology.acker.executors": nil}
	equal(t, "null ackers", topo.ChildConfig(topo.Component("plain"))["topology.acker.executors"], 1)
}
