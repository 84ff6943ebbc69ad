//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// startsAChild is five valid lines, to which a test adds keys of the bolt.
const startsAChild = `spouts:
  feed: {run: [touch, started], outputs: [line]}
bolts:
  work:
    inputs: [feed]
`

func aliasBomb() string {
	var text strings.Builder
	text.WriteString("    config: {a0: &a0 [x, x, x, x, x, x, x, x, x, x]")
	for i := 1; i < 20; i++ {
		fmt.Fprintf(&text, ", a%d: &a%d [%s]", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return text.String() + "}"
}

func TestMistakeInTheTopologyStartsNoChild(t *testing.T) {
	type mistake struct{ line, report string }
	each(t, map[string]mistake{
		"unknown key":     {"    paralelism: 2", `:6: .*"paralelism".*parallelism`},
		"repeated key":    {"    inputs: [feed]", `:6: .*inputs`},
		"tick of no unit": {"    tick: 5", `:6: .*tick.*5s`},
		"alias bomb":      {aliasBomb(), `:6: .*aliases`},
		"a million tasks": {"    parallelism: 1000000", `:6: .*1000000`},
	}, func(t *testing.T, c mistake) {
		p := newProject(t, startsAChild+c.line+"\n    run: [touch, started]")
		for _, command := range []string{"check", "run"} {
			r := p.command(command)
			r.wantExit(failed)
			r.wantLog(`^topology\.yaml` + c.report)
		}
		if p.exists("started") {
			t.Error("a child was started")
		}
	})
}

func TestCheckReportsAllMistakesAtOnce(t *testing.T) {
	t.Parallel()
	r := newProject(t, startsAChild+"    tick: 5\n    paralelism: 2\n    run: [touch, started]").command("check")
	r.wantExit(failed)
	r.wantLog(`^topology\.yaml:6: `, `^topology\.yaml:7: `)
}

func TestCheckAcceptsAValidTopologyWithoutRunningIt(t *testing.T) {
	t.Parallel()
	p := newProject(t, startsAChild+"    run: [touch, started]")
	p.command("check").wantExit(done)
	if p.exists("started") {
		t.Error("a child was started")
	}
}
