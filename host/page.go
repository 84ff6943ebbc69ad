package host

import (
	"math/bits"
	"sort"

	"github.com/polystorm/polystorm/tuple"
)

// A page of a ledger is the inputs of one batch, or of consecutive untracked ones.
type page struct {
	tuple.Span
	ancestry
	// finished has a bit for each row.
	finished []uint64
	open     int
	// cursor is the run found last.
	cursor int
	// idle counts the sweeps that found the page processed and not moving.
	idle int
}

func (pg *page) rows() int { return int(pg.End - pg.First) }

// runAt returns the index of the run that holds row.
func (pg *page) runAt(row int) int {
	if lo, hi := pg.rowsOf(pg.cursor); lo <= row && row < hi {
		return pg.cursor
	} else if row == hi {
		return pg.cursor + 1
	}
	return sort.Search(len(pg.runs), func(i int) bool { return int(pg.runs[i].end) > row })
}

// setBits sets bits lo to hi, and returns how many of them were clear.
func setBits(words []uint64, lo, hi int) (changed int) {
	for ; lo < hi; lo = lo | 63 + 1 {
		mask := bitMask(lo, hi)
		changed += bits.OnesCount64(mask &^ words[lo/64])
		words[lo/64] |= mask
	}
	return changed
}

// countBits returns how many of bits lo to hi are set.
func countBits(words []uint64, lo, hi int) (set int) {
	for ; lo < hi; lo = lo | 63 + 1 {
		set += bits.OnesCount64(bitMask(lo, hi) & words[lo/64])
	}
	return set
}

// bitMask selects those of bits lo to hi that lie in the word of lo.
func bitMask(lo, hi int) uint64 { return (1<<uint(hi-lo) - 1) << (uint(lo) % 64) }
