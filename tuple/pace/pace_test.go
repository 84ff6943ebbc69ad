package pace

import (
	"testing"
	"time"
)

func TestSizeFollowsTheCostOfATuple(t *testing.T) {
	p := New(100 * time.Millisecond)
	for _, c := range []struct {
		cost time.Duration
		want int
	}{{time.Microsecond, Max}, {time.Millisecond, 100}, {time.Second, 1}, {10 * time.Millisecond, 10}} {
		for range 13 {
			p.Observe(p.Size(), time.Duration(p.Size())*c.cost)
		}
		if p.Size() != c.want {
			t.Errorf("at %v a tuple the size is %d, want %d", c.cost, p.Size(), c.want)
		}
	}
}

func TestSmallBatchesProveLittle(t *testing.T) {
	p := New(time.Second)
	for range 100 {
		p.Observe(1, time.Microsecond)
	}
	if p.Size() != 2 {
		t.Errorf("the size grew to %d", p.Size())
	}
}
