package conform

import (
	"github.com/polystorm/polystorm/multilang"
	"github.com/polystorm/polystorm/tuple/scan"
)

// receiveStorm refuses what would end a worker of Storm's. The decoder is more
// forgiving about ids, so they are taken as written.
func (s *session) receiveStorm(m *multilang.Message, written members) {
	switch isSpout := s.role.isSpout(); {
	case m.Command == multilang.Sync:
		s.answered++
	case m.Command == multilang.Emit && isSpout:
		e := &s.record(&m.Emits[0])[0]
		e.id, e.tracked = written["id"], m.ID != nil
	case m.Command == multilang.Emit:
		e := &s.record(&m.Emits[0])[0]
		for _, id := range anchorIDs(written["anchors"]) {
			if id != s.openTick {
				s.anchor(e, s.inputNamed(id))
			}
		}
	case m.Command == multilang.Metrics:
		s.refuse("no metrics, since Storm takes only those that Java code has registered")
	case isSpout:
		s.refuse("a command that Storm takes from a spout")
	case m.Command != multilang.Ack && m.Command != multilang.Fail:
		// Storm ignores a bolt's unknown commands.
	case s.openTick != "" && written["id"] == s.openTick:
		s.openTick = ""
	case m.Command == multilang.Ack:
		s.judge(s.inputNamed(written["id"]), acked)
	default:
		s.judge(s.inputNamed(written["id"]), failed)
	}
}

// anchorIDs takes apart an array of ids. One id may also stand alone.
func anchorIDs(anchors string) (ids []string) {
	if anchors == "" {
		return nil
	} else if anchors[0] != '[' {
		return []string{anchors}
	}
	s := scan.New([]byte(anchors))
	s.Elements(func() { ids = append(ids, string(s.Value())) })
	return ids
}

// inputNamed returns the place of the input with an id, or -1.
func (s *session) inputNamed(id string) int {
	for n := range s.verdicts {
		if stormID(n) == id {
			return n
		}
	}
	return -1
}
