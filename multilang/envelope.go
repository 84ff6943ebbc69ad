package multilang

import (
	"fmt"
	"math"

	"github.com/valyala/fastjson"

	"github.com/polystorm/polystorm/tuple"
)

// maxID keeps sums of ids and counts from overflowing, and ids exact in languages
// whose numbers are doubles.
const maxID = 1 << 53

// An envelope reads the members of an object strictly, where fastjson's own
// getters would turn a wrong type into a zero. Null counts as absent. The first
// mistake is kept in *err.
type envelope struct {
	object *fastjson.Value
	err    *error
}

func (e envelope) failf(format string, args ...any) {
	if *e.err == nil {
		*e.err = fmt.Errorf(format, args...)
	}
}

func (e envelope) get(key string) *fastjson.Value {
	if v := e.object.Get(key); v != nil && v.Type() != fastjson.TypeNull {
		return v
	}
	return nil
}

func (e envelope) text(key string) []byte {
	v := e.get(key)
	if v == nil {
		return nil
	}
	text, err := v.StringBytes()
	if err != nil {
		e.failf("%q must be a string", key)
	}
	return text
}

// display returns a member of any type as text for people.
func (e envelope) display(key string) string {
	switch v := e.get(key); {
	case v == nil:
		return ""
	case v.Type() == fastjson.TypeString:
		return string(v.GetStringBytes())
	default:
		return v.String()
	}
}

func (e envelope) flag(key string, absent bool) bool {
	v := e.get(key)
	if v == nil {
		return absent
	}
	set, err := v.Bool()
	if err != nil {
		e.failf("%q must be true or false", key)
	}
	return set
}

// integer returns a member that is a whole number from 0 to maxID.
func (e envelope) integer(key string, absent int) int {
	if v := e.get(key); v != nil {
		return e.natural(key, v)
	}
	return absent
}

func (e envelope) lenientInteger(key string, otherwise int) int {
	if v := e.get(key); v != nil {
		if n, err := v.Int(); err == nil {
			return n
		}
	}
	return otherwise
}

func (e envelope) natural(key string, v *fastjson.Value) int {
	n, err := v.Int()
	if err != nil || n < 0 || n > maxID {
		e.failf("%q must hold whole numbers from 0 to 2^53", key)
		return 0
	}
	return n
}

// task returns the task of a direct emit, or zero. A number that no task can
// have gives one that the host will refuse.
func (e envelope) task() int32 {
	v := e.get("task")
	if v == nil {
		return 0
	}
	n, err := v.Int()
	if err != nil {
		e.failf(`"task" must be a whole number`)
	}
	return int32(min(max(n, math.MinInt32/2), math.MaxInt32))
}

func (e envelope) array(key string) []*fastjson.Value {
	v := e.get(key)
	if v == nil {
		return nil
	}
	items, err := v.Array()
	if err != nil {
		e.failf("%q must be an array", key)
	}
	return items
}

// spans reads runs of ids, written as first, count, first, count and so on.
func (e envelope) spans(key string, each func(tuple.Span)) {
	items := e.array(key)
	if len(items)%2 != 0 {
		e.failf("%q must hold pairs of a first id and a count", key)
		return
	}
	for i := 0; i < len(items); i += 2 {
		first := tuple.ID(e.natural(key, items[i]))
		each(tuple.Span{First: first, End: first + tuple.ID(e.natural(key, items[i+1]))})
	}
}
