// Package conform checks a multilang adapter. It plays the host to a probe, a small
// component written on that adapter, whose behaviour docs/conformance.md specifies.
package conform

import (
	"errors"
	"fmt"
	"iter"
	"os/exec"
	"regexp"
	"slices"
	"time"
)

// A Dialect is a way to speak to a child.
type Dialect string

// The dialects.
const (
	Storm Dialect = "storm"
	Batch Dialect = "batch"
)

// A Suite is the checks, and the probe to run them on.
type Suite struct {
	// Command returns a command that starts the probe. Each check has its own.
	Command func() (*exec.Cmd, error)
	// Timeout bounds each check.
	Timeout time.Duration
	// Only, if set, picks checks by name. The first always runs, since the rest need it.
	Only *regexp.Regexp
}

// A Result is the outcome of one check. It passed if it has neither Skipped nor Failure.
type Result struct {
	Check string
	// Skipped says why the check did not apply.
	Skipped string
	Failure *Failure
}

// A Failure says how the probe fell short.
type Failure struct {
	Expected, Seen string
	// Stderr is the end of the probe's error output.
	Stderr string
}

// A check is one conversation with a probe of its own.
type check struct {
	name string
	role role
	// only, if set, is the one dialect that has what is checked.
	only Dialect
	// needs, if set, is a capability that the probe must declare.
	needs  string
	script []step
	run    func(*session)
}

// allOthers names the checks that a failed or declined handshake rules out.
const allOthers = "all other checks"

// Run runs the checks in one dialect. An error means that the probe could not be
// started at all, and ends the sequence.
func (suite Suite) Run(dialect Dialect) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		var capabilities []string
		first, err := suite.run(dialect, handshakeCheck(&capabilities))
		if errors.Is(err, errDeclined) {
			yield(Result{Check: "all checks", Skipped: err.Error()}, nil)
			return
		}
		if !yield(first, err) || err != nil {
			return
		}
		if first.Failure != nil {
			yield(Result{Check: allOthers, Skipped: "they need the handshake"}, nil)
			return
		}
		for _, c := range slices.Concat(boltChecks, spoutChecks, optionalChecks) {
			if !suite.picks(c, dialect) {
				continue
			}
			result := Result{Check: c.name, Skipped: fmt.Sprintf("the probe does not declare %q", c.needs)}
			if c.needs == "" || slices.Contains(capabilities, c.needs) {
				result, err = suite.run(dialect, c)
			}
			if !yield(result, err) || err != nil {
				return
			}
		}
	}
}

// PicksAny reports whether Only matches a check of any of the dialects.
func (suite Suite) PicksAny(dialects ...Dialect) bool {
	checks := slices.Concat([]check{handshakeCheck(nil)}, boltChecks, spoutChecks, optionalChecks)
	return slices.ContainsFunc(dialects, func(dialect Dialect) bool {
		return slices.ContainsFunc(checks, func(c check) bool { return suite.picks(c, dialect) })
	})
}

func (suite Suite) picks(c check, dialect Dialect) bool {
	return (c.only == "" || c.only == dialect) && (suite.Only == nil || suite.Only.MatchString(c.name))
}

func (suite Suite) run(dialect Dialect, c check) (Result, error) {
	cmd, err := suite.Command()
	if err != nil {
		return Result{}, err
	}
	p, err := startProbe(cmd, c.role, suite.Timeout)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start the probe: %w", err)
	}
	defer p.stop()
	s := newSession(p, dialect, c.role)
	if err := s.greet(c.script); err != nil {
		return Result{}, err
	}
	c.run(s)
	if s.failure != nil {
		s.failure.Stderr = p.errorOutput()
	}
	return Result{Check: c.name, Failure: s.failure}, nil
}
