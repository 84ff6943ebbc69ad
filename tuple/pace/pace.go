// Package pace sizes batches by time, so that a fast consumer gets large ones
// and a slow one never has more than a moment's work waiting.
package pace

import "time"

// Max is the largest size a Pace reaches. Past it, a batch's fixed costs are
// already negligible and it only outgrows the processor's caches.
const Max = 4096

// A Pace tracks how many tuples take about its target time. It starts at one.
type Pace struct {
	target time.Duration
	size   int
}

// New returns a Pace that aims at batches lasting target.
func New(target time.Duration) Pace { return Pace{target: target, size: 1} }

// Size returns the number of tuples the next batch should have at most.
func (p *Pace) Size() int { return p.size }

// Observe records that n tuples took elapsed. A step at most doubles the size
// or quarters it, so that one pause of the whole machine does little harm.
func (p *Pace) Observe(n int, elapsed time.Duration) {
	fits := int(min(Max, int64(n)*int64(p.target)/max(1, int64(elapsed))))
	if elapsed > p.target {
		p.size = max(1, p.size/4, min(p.size, fits))
	} else {
		p.size = max(p.size, min(2*n, fits))
	}
}
