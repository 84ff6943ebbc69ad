package stock

import (
	"math/rand/v2"
	"time"

	"github.com/polystorm/polystorm/tuple"
)

// The words and the pace of Storm's TestWordSpout.
var words = []string{"nathan", "mike", "jackson", "golda", "bertels"}

const wordPeriod = 100 * time.Millisecond

// A wordSpout emits a random word now and then, untracked and without end.
type wordSpout struct{ last time.Time }

func (s *wordSpout) Produce(_ int, out *tuple.Emitter) tuple.Supply {
	if time.Since(s.last) >= wordPeriod {
		s.last = time.Now()
		out.String(words[rand.IntN(len(words))]).Emit()
	}
	return tuple.Idle
}
