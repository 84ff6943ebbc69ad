//go:build linux

package e2e

import (
	"os/exec"
	"slices"
	"testing"
)

func TestRubyExampleInTheDocsRuns(t *testing.T) {
	t.Parallel()
	p := newProject(t, "")
	p.write("wordcount.rb", codeIn(t, "docs/ruby.md", "ruby"))
	cmd := exec.Command(binary, "run", "wordcount.rb", "--cache-dir", cacheDir)
	cmd.Dir, cmd.Env = p.dir, environment()
	output, err := cmd.Output()
	must(t, err)
	wantEqual(t, "output", wholeLines(string(output)), []string{`{"word":"to","count":3}`, `{"word":"be","count":2}`})
}

func TestRubyReturnsPythonsValuesUnchanged(t *testing.T) {
	t.Parallel()
	r := newProject(t, `
spouts:
  send: {run: [python3, ruby/values.py, Send], outputs: [number, value]}
bolts:
  echo: {run: [ruby, -w, ruby/components.rb, Echo], env: {LC_ALL: C}, inputs: [send], outputs: [number, value]}
  compare: {run: [python3, ruby/values.py, Compare], inputs: [echo], outputs: [same]}
  show: {use: print, inputs: [compare]}`).finish(done)
	wantEqual(t, "comparisons", r.printed("same"), slices.Repeat([]string{"true"}, 10))
	r.wantNoTrouble()
}

func TestRubyReplaysIsolateAHopelessTuple(t *testing.T) {
	type outcome struct {
		limited bool
		code    int
		log     string
	}
	each(t, map[string]outcome{
		"with max_fails": {true, done, `gave up on 6 \[6\]: .*ArgumentError: six`},
		"without":        {false, failed, `every remaining tuple \(1\) has failed 5 times, such as \[6\]`},
	}, func(t *testing.T, want outcome) {
		p := newProject(t, `
spouts:
  numbers: {run: [ruby, -w, ruby/components.rb, Numbers], outputs: [number]}
bolts:
  sums: {run: [ruby, -w, ruby/components.rb, Sums], inputs: [numbers], outputs: [sum]}
  show: {use: print, inputs: [sums]}`)
		p.config["limited"] = want.limited
		r := p.finish(want.code)
		wantSame(t, "sums", r.printed("sum"), []string{"3", "7", "5"})
		r.wantLog(want.log)
	})
}

func rubyBoltProject(t *testing.T, class string) *project {
	t.Helper()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  slow: {run: [ruby, ruby/components.rb, `+class+`], inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [slow]}`)
	p.input("only")
	return p
}

func TestRubyCallThatWaitsHoldsBackNoOutput(t *testing.T) {
	t.Parallel()
	p := rubyBoltProject(t, "Waiting")
	r := p.start()
	r.awaitOutput(1)
	p.write("seen", "")
	r.wantExit(done)
	r.wantNoTrouble()
}

func TestRubyCallThatComputesDoesNotLookHung(t *testing.T) {
	t.Parallel()
	p := rubyBoltProject(t, "Busy")
	p.config[subprocessTimeout] = shortSubprocessTimeout
	r := p.finish(done)
	wantEqual(t, "output", r.printed("line"), []string{"only"})
	r.wantNoTrouble()
}

func TestRubyStandInFetchesTaskIDsAndFailsAnOpaqueValue(t *testing.T) {
	t.Parallel()
	r := newProject(t, `
spouts:
  numbers: {run: [ruby, ruby/on_storm.rb, Numbers], outputs: [name]}
bolts:
  router: {run: [ruby, ruby/on_storm.rb, Router], tick: 50ms, inputs: [numbers], outputs: [name]}
  show: {use: print, inputs: [router]}`).start()
	for _, line := range []string{
		`acked "one"`, `acked "three"`, `failed "opaque"`, `give it a to_json`,
		`one went to \[3\], true`, `opaque went to \[\], true`, `three went to \[3\], true`,
	} {
		r.awaitLog(line)
	}
	r.awaitOutput(2)
	wantEqual(t, "output", r.printed("name"), []string{"one", "three"})
}
