package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"
)

func check(text []byte) error {
	s := New(text)
	s.Value()
	s.End()
	return s.Err()
}

func FuzzScannerAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`0`, `-0.0e+1`, `01`, `1.`, `.5`, `-`, `1e`, `1.2.3`, `true`, `nul`, `nulls`, ``, ` `, "\x00", "1\x00",
		`""`, `"a long enough string"`, `"é\u00e9\ud83d\ude00\ud800\ud800x\/\b"`, `"\x41"`, `"\u12"`, `"\u12g4"`, `"\`, "\"tab\there\"", `"open`,
		`[]`, `[ ]`, `[,]`, `[1,]`, `[1 2]`, ` [ 1 , "a b" , [ { } ] ] `, `{"a":1,"b":[2]}`, `{"a" 1}`, `{a:1}`, `{"a":1,}`, `[}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		err := check(text)
		if errors.Is(err, ErrTooDeep) || bytes.ContainsAny(text, "NI") {
			return // these differ on purpose
		}
		if json.Valid(text) != (err == nil) {
			t.Fatalf("%q: got %v", text, err)
		}
		if err != nil {
			return
		}
		var compact bytes.Buffer
		if _ = json.Compact(&compact, text); !bytes.Equal(AppendCompact(nil, text), compact.Bytes()) {
			t.Fatalf("%q: compacted to %q", text, AppendCompact(nil, text))
		}
		switch text := compact.Bytes(); text[0] {
		case '"':
			checkString(t, text)
		case '[':
			checkArray(t, text, []byte(strings.Replace(string(text), "[", "[ ", 1)))
			checkArray(t, text, append(bytes.Clone(text[:len(text)-1]), " ]"...))
		}
	})
}

func checkString(t *testing.T, quoted []byte) {
	var want, again string
	if _ = json.Unmarshal(quoted, &want); !utf8.Valid(quoted) {
		return
	}
	if got := Unquote(quoted, nil); string(got) != want {
		t.Fatalf("%s: unquoted to %q", quoted, got)
	}
	if err := json.Unmarshal(AppendQuoted(nil, []byte(want)), &again); err != nil || again != want {
		t.Fatalf("%q: quoted as %s", want, AppendQuoted(nil, []byte(want)))
	}
}

func checkArray(t *testing.T, compact, spaced []byte) {
	var want []json.RawMessage
	_ = json.Unmarshal(compact, &want)
	var a Array
	s := New(spaced)
	s.Array(&a)
	a.Flatten()
	if len(a.Ends) != len(want) {
		t.Fatalf("%s: found %d elements", compact, len(a.Ends))
	}
	start := uint32(0)
	for i, end := range a.Ends {
		if got := a.Text[start:end]; string(got) != string(want[i])+"," {
			t.Fatalf("%s: element %d is %q", compact, i, got)
		}
		start = end
	}
}

func TestPythonsFloatsPass(t *testing.T) {
	for text, valid := range map[string]bool{`[NaN,Infinity,-Infinity]`: true, `nan`: false, `-NaN`: false, `Inf`: false} {
		if err := check([]byte(text)); (err == nil) != valid {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	nest := func(depth int) []byte { return []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth)) }
	if err := check(nest(MaxDepth)); err != nil {
		t.Error(err)
	}
	for _, depth := range []int{MaxDepth + 1, 1 << 20} {
		if err := check(nest(depth)); !errors.Is(err, ErrTooDeep) {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
}
