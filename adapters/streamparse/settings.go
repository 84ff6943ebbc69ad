package streamparse

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/polystorm/polystorm/topology"
)

// A setting is a value in config.json. One that is absent is nil, at its parent's line.
type setting struct {
	name    string
	pos     topology.Pos
	value   any
	members map[string]setting
}

func (s setting) get(name string) setting {
	if member, ok := s.members[name]; ok {
		return member
	}
	return setting{name: name, pos: s.pos}
}

// expect reports whether s is a T or absent, and records a problem if it is neither.
func expect[T any](l *loader, s setting, want string) bool {
	if _, ok := s.value.(T); ok || s.value == nil {
		return true
	}
	found, _ := json.Marshal(s.value) // It came from JSON.
	l.problems.Addf(s.pos, "%s is %.60s, but must be %s", s.name, found, want)
	return false
}

func readText(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return text, err
}

// readSettings reads config.json. Its error is a topology.Problems.
func readSettings(path string) (setting, error) {
	text, err := readText(path)
	if err != nil {
		return setting{}, asProblems(path, err)
	}
	f := configFile{path, text}
	offset := 0
	for line := range bytes.Lines(text) {
		if !utf8.Valid(line) {
			return setting{}, f.problem(offset, "this line is not valid UTF-8; save the file as UTF-8")
		}
		offset += len(line)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return setting{}, f.problem(int(syntax.Offset)-1,
			"invalid JSON: "+syntax.Error()+"; JSON takes double quotes, no comments, and no comma before a closing bracket")
	}
	root, err := f.read(configName, 0, text)
	if err != nil {
		return setting{}, asProblems(path, err)
	}
	if root.members == nil {
		return setting{}, f.problem(0, "the file must hold one JSON object, with the keys topology_specs and envs")
	}
	return root, nil
}

type configFile struct {
	path string
	text []byte
}

func (f configFile) pos(offset int) topology.Pos {
	return topology.Pos{File: f.path, Line: 1 + bytes.Count(f.text[:max(0, offset)], []byte("\n"))}
}

func (f configFile) problem(offset int, message string) error {
	return topology.Problems{{Pos: f.pos(offset), Message: message}}
}

// read reads raw, a value that starts at offset in the file.
func (f configFile) read(name string, offset int, raw []byte) (setting, error) {
	s := setting{name: name, pos: f.pos(offset)}
	if err := decodeJSON(raw, &s.value); err != nil {
		return s, err
	}
	if _, ok := s.value.(map[string]any); !ok {
		return s, nil
	}
	s.members = map[string]setting{}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	_, err := decoder.Token() // The opening brace.
	for err == nil && decoder.More() {
		var member json.RawMessage
		key, keyErr := decoder.Token()
		if err = errors.Join(keyErr, decoder.Decode(&member)); err == nil {
			name := key.(string)
			s.members[name], err = f.read(name, offset+int(decoder.InputOffset())-len(member), member)
		}
	}
	return s, err
}

// decodeJSON keeps every digit of a number.
func decodeJSON(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// asProblems places an error in file, unless it has a place already.
func asProblems(file string, err error) topology.Problems {
	if problems, ok := errors.AsType[topology.Problems](err); ok {
		return problems
	}
	return topology.Problems{{Pos: topology.Pos{File: file}, Message: err.Error()}}
}
