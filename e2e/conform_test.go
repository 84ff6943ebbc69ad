//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// conform runs `polystorm conform` in a folder with the probes, and returns all that it prints.
func conform(t *testing.T, dir string, code int, args ...string) string {
	t.Helper()
	cmd := exec.Command(binary, append([]string{"conform"}, args...)...)
	cmd.Dir, cmd.Env = dir, append(environment(), "POLYSTORM_CACHE_DIR="+cacheDir)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("conform ended with %v, want exit status %d:\n%s", err, code, output)
	}
	return string(output)
}

func probes(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(repo, "multilang/conform/probes"))))
	return dir
}

func wantReport(t *testing.T, report string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(report) {
			t.Errorf("nothing in the report is like %s:\n%s", pattern, report)
		}
	}
}

func TestBothSDKsPassEveryCheckInBothDialects(t *testing.T) {
	each(t, map[string][]string{
		"Python storm": {"--dialect=storm", "--", "python3", "probe.py"},
		"Python batch": {"--dialect=batch", "--", "python3", "probe.py"},
		"Ruby storm":   {"--dialect=storm", "--", "ruby", "probe.rb"},
		"Ruby batch":   {"--dialect=batch", "--", "ruby", "probe.rb"},
	}, func(t *testing.T, args []string) {
		report := conform(t, probes(t), done, append([]string{"--timeout=1m"}, args...)...)
		wantReport(t, report, `^[3-9]\d passed, 0 failed, 0 skipped$`)
	})
}

func TestStormJsStandInConforms(t *testing.T) {
	t.Parallel()
	report := conform(t, probes(t), done, "--timeout=1m", "--dialect=batch", "--", "node", "probe.js", "guarded-stdout", "unencodable")
	wantReport(t, report, `pass  stdout`, `pass  credit`, `pass  values: one that cannot`, `skip  values: bytes \(the probe does not declare "bytes"\)`)
	wantReport(t, conform(t, probes(t), failed, "--dialect=storm", "--", "node", "probe.js"), `stderr +the stand-in .* needs batch frames`)
}

func TestPublishedStormJsPassesAllButWhatItLacks(t *testing.T) {
	t.Parallel()
	dir := probes(t)
	must(t, os.Symlink(filepath.Join(repo, ".tools/storm/resources/storm.js"), filepath.Join(dir, "storm.js")))
	report := conform(t, dir, failed, "--timeout=1m", "--", "node", "probe.js", "guarded-stdout")
	wantReport(t, report, `FAIL  stdout`, `^2\d passed, 1 failed`, `Batch frames\n  skip  all checks \(the adapter declines`)
}

// Each case spoils the output of a sound probe with sed.
func TestChecksCatchBrokenAdapters(t *testing.T) {
	type fault struct{ dialect, edit, check, report string }
	each(t, map[string]fault{
		"text before the pid": {"storm", `1i Loading`, "handshake", `nothing but messages.*\n +seen +Loading(?s:.*)skip  all other checks`},
		"wrong pid":           {"storm", `s/"pid":[0-9]*/"pid":1/`, "handshake: the pid", `a file in pidDir named 1`},
		"ids as numbers":      {"storm", `s/"id":"\(-*[0-9]*\)"/"id":\1/`, "handshake", `by the id it came with`},
		"double ack":          {"storm", `s/.*"command":"ack".*/&\nend\n&/`, "handshake", `one ack or fail for each input`},
		"ack for a fail":      {"storm", `s/"command":"fail"/"command":"ack"/`, "verdicts", `\[acked failed failed acked\]\n +seen +\[acked acked acked acked\]`},
		"metrics":             {"storm", `s/"command":"error"/"command":"metrics"/`, "exceptions", `no metrics`},
		"unread replies":      {"storm", `/"b"/s/"need_task_ids":false/"need_task_ids":true/`, "task ids", `the tasks of c`},
		"rounded integers":    {"storm", `s/9007199254740993/9007199254740992/`, "values: integers", `seen +\[9007199254740992`},
		"spout id dropped":    {"storm", `s/,"id":0//`, "spout: ids", `emit 0 to have an id`},
		"undeclared stream":   {"batch", `s/"side"/"aside"/`, "streams", `a declared stream`},
		"shifted anchors":     {"batch", `s/"ends":\[2,2,5\]/"ends":[2,5,5]/`, "anchors: each", `anchored to inputs \[2\]\n +seen +\[0\] anchored to inputs \[1\]`},
		"done runs ahead":     {"batch", `s/"done":1,/"done":9,/`, "handshake", `"done" of at most 1`},
	}, func(t *testing.T, f fault) {
		report := conform(t, probes(t), failed, "--dialect", f.dialect, "--only", "^"+f.check, "--", "sh", "-c", `python3 probe.py | sed -u "$0"`, f.edit)
		wantReport(t, report, "FAIL  "+f.check, f.report)
	})
}

func TestChecksCatchBadEndings(t *testing.T) {
	type fault struct{ script, check, report string }
	each(t, map[string]fault{
		"crash":          {`echo no such module >&2; exit 3`, "handshake", `exit status 3\n +stderr +no such module`},
		"status":         {`python3 probe.py; exit 2`, "shutdown: a bolt", `exit status 0\n +seen +exit status 2`},
		"outlives input": {`python3 probe.py; exec tail -f /dev/null`, "EOF: a bolt", `the process to exit\n +seen +it is still running`},
		"ignores credit": {`sed -u 's/"limit":10}/"limit":1000}/' | python3 probe.py`, "credit: a spout", `about 10 emits`},
	}, func(t *testing.T, f fault) {
		report := conform(t, probes(t), failed, "--dialect=batch", "--timeout=5s", "--only", "^"+f.check, "--", "sh", "-c", f.script)
		wantReport(t, report, "FAIL  "+f.check, f.report)
	})
}

func TestConformExplainsMistakesInItsUse(t *testing.T) {
	t.Parallel()
	const usage = 2
	report := conform(t, t.TempDir(), usage, strings.Fields("--dialect=thrift --only=( --timeout=0s")...)
	wantReport(t, report, `takes the command`, `use storm or batch`, `--timeout is 0s`, `--only: `)
	wantReport(t, conform(t, t.TempDir(), usage, "--only=zzz", "--", "true"), `--only "zzz" matches no check`)
	wantReport(t, conform(t, t.TempDir(), failed, "--", "no-such-program"), `"no-such-program" is not on the PATH`)
}
