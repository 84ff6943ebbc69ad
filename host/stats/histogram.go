package stats

import (
	"math/bits"
	"time"
)

// subBits splits each power of two into 8 buckets, so a quantile is within 7%.
const subBits = 3

// A Histogram counts durations. Its zero value is empty.
type Histogram struct {
	buckets [64 << subBits]uint64
	count   uint64
}

// Add counts one duration.
func (h *Histogram) Add(d time.Duration) {
	ns := uint64(max(d, 1<<subBits))
	shift := bits.Len64(ns) - 1 - subBits
	h.buckets[shift<<subBits+int(ns>>shift)]++
	h.count++
}

// Merge adds other's counts.
func (h *Histogram) Merge(other *Histogram) {
	for i, n := range other.buckets {
		h.buckets[i] += n
	}
	h.count += other.count
}

// Quantile returns the duration that the fraction q of all did not exceed, or
// zero if there were none.
func (h *Histogram) Quantile(q float64) time.Duration {
	var seen uint64
	for i, n := range h.buckets {
		if seen += n; n > 0 && float64(seen) >= q*float64(h.count) {
			shift := i>>subBits - 1
			low := (1<<subBits + i&(1<<subBits-1)) << shift
			return time.Duration(low + 1<<shift/2)
		}
	}
	return 0
}
