package file

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/polystorm/polystorm/tuple"
)

type formatCase struct {
	name, text string
	options    options
	fields     []string
	rows       string
	errors     []string
}

func words(list ...string) []string { return list }

var huge = strings.Repeat("x", tuple.MaxSize+1)

func testFormat(t *testing.T, format string, cases []formatCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			o := options{"path": "in", "format": format}
			maps.Copy(o, c.options)
			task := sourceTask(makeFiles(t, files{"in": c.text}), o, c.fields...)
			rows, err := readSource(t, task)
			if wantError(t, err, c.errors...); rows != c.rows {
				t.Errorf("got %.200s, want %s", rows, c.rows)
			}
			if rows != "" && len(c.text) < 1000 {
				testEverySplit(t, task, []byte(c.text))
			}
		})
	}
}

// testEverySplit checks that it makes no difference where reads end.
func testEverySplit(t *testing.T, task tuple.Task, text []byte) {
	s, _ := readSpec(task.Topology, task.Component)
	parse := func(size int) (records tuple.Records) {
		p := s.newParser("in", &records)
		for at := 0; at < len(text); at += size {
			check(t, p.feed(text[at:min(at+size, len(text))]))
		}
		check(t, p.end(nil))
		return records
	}
	for size := 1; size < len(text); size++ {
		if got, want := parse(size), parse(len(text)); !reflect.DeepEqual(got, want) {
			t.Fatalf("in reads of %d bytes: %s, want %s", size, got.Data, want.Data)
		}
	}
}

func TestLines(t *testing.T) {
	testFormat(t, formatLines, []formatCase{
		{name: "empty"},
		{name: "only a mark", text: "\uFEFF"},
		{name: "blank lines and no last newline", text: "a\n\n\"b\"\t", rows: `"a" "" "\"b\"\t"`},
		{name: "mark and CRLF", text: "\uFEFFa\r\nb\r\n", rows: `"a" "b"`},
		{name: "bare CR", text: "a\rb\r", errors: words("in:1:", "carriage return")},
		{name: "bad bytes", text: "a\ncaf\xe9\nb\n", rows: `"a" "b"`, errors: words("in:2:", "encoding")},
		{name: "latin1", text: "caf\xe9\n", options: options{"encoding": "latin1"}, rows: `"café"`},
		{name: "bad Shift JIS", text: "\x82\xa0\n\x82\n", options: options{"encoding": "shift_jis"}, rows: `"あ"`, errors: words("in:2:")},
		{
			name: "UTF-16 with a newline's bytes across two units", text: "\xff\xfe\x05\x0a\x00\x4e\r\x00\n\x00\xfd\xff",
			options: options{"encoding": "utf-16"}, rows: "\"\u0a05\u4e00\" \"\ufffd\"",
		},
		{name: "UTF-16 read as UTF-8", text: "\xfe\xff\x00a\x00\n", errors: words("in:1:", "encoding: utf-16be")},
		{name: "too large", text: "a\n" + huge + "\nb\n", rows: `"a" "b"`, errors: words("in:2:", "16 MiB")},
		{name: "too large once escaped", text: strings.Repeat("\x01", tuple.MaxSize/5), errors: words("in:1:", "16 MiB")},
	})
}

func TestJSONL(t *testing.T) {
	testFormat(t, formatJSONL, []formatCase{
		{name: "whole values", text: "{\"a\": [1.0, \"b c\"]}\n \n NaN\n", rows: `{"a":[1.0,"b c"]} NaN`},
		{name: "members", text: `{"b": 1e400, "z": 0, "\u0061": "\u00e9"}` + "\n{}", fields: words("a", "b"), rows: `"\u00e9",1e400 null,null`},
		{name: "not an object", text: "[1]\n", fields: words("a"), errors: words("in:1:", "not a JSON object")},
		{name: "broken", text: "1\n\n{\"a\":\n2 3\n4\n", rows: "1 4", errors: words("2 records", "in:3:", "in:4:")},
		{name: "too deep", text: strings.Repeat("[", 65) + strings.Repeat("]", 65), errors: words("in:1:", "nested")},
	})
}

func TestCSV(t *testing.T) {
	const clean = `"1","x" "2","y"`
	ab := words("a", "b")
	testFormat(t, formatCSV, []formatCase{
		{name: "plain", text: "a,b\n1,x\n2,y\n", rows: clean},
		{name: "semicolons", text: "a;\"b, c\"\r\n1,5;x\r\n", rows: `"1,5","x"`},
		{name: "tabs", text: "a\tb\n1\tx\n2\ty", rows: clean},
		{name: "padding", text: "a, b\n1, \"x\"\n2, y\n", rows: clean},
		{name: "hint", text: "\uFEFFsep=:\na:b\n1:x\n2:y\n", rows: clean},
		{name: "blank rows", text: "\n,\na,b\n1,x\n,\n \n2,y\n\n", rows: clean},
		{name: "empty last column", text: "a,b,\n1,x,\n2,y\n3,z,!\n", rows: clean, errors: words("in:4:")},
		{name: "joined files", text: "a,b\n1,x\n\uFEFFa,b\n2,y\n", rows: clean},
		{name: "one column", text: "a\na\n\"\"\n", rows: `"a" ""`},
		{name: "quotes", text: "\"a\nz\",b\n\"1\r\n\n\"\"\",5\" x\n3\n", rows: `"1\n\n\"","5\" x"`, errors: words("in:6:", "expected 2 columns and found 1")},
		{name: "picked", text: "b,z,a\nx,,1\ny,,2\n", fields: ab, rows: clean},
		{name: "title", text: "Sales\n\na;b\n1;x\n2;y\n", errors: words("in:1:", "title", `outputs: ["a", "b"]`)},
		{name: "title and outputs", text: "Sales, 2024\n\na;b\n1;x\n2;y\n", fields: ab, rows: clean},
		{name: "bare CR and a quoted newline", text: "a,b\r1,\"x\ny\"\r", errors: words("in:1:", "carriage return")},
		{name: "two delimiters", text: "a,b;c\n", errors: words("in:1:", "set delimiter")},
		{name: "delimiter", text: "a,b;c\n1,5;x\n", options: options{"delimiter": ";"}, rows: `"1,5","x"`},
		{name: "no header", text: "1,x\n2,y\n", options: options{"header": false}, fields: ab, rows: clean},
		{name: "no header, unsaid", text: "1,x\n2,y\n", errors: words("in:1:", "header: false")},
		{name: "missing column", text: "a,c\n1,x\n", fields: ab, errors: words("in:1:", `no column ["b"]`)},
		{name: "repeated column", text: "a,a\n", errors: words("in:1:", "two columns")},
		{name: "unnamed column", text: ",a\n0,1\n", errors: words("in:1:", "column 1 has no name")},
		{name: "empty", errors: words("no header", "outputs")},
		{name: "open quote", text: "a,b\n1,x\n2,\"y\n3,z\n", rows: `"1","x"`, errors: words("in:3:", "never closed")},
		{name: "text after a quote", text: "a,b\n\"1\"2,x\n2,y\n", rows: `"2","y"`, errors: words("in:2:", "text follows")},
		{name: "too large", text: "a,b\n1,x\n0,\"" + huge[9:] + "\n9,9999999\n\"\n2,y\n", rows: clean, errors: words("in:3:", "16 MiB")},
	})
}
