package multilang

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

// BatchVersion is the version of batch frames that this host speaks.
const BatchVersion = 1

// offerKey is the key in conf that lists the versions of batch frames on offer.
const offerKey = "polystorm.batch.versions"

type taskContext struct {
	TaskID          topology.TaskID                `json:"taskid"`
	ComponentID     string                         `json:"componentid"`
	TaskComponents  map[string]string              `json:"task->component"`
	Streams         []string                       `json:"streams"`
	OutputFields    map[string][]string            `json:"stream->outputfields"`
	TargetGroupings map[string]map[string]grouping `json:"stream->target->grouping"`
	SourceGroupings map[string]map[string]grouping `json:"source->stream->grouping"`
	SourceFields    map[string]map[string][]string `json:"source->stream->fields"`
}

type grouping struct {
	Type   string   `json:"type"`
	Fields []string `json:"fields,omitzero"`
}

// Handshake returns the first message to a task's child: Storm's, with an offer
// of batch frames in conf.
func Handshake(task tuple.Task, pidDir string) ([]byte, error) {
	conf := task.Topology.ChildConfig(task.Component)
	conf["storm.id"] = task.RunID
	conf[offerKey] = []int{BatchVersion}
	text, err := json.Marshal(map[string]any{"conf": conf, "pidDir": pidDir, "context": newContext(task)})
	if err != nil {
		return nil, fmt.Errorf("its config cannot be written as JSON: %w", err)
	}
	return append(text, terminator...), nil
}

func newContext(task tuple.Task) taskContext {
	self := task.Component
	ctx := taskContext{
		TaskID:          task.ID,
		ComponentID:     self.Name,
		TaskComponents:  map[string]string{},
		Streams:         []string{},
		OutputFields:    fieldsByStream(self),
		TargetGroupings: map[string]map[string]grouping{},
		SourceGroupings: map[string]map[string]grouping{},
		SourceFields:    map[string]map[string][]string{},
	}
	for name, tasks := range task.Numbering {
		for i := range tasks.Count {
			ctx.TaskComponents[strconv.Itoa(int(tasks.First)+i)] = name
		}
	}
	for _, stream := range self.Outputs {
		ctx.Streams = append(ctx.Streams, stream.Name)
	}
	for _, in := range self.Inputs {
		setNested(ctx.SourceGroupings, in.From, in.Stream, stormGrouping(in))
		ctx.SourceFields[in.From] = fieldsByStream(task.Topology.Component(in.From))
	}
	for _, other := range task.Topology.Components {
		for _, in := range other.Inputs {
			if in.From == self.Name {
				setNested(ctx.TargetGroupings, in.Stream, other.Name, stormGrouping(in))
			}
		}
	}
	return ctx
}

func fieldsByStream(c *topology.Component) map[string][]string {
	fields := map[string][]string{}
	for _, stream := range c.Outputs {
		fields[stream.Name] = append([]string{}, stream.Fields...) // never null
	}
	return fields
}

func setNested(m map[string]map[string]grouping, outer, inner string, g grouping) {
	if m[outer] == nil {
		m[outer] = map[string]grouping{}
	}
	m[outer][inner] = g
}

var groupingTypes = map[topology.Grouping]string{
	topology.Shuffle:        "SHUFFLE",
	topology.All:            "ALL",
	topology.Direct:         "DIRECT",
	topology.None:           "NONE",
	topology.LocalOrShuffle: "LOCAL_OR_SHUFFLE",
	topology.PartialKey:     "CUSTOM_SERIALIZED",
}

// stormGrouping describes a grouping as Storm does, which shows global as a key of no fields.
func stormGrouping(in topology.Input) grouping {
	if in.Grouping == topology.Fields || in.Grouping == topology.Global {
		return grouping{"FIELDS", append([]string{}, in.Fields...)}
	}
	return grouping{Type: groupingTypes[in.Grouping]}
}
