package file

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/polystorm/polystorm/topology"
)

// The values of the format option.
const (
	formatLines = "lines"
	formatJSONL = "jsonl"
	formatCSV   = "csv"
)

// The fields of a source that declares no outputs.
const (
	lineField   = "line"
	recordField = "record"
)

type sourceOptions struct {
	Path       []string `yaml:"path"`
	Format     string   `yaml:"format"`
	Encoding   string   `yaml:"encoding"`
	Follow     bool     `yaml:"follow"`
	DeadLetter string   `yaml:"dead_letter"`
	Delimiter  string   `yaml:"delimiter"`
	Header     bool     `yaml:"header"`
}

// A spec is what a source's options and outputs mean.
type spec struct {
	sourceOptions
	paths   patterns
	charset charset
	// fields is empty only for CSV whose header has yet to be read.
	fields []string
	// absences is shared by a task's parsers of JSON lines. It may be nil.
	absences *absences
}

func readSpec(t *topology.Topology, c *topology.Component) (*spec, topology.Problems) {
	s := &spec{sourceOptions: sourceOptions{Format: formatLines, Encoding: "utf-8", Header: true}}
	problems := c.DecodeOptions(&s.sourceOptions)
	s.paths = patterns{t.Dir, s.Path}
	if len(problems) == 0 && (len(s.Path) == 0 || slices.Contains(s.Path, "")) {
		problems.Addf(c.OptionPos("path"), `%s needs a path: a file, a glob, a list of them, or "-" for standard input`, c)
	}
	var known bool
	if s.charset, known = findCharset(s.Encoding); !known {
		problems.Addf(c.OptionPos("encoding"),
			"%s has unknown encoding %q; use a name such as utf-8, utf-16le, windows-1252 or shift_jis", c, s.Encoding)
	}
	for _, stream := range c.Outputs {
		if stream.Name == topology.DefaultStream && len(stream.Fields) > 0 {
			s.fields = stream.Fields
		} else {
			problems.Addf(stream.Pos, "%s emits only on the default stream; make outputs a list of field names", c)
		}
	}
	return s, append(problems, s.readFormat(c)...)
}

func (s *spec) readFormat(c *topology.Component) (problems topology.Problems) {
	switch s.Format {
	case formatCSV:
		return s.readCSVOptions(c)
	case formatLines:
		if len(s.fields) > 1 {
			problems.Addf(c.Outputs[0].Pos,
				"%s emits each line as one field, not %d; to split lines set format: csv or format: jsonl", c, len(s.fields))
		}
		s.defaultField(lineField)
	case formatJSONL:
		s.defaultField(recordField)
	default:
		problems.Addf(c.OptionPos("format"), "%s has unknown format %q; use lines, jsonl or csv", c, s.Format)
		return problems
	}
	for _, key := range []string{"delimiter", "header"} {
		if _, set := c.Options[key]; set {
			problems.Addf(c.OptionPos(key), "%s has %s, which only CSV uses; set format: csv, or remove it", c, key)
		}
	}
	return problems
}

func (s *spec) defaultField(field string) {
	if len(s.fields) == 0 {
		s.fields = []string{field}
	}
}

func (s *spec) readCSVOptions(c *topology.Component) (problems topology.Problems) {
	if utf8.RuneCountInString(s.Delimiter) > 1 || strings.ContainsAny(s.Delimiter, "\"\r\n") {
		problems.Addf(c.OptionPos("delimiter"),
			`%s has delimiter %q; it must be one character, such as ";" or, in double quotes, "\t"`, c, s.Delimiter)
	}
	if !s.Header && len(s.fields) == 0 {
		problems.Addf(c.OptionPos("header"), "%s has header: false, so name all its columns in order, as in outputs: [id, name]", c)
	}
	return problems
}

// inputs lists the files that exist now.
func (s *spec) inputs(c *topology.Component) (inputs []input, problems topology.Problems) {
	pos := c.OptionPos("path")
	inputs, unmatched, err := s.paths.expand()
	if err != nil {
		problems.Addf(pos, "%s %v", c, err)
	}
	if !s.Follow {
		for _, pattern := range unmatched {
			problems.Addf(pos, "%s finds no file at %s; correct the path, or set follow: true to wait for it",
				c, resolve(s.paths.dir, pattern))
		}
	}
	for _, in := range inputs {
		switch name := s.paths.name(in.path); {
		case in.info != nil && in.info.IsDir():
			problems.Addf(pos, "%s cannot read %s, a directory; for the files in it use path: %q", c, name, name+"/*")
		case s.Follow && !in.isRegular():
			problems.Addf(pos, "%s cannot follow %s, which is not a regular file; remove follow, and it is read until it closes", c, name)
		}
	}
	return inputs, problems
}

// patternsOf returns what c reads: nothing, unless it is a file source.
func patternsOf(t *topology.Topology, c *topology.Component) patterns {
	if c.Use != name || c.Kind != topology.Spout {
		return patterns{}
	}
	s, _ := readSpec(t, c) // c's own check reports its problems
	return s.paths
}
