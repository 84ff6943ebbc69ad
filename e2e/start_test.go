//go:build linux

package e2e

import (
	"fmt"
	"regexp"
	"testing"
)

// brokenTopologies have a component called broken, whose `run` is to be filled in.
var brokenTopologies = map[string]string{
	"spout": `
spouts:
  broken: {run: %s, outputs: [line]}
bolts:
  show: {use: print, inputs: [broken]}`,
	"bolt": `
spouts:
  lines: {use: file, path: bolts.py}
bolts:
  broken: {run: %s, inputs: [lines]}`,
}

func TestChildThatCannotStartFailsTheRun(t *testing.T) {
	t.Parallel()
	type program struct {
		run    string
		report []string
	}
	programs := map[string]program{
		"missing":        {`[no-such-program, x]`, []string{`command: +no-such-program x$`, `not on the PATH`}},
		"not executable": {`[./raw.py]`, []string{`command: +\./raw\.py$`, `permission denied`}},
		"exits":          {`[sh, exits.sh]`, []string{`command: +sh exits\.sh$`, `status: +exit status 7$`, `last error output:\n +no licence$`}},
		"exits with 0":   {`["true"]`, []string{`command: +true$`, `status: +exit status 0$`}},
		"stays silent":   {`[sh, silent.sh]`, []string{`command: +sh silent\.sh$`, `handshake in 3s`, `status: +signal: killed$`, `last error output:\n +loading$`}},
	}
	for kind, topology := range brokenTopologies {
		t.Run(kind, func(t *testing.T) {
			each(t, programs, func(t *testing.T, c program) {
				p := newProject(t, fmt.Sprintf(topology, c.run))
				p.config[subprocessTimeout] = shortSubprocessTimeout
				p.write("exits.sh", "echo no licence >&2; exit 7")
				p.write("silent.sh", "echo loading >&2; sleep 300")
				r := p.finish(failed)
				r.wantLog(kind+` "broken" task 1.* cannot start`, `directory: +`+regexp.QuoteMeta(p.dir)+`$`)
				r.wantLog(c.report...)
			})
		})
	}
}

func TestExceptionInInitializeFailsTheRun(t *testing.T) {
	t.Parallel()
	for kind, topology := range brokenTopologies {
		t.Run(kind, func(t *testing.T) {
			inBothDialects(t, fmt.Sprintf(topology, "[python3, "+kind+"s.py, BrokenAtStart]"), func(_ *testing.T, p *project) {
				p.finish(failed).wantLog(
					kind+` "broken" task 1.* cannot start`,
					`command: +python3 `+kind+`s\.py BrokenAtStart$`,
					`directory: +`+regexp.QuoteMeta(p.dir)+`$`,
					`status: +exit status 1$`,
					`(?s)last error output:.*RuntimeError: no database`)
			})
		})
	}
}

func TestComponentInTheWrongRoleIsRefused(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  relay: {run: [python3, bolts.py, Relay], outputs: [line]}`)
	p.finish(failed).wantLog(`Relay is a bolt, but the topology lists it under spouts`)
}

func TestProgramThatEndsWithoutAWordIsToldAboutTheHandshake(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  idle: {run: [python3, -c, pass], outputs: [line]}`)
	p.finish(failed).wantLog(`never answered the handshake.*run\(\)`)
}
