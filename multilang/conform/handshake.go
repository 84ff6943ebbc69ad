package conform

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// The tasks of the topology that the probe is told it is in.
const (
	feedTask topology.TaskID = iota + 1
	probeTask
	firstSink
	secondSink
)

// The probe's streams, each of one field.
const (
	sideStream   = "side"
	directStream = "direct"
)

const (
	probeSetting = "crème"
	// offerKey is absent from the conf that Storm sends.
	offerKey = "polystorm.batch.versions"
)

var (
	feed = tuple.Origin{Component: "feed", Task: feedTask, Stream: "orders", Fields: []string{"action", "value"}}

	errDeclined = errors.New("the adapter declines the offer of batch frames")
)

// A step is one emit in a spout's script.
type step struct {
	Value  any             `json:"value"`
	ID     any             `json:"id,omitempty"`
	Stream string          `json:"stream,omitempty"`
	Task   topology.TaskID `json:"task,omitempty"`
	Ask    bool            `json:"ask,omitempty"`
}

func probeTopology(r role, script []step) *topology.Topology {
	value := []string{"value"}
	self := &topology.Component{
		Name:    "probe",
		Config:  topology.Config{"probe.setting": probeSetting, "probe.script": append([]step{}, script...)},
		Outputs: []topology.Stream{{Name: topology.DefaultStream, Fields: value}, {Name: sideStream, Fields: value}, {Name: directStream, Fields: value}},
	}
	if !r.isSpout() {
		self.Kind, self.Tick = topology.Bolt, tickPeriod
		self.Inputs = []topology.Input{{From: feed.Component, Stream: feed.Stream, Grouping: topology.Shuffle}}
	}
	return &topology.Topology{Name: "conform", Components: []*topology.Component{
		{Name: feed.Component, Outputs: []topology.Stream{{Name: feed.Stream, Fields: feed.Fields}}},
		self,
		{Name: "sink", Kind: topology.Bolt, Parallelism: 2, Inputs: []topology.Input{
			{From: self.Name, Stream: topology.DefaultStream, Grouping: topology.Shuffle},
			{From: self.Name, Stream: sideStream, Grouping: topology.Shuffle},
			{From: self.Name, Stream: directStream, Grouping: topology.Direct},
		}},
	}}
}

// greet sends the handshake, and waits until the probe may be sent commands.
func (s *session) greet(script []step) error {
	t := probeTopology(s.role, script)
	task := tuple.Task{Topology: t, Numbering: t.Number(), Component: t.Component("probe"), RunID: "conform-1-0", ID: probeTask}
	handshake, err := multilang.Handshake(task, s.probe.dir)
	if err != nil {
		return err
	}
	if s.dialect == Storm {
		offer := fmt.Sprintf(`%q:[%d],`, offerKey, multilang.BatchVersion)
		handshake = []byte(strings.Replace(string(handshake), offer, "", 1))
	}
	s.probe.write(handshake)

	s.await("its pid, as the first message", func() bool { return s.pid != "" })
	if s.dialect == Batch {
		if s.failure == nil && s.version == 0 {
			return errDeclined
		}
		s.expect("the version of batch frames", s.version, multilang.BatchVersion)
		s.await(`"ready"`, func() bool { return s.ready })
	} else {
		s.expect("the version of batch frames, with none on offer", s.version, 0)
	}
	return nil
}

// handshakeCheck also learns the probe's capabilities.
func handshakeCheck(capabilities *[]string) check {
	return check{name: "handshake: conf, context and the origin of a tuple", role: bolt, run: func(s *session) {
		s.process(order{"capabilities", nil}, order{"describe", nil})
		if len(s.emits) > 0 && json.Unmarshal([]byte(s.emits[0].value), capabilities) != nil {
			s.fail("a list of capabilities", s.emits[0].value)
		}
		s.expectEmits(emitOf(append([]string{}, *capabilities...), 0), emitOf(map[string]any{
			"setting": probeSetting, "component": "probe", "task": probeTask,
			"source": feed.Component, "stream": feed.Stream, "source_task": feedTask,
		}, 1))
	}}
}
