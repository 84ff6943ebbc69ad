//go:build linux

package e2e

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// each runs a test in parallel, with a parallel subtest for each case.
func each[C any](t *testing.T, cases map[string]C, test func(*testing.T, C)) {
	t.Parallel()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

// within reports whether a condition comes to hold in the given time.
func within(limit time.Duration, holds func() bool) bool {
	poll, deadline := time.Tick(20*time.Millisecond), time.After(limit)
	for !holds() {
		select {
		case <-poll:
		case <-deadline:
			return holds()
		}
	}
	return true
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// wantSame checks that got has the items of want, as often, in any order.
func wantSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	if missing, extra := without(want, got), without(got, want); len(missing)+len(extra) > 0 {
		t.Errorf("%s: %d missing, such as %.80q; %d extra, such as %.80q",
			what, len(missing), missing[:min(5, len(missing))], len(extra), extra[:min(5, len(extra))])
	}
}

// without removes from items one occurrence of each of others.
func without(items, others []string) (rest []string) {
	counts := tally(others)
	for _, item := range items {
		if counts[item]--; counts[item] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}

func tally(items []string) map[string]int {
	counts := map[string]int{}
	for _, item := range items {
		counts[item]++
	}
	return counts
}

func distinct(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// numbers returns "1" to n.
func numbers(n int) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = strconv.Itoa(i + 1)
	}
	return all
}

func atoi(t *testing.T, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	must(t, err)
	return n
}

// wholeLines leaves out a last line that is still being written.
func wholeLines(text string) []string {
	lines := strings.Split(text, "\n")
	return lines[:len(lines)-1]
}

// column returns one member of each line of JSON: a string's content, and any
// other value as it was written.
func column(t *testing.T, text, member string) (values []string) {
	t.Helper()
	for _, line := range wholeLines(text) {
		var object map[string]json.RawMessage
		if err := json.Unmarshal([]byte(line), &object); err != nil || object[member] == nil {
			t.Fatalf("the line %.200q is not a JSON object with %q", line, member)
		}
		value := string(object[member])
		if value[0] == '"' {
			must(t, json.Unmarshal(object[member], &value))
		}
		values = append(values, value)
	}
	return values
}

// wantJSON checks that two texts are the same value, with numbers spelled alike.
func wantJSON(t *testing.T, what, got, want string) {
	t.Helper()
	decode := func(text string) (value any) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		must(t, decoder.Decode(&value))
		return value
	}
	if !reflect.DeepEqual(decode(got), decode(want)) {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}
