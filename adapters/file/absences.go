package file

import (
	"fmt"
	"log/slog"
	"slices"
)

// absenceSample is how many records absences looks at, at most.
const absenceSample = 1000

// absences warns, once, of outputs that none of the first JSON lines has: they
// come out as null, and are more likely misspelt than optional. Nil does nothing.
type absences struct {
	log      *slog.Logger
	records  int
	unseen   []string
	reported bool
}

// note takes a record's value for each member, or nil where it has none.
func (a *absences) note(members []string, values [][]byte) {
	if a == nil || a.reported {
		return
	}
	if a.records++; a.records == 1 {
		a.unseen = slices.Clone(members)
	}
	a.unseen = slices.DeleteFunc(a.unseen, func(name string) bool { return values[slices.Index(members, name)] != nil })
	if a.records == absenceSample {
		a.report()
	}
}

func (a *absences) report() {
	if a == nil || a.reported || a.records == 0 {
		return
	}
	if a.reported = true; len(a.unseen) > 0 {
		a.log.Warn(fmt.Sprintf("none of the first %d records has %q, which comes out as null; outputs names top-level members, with their exact spelling", a.records, a.unseen))
	}
}
