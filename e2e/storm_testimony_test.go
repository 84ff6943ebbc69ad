//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// A testimony is what one task wrote to its journal. It is made comparable by undoing
// only these differences, which docs/multilang.md lists:
//   - Task numbers become a component and an index, and __acker tasks are left out.
//   - The keys of objects are sorted, and so are the context's streams.
//   - A tick counts once, however often it came.
//   - conf is cut down to comparedConf, since Storm adds its cluster's settings.
type testimony struct {
	// stack is the call stack as the component started, which shows its library.
	stack string
	// events are each a kind and a JSON object.
	events []string
}

var comparedConf = []string{"custom", "topology.name", "topology.tick.tuple.freq.secs", messageTimeout, maxPending}

// testimonies returns those written so far, by the names of their tasks.
func (p *project) testimonies() map[string]testimony {
	p.t.Helper()
	journals, err := os.ReadDir(p.path("journal"))
	must(p.t, err)
	all := map[string]testimony{}
	for _, journal := range journals {
		if lines := wholeLines(p.read("journal/" + journal.Name())); len(lines) > 0 {
			task, said := readTestimony(p.t, lines)
			all[task] = said
		}
	}
	return all
}

func readTestimony(t *testing.T, lines []string) (task string, said testimony) {
	t.Helper()
	var names taskNames
	for _, line := range lines {
		var event map[string]any
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.UseNumber()
		must(t, decoder.Decode(&event))
		if event["event"] == "start" {
			context := event["context"].(map[string]any)
			names = nameTasks(t, context["task->component"].(map[string]any))
			task, said.stack = names.of(t, context["taskid"]), event["stack"].(string)
			context["taskid"], context["task->component"] = task, slices.Sorted(maps.Values(names))
			slices.SortFunc(context["streams"].([]any), func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
			for key, value := range context {
				said.add(t, "context", map[string]any{key: value})
			}
			for _, key := range comparedConf {
				said.add(t, "conf", map[string]any{key: event["conf"].(map[string]any)[key]})
			}
			continue
		}
		if number, ok := event["task"]; ok {
			event["task"] = names.of(t, number)
		}
		tasks, _ := event["tasks"].([]any)
		for i, number := range tasks {
			tasks[i] = names.of(t, number)
		}
		kind := event["event"].(string)
		delete(event, "event")
		said.add(t, kind, event)
	}
	return task, said
}

func (s *testimony) add(t *testing.T, kind string, details map[string]any) {
	t.Helper()
	text, err := json.Marshal(details)
	must(t, err)
	if event := kind + " " + string(text); kind != "tick" || !slices.Contains(s.events, event) {
		s.events = append(s.events, event)
	}
}

// count returns the number of events of a kind.
func (s testimony) count(kind string) (n int) {
	for _, event := range s.events {
		if strings.HasPrefix(event, kind+" ") {
			n++
		}
	}
	return n
}

// taskNames maps task numbers to names such as "sink[1]".
type taskNames map[int]string

func nameTasks(t *testing.T, components map[string]any) taskNames {
	t.Helper()
	byNumber := map[int]any{}
	for number, component := range components {
		if component != "__acker" {
			byNumber[atoi(t, number)] = component
		}
	}
	names, seen := taskNames{}, map[any]int{}
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		component := byNumber[number]
		names[number] = fmt.Sprintf("%s[%d]", component, seen[component])
		seen[component]++
	}
	return names
}

// of returns a task's name, or the number itself for such as a tick's -1.
func (names taskNames) of(t *testing.T, number any) string {
	t.Helper()
	if name, ok := names[atoi(t, fmt.Sprint(number))%stormTaskOffset]; ok {
		return name
	}
	return fmt.Sprint(number)
}

// disagreements lists the events that only one of two runs had, in any order.
func disagreements(storm, ours map[string]testimony) (found []string) {
	tasks := slices.AppendSeq(slices.Collect(maps.Keys(storm)), maps.Keys(ours))
	for _, task := range distinct(tasks) {
		for _, event := range without(storm[task].events, ours[task].events) {
			found = append(found, fmt.Sprintf("%s, only on Storm: %s", task, event))
		}
		for _, event := range without(ours[task].events, storm[task].events) {
			found = append(found, fmt.Sprintf("%s, only on polystorm: %s", task, event))
		}
	}
	return found
}
