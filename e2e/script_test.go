//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// Messages for raw.py's scripted_bolt.
const (
	emitScripted = `{"command":"emit","tuple":["scripted"],"anchors":[$ID],"need_task_ids":false}`
	ackInput     = `{"command":"ack","id":$ID}`
	failInput    = `{"command":"fail","id":$ID}`
)

// emitOf returns an anchored emit of values, which are JSON text.
func emitOf(values string) string {
	return `{"command":"emit","tuple":[` + values + `],"anchors":[$ID],"need_task_ids":false}`
}

func frames(messages ...string) string { return strings.Join(messages, "\nend\n") + "\nend\n" }

// scriptedBolt returns a project whose bolt answers its one input with script. If
// that input is replayed, the bolt passes it on, so "replayed" is printed.
func scriptedBolt(t *testing.T, script string) *project {
	t.Helper()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  actor: {run: [python3, raw.py, scripted_bolt], stateless: true, inputs: [lines], outputs: [value]}
  show: {use: print, inputs: [actor]}`)
	p.input("replayed")
	p.write("script", script)
	return p
}

// scriptedSpout returns a project whose spout answers its first `next` with script.
// Its bolt fails "bad", and prints the rest.
func scriptedSpout(t *testing.T, script string) *project {
	t.Helper()
	p := newProject(t, `
spouts:
  actor: {run: [python3, raw.py, scripted_spout], outputs: [value]}
bolts:
  judge: {run: [python3, bolts.py, Reject], config: {reject: [bad]}, inputs: [actor], outputs: [value]}
  show: {use: print, inputs: [judge]}`)
	p.write("script", script)
	return p
}

// hearVerdicts runs until the spout has noted n acks and fails, and stops.
func hearVerdicts(p *project, n int) *run {
	p.t.Helper()
	r := p.start()
	r.await(fmt.Sprint(n, " acks and fails"), func() bool {
		return len(p.notes("spout.log", "ack "))+len(p.notes("spout.log", "fail ")) >= n
	})
	r.stop(done)
	return r
}
