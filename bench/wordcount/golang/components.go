package main

import (
	"bytes"
	"context"
	"os"

	"github.com/polystorm/polystorm/tuple"
)

// sentences emits the corpus, tracked, for as long as its feed says.
type sentences struct {
	host   tuple.Output
	corpus [][]byte
	feed   flood
}

func (s *sentences) Open(_ context.Context, _ tuple.Task, host tuple.Output) error {
	text, err := os.ReadFile(corpusFile)
	if err != nil {
		return err
	}
	s.host, s.corpus = host, bytes.Split(bytes.TrimSpace(text), []byte("\n"))
	return readJSON(planFile, &s.feed.plan)
}

func (s *sentences) Produce(limit int, out *tuple.Emitter) tuple.Supply {
	first, end := s.feed.take(limit)
	for number := first; number < end; number++ {
		out.Text(s.corpus[number%uint64(len(s.corpus))]).Track(number).Emit()
	}
	if first < end {
		return tuple.More
	}
	if err := s.feed.reportIfSettled(); err != nil {
		s.host.Abort(err)
	}
	return tuple.Idle // Not Ended: the harness reads the host's memory before it stops the run.
}

func (s *sentences) Finish(outcome tuple.Outcome) { s.feed.finish(outcome.Failure == nil) }

// split emits each word of a sentence.
type split struct{}

func (split) Process(t tuple.Tuple, out *tuple.Emitter) error {
	sentence, err := t.Value(0).Text()
	if err != nil {
		return err
	}
	for word := range bytes.SplitSeq(sentence, []byte(" ")) {
		out.Text(word).Emit()
	}
	return nil
}

// count counts words in memory.
type count struct {
	host tuple.Output
	// counts holds pointers because assigning to the map would allocate a key each time.
	counts map[string]*int64
}

func (c *count) Open(_ context.Context, _ tuple.Task, host tuple.Output) error {
	c.host, c.counts = host, map[string]*int64{}
	return nil
}

func (c *count) Process(t tuple.Tuple, _ *tuple.Emitter) error {
	word, err := t.Value(0).Text()
	if err != nil {
		return err
	}
	n := c.counts[string(word)]
	if n == nil {
		n = new(int64)
		c.counts[string(word)] = n
	}
	*n++
	return nil
}

// Tick writes the counts once the spout has reported, when no word is left in flight.
func (c *count) Tick(*tuple.Emitter) {
	if _, err := os.Stat(reportFile); err != nil {
		return
	}
	if err := publish(countsFile, c.counts); err != nil {
		c.host.Abort(err)
	}
}
