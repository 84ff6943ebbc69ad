package stock

import "github.com/polystorm/polystorm/tuple"

// A wordCounter emits each tuple's first value, and how often its task has seen it.
type wordCounter map[string]int64

func (counts wordCounter) Process(t tuple.Tuple, out *tuple.Emitter) error {
	word, err := t.Value(0).Text()
	if err != nil {
		return err
	}
	count := counts[string(word)] + 1
	counts[string(word)] = count
	out.Value(t.Value(0)).Int(count).Emit()
	return nil
}

// A tupleCounter emits, for each tuple, how many its task has seen.
type tupleCounter int64

func (count *tupleCounter) Process(_ tuple.Tuple, out *tuple.Emitter) error {
	*count++
	out.Int(int64(*count)).Emit()
	return nil
}
