//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// printsItsSource takes options of the source.
const printsItsSource = `
spouts:
  lines: {use: file, path: in.txt, %s}
bolts:
  show: {use: print, inputs: [lines]}`

func TestEachLineIsEmittedOnceAndClean(t *testing.T) {
	type file struct {
		content string
		lines   []string
	}
	each(t, map[string]file{
		"empty":           {"", nil},
		"only a BOM":      {"\ufeff", nil},
		"no last newline": {"a\nb", []string{"a", "b"}},
		"BOM":             {"\ufeffa\nb\n", []string{"a", "b"}},
		"CRLF":            {"a\r\nb\r\n", []string{"a", "b"}},
		"blank lines":     {"\na\n\n", []string{"", "a", ""}},
		"needs escapes":   {"\"é\" \\\t\x01\nend\n", []string{"\"é\" \\\t\x01", "end"}},
		"many lines":      {"\ufeff" + strings.Join(numbers(20_000), "\r\n"), numbers(20_000)},
	}, func(t *testing.T, c file) {
		for _, tasks := range []string{"parallelism: 1", "parallelism: 3"} {
			p := newProject(t, fmt.Sprintf(printsItsSource, tasks))
			p.write("in.txt", c.content)
			wantSame(t, "output with "+tasks, p.finish(done).printed("line"), c.lines)
		}
	})
}

const latin1Text = "a\ncaf\xe9\nb\n"

func TestInvalidBytesFailTheRunAndPointToTheEncodingOption(t *testing.T) {
	t.Parallel()
	p := newProject(t, fmt.Sprintf(printsItsSource, ""))
	p.write("in.txt", latin1Text)
	r := p.finish(failed)
	r.wantLog(`in\.txt:2: .*set encoding`)
	wantEqual(t, "output", r.printed("line"), []string{"a", "b"})
}

func TestEncodingOptionDecodesTheFile(t *testing.T) {
	t.Parallel()
	p := newProject(t, fmt.Sprintf(printsItsSource, "encoding: latin1"))
	p.write("in.txt", latin1Text)
	wantEqual(t, "output", p.finish(done).printed("line"), []string{"a", "café", "b"})
}

func TestMissingFileFailsTheRun(t *testing.T) {
	t.Parallel()
	newProject(t, fmt.Sprintf(printsItsSource, "")).finish(failed).wantLog(`^topology\.yaml:2: .*in\.txt`)
}

// rejectsSome takes options of the source, and the lines that always fail.
const rejectsSome = `
spouts:
  lines: {use: file, path: in.txt, %s}
bolts:
  picky: {run: [python3, bolts.py, Reject], config: {reject: %s}, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [picky]}`

func TestRecordsThatAlwaysFailEndTheRunAfterTheRest(t *testing.T) {
	inBothDialects(t, fmt.Sprintf(rejectsSome, "", `["7", "400"]`), func(t *testing.T, p *project) {
		p.input(numbers(500)...)
		r := p.finish(failed)
		r.wantLog(`2 records could not be processed`, `^ +in\.txt:7: failed 5 times.*"picky"`, `^ +in\.txt:400: failed 5 times.*"picky"`)
		wantSame(t, "output", r.printed("line"), without(numbers(500), []string{"7", "400"}))
	})
}

func TestEndlessSourceKeepsRetryingWithBackOff(t *testing.T) {
	t.Parallel()
	p := newProject(t, fmt.Sprintf(rejectsSome, "follow: true", `["7"]`))
	p.input(numbers(10)...)
	r := p.start()
	r.await("a sixth attempt", func() bool { return len(p.notes("rejections.log", "")) >= 6 })
	r.wantLog(`warning: spout "lines" task 1: in\.txt:7: failed 5 times`)
	wantSame(t, "output", r.printed("line"), without(numbers(10), []string{"7"}))
	times := p.notes("rejections.log", "")
	for i, least := 1, 100*time.Millisecond; i < len(times); i, least = i+1, 2*least {
		if gap := time.Duration(atoi(t, times[i]) - atoi(t, times[i-1])); gap < least {
			t.Errorf("retry %d came after %v, want at least %v", i, gap, least)
		}
	}
}

func TestSecondRunGivesTheSameOutput(t *testing.T) {
	inBothDialects(t, `
spouts:
  lines: {use: file, path: in.txt}
bolts:
  sum: {run: [python3, bolts.py, Total], tick: 1h, inputs: [lines], outputs: [line]}
  show: {use: print, inputs: [lines, sum]}`,
		func(t *testing.T, p *project) {
			p.input(numbers(100)...)
			for range 2 {
				wantEqual(t, "output", p.finish(done).printed("line"), append(numbers(100), "5050"))
			}
		})
}

func TestMisspeltMemberOfJSONLinesDrawsAWarning(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  lines: {use: file, path: in.txt, format: jsonl, outputs: [ID, note]}
bolts:
  show: {use: print, inputs: [lines]}`)
	p.input(`{"id":1}`, `{"id":2,"note":"x"}`)
	p.finish(done).wantLog(`none of the first 2 records has \["ID"\]`)
}
