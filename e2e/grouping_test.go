//go:build linux

package e2e

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

// witnessTopology takes the bolt that emits, and how tasks 4 to 6 subscribe to it.
const witnessTopology = `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  emitter: {run: [python3, bolts.py, %s], inputs: [lines], outputs: [key]}
  witness: {run: [python3, raw.py, witness], parallelism: 3, inputs: [{from: emitter, %s}], outputs: [key, task]}
  show: {use: print, inputs: [witness]}`

var witnesses = []string{"4", "5", "6"}

// tasksByValue returns, for each value, how often each task got it.
func tasksByValue(values, tasks []string) map[string]map[string]int {
	all := map[string]map[string]int{}
	for i, value := range values {
		if all[value] == nil {
			all[value] = map[string]int{}
		}
		all[value][tasks[i]]++
	}
	return all
}

func TestShufflesDealEvenly(t *testing.T) {
	each(t, map[string]string{"shuffle": "shuffle", "none": "none", "local": "local-or-shuffle"}, func(t *testing.T, grouping string) {
		p := newProject(t, fmt.Sprintf(witnessTopology, "Relay", "grouping: "+grouping))
		p.config["topology.disable.loadaware.messaging"] = true
		p.input(numbers(300)...)
		r := p.finish(done)
		wantSame(t, "keys", r.printed("key"), numbers(300))
		wantEqual(t, "shares", tally(r.printed("task")), map[string]int{"4": 100, "5": 100, "6": 100})
	})
}

func TestShuffleUsesEveryTaskByDefault(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(witnessTopology, "Relay", ""), func(t *testing.T, p *project) {
		p.input(numbers(300)...)
		r := p.finish(done)
		wantSame(t, "keys", r.printed("key"), numbers(300))
		wantEqual(t, "tasks", distinct(r.printed("task")), witnesses)
	})
}

func TestFieldsGroupingKeepsEachKeyOnOneTask(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(witnessTopology, "Relay", "fields: [key]"), func(t *testing.T, p *project) {
		keys := slices.Repeat(numbers(50), 7)
		p.input(keys...)
		r := p.finish(done)
		wantSame(t, "keys", r.printed("key"), keys)
		wantEqual(t, "tasks", distinct(r.printed("task")), witnesses)
		for key, tasks := range tasksByValue(r.printed("key"), r.printed("task")) {
			wantEqual(t, "the number of tasks that got "+key, len(tasks), 1)
		}
	})
}

func TestPartialKeySharesAFrequentKeyBetweenTwoTasks(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(witnessTopology, "Relay", "grouping: partial-key, fields: [key]"), func(t *testing.T, p *project) {
		p.input(slices.Repeat([]string{"hot"}, 100)...)
		shares := tally(p.finish(done).printed("task"))
		wantEqual(t, "shares", slices.Collect(maps.Values(shares)), []int{50, 50})
	})
}

func TestAllGroupingCopiesToEveryTask(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(witnessTopology, "Relay", "grouping: all"), func(t *testing.T, p *project) {
		p.input(numbers(50)...)
		r := p.finish(done)
		got := tasksByValue(r.printed("key"), r.printed("task"))
		for _, key := range numbers(50) {
			wantEqual(t, "the tasks that got "+key, got[key], tally(witnesses))
		}
	})
}

func TestGlobalGroupingUsesTheLowestTask(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(witnessTopology, "Relay", "grouping: global"), func(t *testing.T, p *project) {
		p.input(numbers(50)...)
		wantEqual(t, "shares", tally(p.finish(done).printed("task")), map[string]int{"4": 50})
	})
}

func TestDirectEmitReachesTheTaskItNames(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(witnessTopology, "Director", "grouping: direct"), func(t *testing.T, p *project) {
		p.input(numbers(50)...)
		r := p.finish(done)
		got := tasksByValue(r.printed("key"), r.printed("task"))
		for _, key := range numbers(50) {
			wantEqual(t, "the tasks that got "+key, got[key], map[string]int{witnesses[atoi(t, key)%3]: 1})
		}
	})
}

func TestKeyReachesOneTaskHoweverItIsSpelled(t *testing.T) {
	t.Parallel()
	// Each group is the spellings of one key. There are too many for luck to pass.
	var groups [][]string
	for _, n := range numbers(20) {
		groups = append(groups,
			[]string{`"é` + n + `"`, `"\u00e9` + n + `"`, `"\u00E9` + n + `"`},
			[]string{`"😀/` + n + `"`, `"\ud83d\ude00\/` + n + `"`},
			[]string{n, n + ".0", n + "0e-1"})
	}
	var script []string
	for group, spellings := range groups {
		for _, key := range spellings {
			script = append(script, emitOf(fmt.Sprintf("%d,%s", group, key)))
		}
	}
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  actor: {run: [python3, raw.py, scripted_bolt], inputs: [lines], outputs: [group, key]}
  witness: {run: [python3, raw.py, witness], parallelism: 3, inputs: [{from: actor, fields: [key]}], outputs: [group, task]}
  show: {use: print, inputs: [witness]}`)
	p.input("only")
	p.write("script", frames(append(script, ackInput)...))
	r := p.finish(done)
	wantEqual(t, "tasks", distinct(r.printed("task")), witnesses)
	got := tasksByValue(r.printed("group"), r.printed("task"))
	for group, spellings := range groups {
		wantEqual(t, fmt.Sprint("the number of tasks that got ", spellings), len(got[fmt.Sprint(group)]), 1)
	}
}
