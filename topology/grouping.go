package topology

import "fmt"

// Grouping says which of a bolt's tasks receive a tuple.
type Grouping int

// Storm's groupings.
const (
	Shuffle Grouping = iota
	Fields
	All
	Global
	Direct
	None
	LocalOrShuffle
	PartialKey
)

var groupingNames = []string{
	Shuffle:        "shuffle",
	Fields:         "fields",
	All:            "all",
	Global:         "global",
	Direct:         "direct",
	None:           "none",
	LocalOrShuffle: "local-or-shuffle",
	PartialKey:     "partial-key",
}

// KeyGroups is the number of groups that a Fields grouping hashes keys into,
// and so the most tasks that it can keep busy.
const KeyGroups = 256

// String gives the name used in topology files.
func (g Grouping) String() string {
	if !g.valid() {
		return fmt.Sprintf("Grouping(%d)", int(g))
	}
	return groupingNames[g]
}

func (g Grouping) valid() bool { return g >= 0 && int(g) < len(groupingNames) }
