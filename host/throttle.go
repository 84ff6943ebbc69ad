package host

import (
	"sync"
	"time"
)

// A topic may be reported throttleBurst times, then once per throttlePeriod.
const (
	throttleBurst  = 3
	throttlePeriod = 10 * time.Second
)

// A throttle limits how often each topic is reported. Its zero value is ready.
type throttle struct {
	mu     sync.Mutex
	topics map[string]allowance
}

type allowance struct {
	// restored is when the whole burst will be available again.
	restored time.Time
	skipped  int
}

// allow says whether to report now and, if so, how many reports were skipped.
func (t *throttle) allow(topic string, now time.Time) (allowed bool, skipped int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.topics == nil {
		t.topics = map[string]allowance{}
	}
	a := t.topics[topic]
	debt := max(0, a.restored.Sub(now))
	if debt > (throttleBurst-1)*throttlePeriod {
		t.topics[topic] = allowance{a.restored, a.skipped + 1}
		return false, 0
	}
	t.topics[topic] = allowance{restored: now.Add(debt + throttlePeriod)}
	return true, a.skipped
}
