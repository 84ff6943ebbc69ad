package file

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple"
)

func checkSource(t *topology.Topology, c *topology.Component) topology.Problems {
	s, problems := readSpec(t, c)
	readable := len(problems) == 0
	inputs, missing := s.inputs(c)
	problems = append(problems, missing...)
	if s.Format == formatCSV && s.Header && readable && len(missing) == 0 {
		if err := s.checkHeaders(inputs); err != nil {
			problems.Addf(c.OptionPos("path"), "%s: %v", c, err)
		}
	}
	if len(c.Outputs) == 0 && len(s.fields) > 0 {
		c.Outputs = []topology.Stream{{Name: topology.DefaultStream, Fields: s.fields, Pos: c.Pos}}
	}
	if s.DeadLetter != "" {
		problems = append(problems, checkWritable(t, c, "dead_letter", s.DeadLetter)...)
	}
	return append(problems, checkSoleStdinReader(t, c)...)
}

func checkSoleStdinReader(t *topology.Topology, c *topology.Component) (problems topology.Problems) {
	readsStdin := func(c *topology.Component) bool { return slices.Contains(patternsOf(t, c).list, stdinPath) }
	if first := slices.IndexFunc(t.Components, readsStdin); first >= 0 && t.Components[first] != c && readsStdin(c) {
		problems.Addf(c.OptionPos("path"),
			"%s cannot share standard input with %s; keep one, and let several bolts take it as input", c, t.Components[first])
	}
	return problems
}

// checkHeaders makes sure that every file has the columns in s.fields. If there
// are none it sets them from the first header, and then allows no file to have more.
func (s *spec) checkHeaders(inputs []input) error {
	const remedy = "name the columns to read, as in outputs: [id, name]"
	fields, declared := s.fields, len(s.fields) > 0
	for _, in := range inputs {
		name := s.paths.name(in.path)
		if !in.isRegular() {
			if !declared {
				return fmt.Errorf("the header of %s cannot be read in advance; %s", name, remedy)
			}
			continue
		}
		top, err := s.sampleTop(in)
		if err != nil {
			return err
		}
		if len(top.rows) == 0 {
			continue
		}
		if len(fields) == 0 {
			if fields, err = top.guessFields(); err != nil {
				return fmt.Errorf("%s:%w", name, err)
			}
		}
		header, err := top.find(fields)
		if err != nil {
			return fmt.Errorf("%s:%w", name, err)
		}
		if !declared && filled(header.names) > len(fields) {
			return fmt.Errorf("%s:%d: it has columns %s, but earlier files have only %s; %s",
				name, header.line, strings.Join(header.names, ", "), strings.Join(fields, ", "), remedy)
		}
	}
	if len(fields) == 0 {
		return errors.New("there is no header row yet to take fields from; " + remedy)
	}
	s.fields = fields
	return nil
}

// errSampled ends the reading of a file once its top is known.
var errSampled = errors.New("enough rows")

// A sampler is the format that only gathers the top of a CSV file.
type sampler struct{ preamble }

func (s *sampler) take(l *line) error {
	if _, err := s.add(l); len(s.rows) == 0 {
		return err
	} else if err != nil || s.isFull() || len(l.text) > maxHeaderSize {
		return errSampled // what is wrong below the first row is for the run to report
	}
	return nil
}

func (s *sampler) end() error {
	if len(s.rows) == 0 {
		return s.checkClosed()
	}
	return nil
}

func (s *spec) sampleTop(in input) (*preamble, error) {
	top := &sampler{newPreamble(s.Delimiter)}
	pump := newPump(sampleReadSize, func(*tuple.Records) error { return nil })
	err := pump.readFile(context.Background(), in.path, newParser(s.paths.name(in.path), s.charset, top))
	if errors.Is(err, errSampled) {
		err = nil
	}
	return &top.preamble, err
}
