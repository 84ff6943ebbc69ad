package multilang

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func readAll(t *testing.T, source io.Reader) (frames []string, rest string) {
	t.Helper()
	r := NewReader(source)
	for {
		frame, err := r.Next()
		if errors.Is(err, io.EOF) {
			return frames, strings.TrimSpace(string(r.Rest()))
		} else if err != nil {
			t.Fatal(err)
		}
		frames = append(frames, strings.TrimSpace(string(frame)))
	}
}

func TestReaderResumesAtEveryByte(t *testing.T) {
	const input = "{\"a\":1}\nend\n" +
		"{\"b\":\"end\"}\r\nend\r\n" +
		"{\"c\":\n\n  [\"é\"]}\rend\r" +
		"end\n" +
		"ending\n end\nend \nbend\n{}\nend\n" +
		"torn\nen"
	want := []string{`{"a":1}`, `{"b":"end"}`, "{\"c\":\n\n  [\"é\"]}", "", "ending\n end\nend \nbend\n{}"}
	check := func(name string, source io.Reader) {
		if got, rest := readAll(t, source); !slices.Equal(got, want) || rest != "torn\nen" {
			t.Fatalf("%s: got %q and then %q", name, got, rest)
		}
	}
	check("a byte at a time", iotest.OneByteReader(strings.NewReader(input)))
	for i := range len(input) {
		for j := i; j <= len(input); j++ {
			check(input[:i]+"|"+input[i:j]+"|", io.MultiReader(strings.NewReader(input[:i]), strings.NewReader(input[i:j]), strings.NewReader(input[j:])))
		}
	}
}

// choppy reads a random number of bytes at a time.
type choppy struct {
	io.Reader
	random *rand.Rand
}

func (c choppy) Read(buf []byte) (int, error) {
	return c.Reader.Read(buf[:min(len(buf), 1+c.random.IntN(1<<c.random.IntN(20)))])
}

func TestReaderKeepsFramesWholeAsItsBufferChanges(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 2))
		var want []string
		for i := range 60 {
			want = append(want, strings.Repeat(string(rune('a'+i%26)), 1+random.IntN(1<<random.IntN(23))))
		}
		got, _ := readAll(t, choppy{strings.NewReader(strings.Join(want, terminator) + terminator), random})
		if !slices.Equal(got, want) {
			t.Errorf("seed %d: the frames differ", seed)
		}
	}
}

type endless struct{ read int }

func (e *endless) Read(buf []byte) (int, error) {
	e.read += len(buf)
	clear(buf)
	return len(buf), nil
}

func TestReaderLimitsFrames(t *testing.T) {
	largest := strings.Repeat("x", MaxFrame-1)
	if got, _ := readAll(t, strings.NewReader(largest+terminator)); len(got) != 1 || got[0] != largest {
		t.Error("the largest frame did not come through")
	}
	if _, err := NewReader(strings.NewReader(largest + "x" + terminator)).Next(); !errors.Is(err, ErrFrameTooLarge) {
		t.Errorf("one byte more gave %v", err)
	}
	source := new(endless)
	if _, err := NewReader(source).Next(); !errors.Is(err, ErrFrameTooLarge) || source.read > MaxFrame+1<<20 {
		t.Errorf("endless output gave %v after %d bytes", err, source.read)
	}
}
