package multilang

import (
	"bytes"
	"slices"

	"github.com/polystorm/polystorm/tuple/scan"
)

// strayBudget is how many times over cutStray may scan a frame. Braces that lead
// nowhere could otherwise take quadratic time.
const strayBudget = 16

// cutStray finds the one message in a frame that also holds text which the child
// printed. It finds none if that text might be a damaged message: skipping it
// could lose an emit.
func cutStray(frame []byte) (message, stray []byte, found bool) {
	budget := strayBudget * len(frame)
	for at := 0; budget > 0; {
		i := bytes.IndexByte(frame[at:], '{')
		if i < 0 {
			break
		}
		at += i
		size, isMessage, scanned := measureObject(frame[at:])
		if isMessage {
			stray = bytes.TrimSpace(slices.Concat(frame[:at], frame[at+size:]))
			return frame[at : at+size], stray, len(stray) > 0 && !looksLikeMessage(stray)
		}
		at, budget = at+max(1, size), budget-scanned
	}
	return nil, nil, false
}

// measureObject returns the size of the JSON object that text starts with, or
// zero, and about how far it looked.
func measureObject(text []byte) (size int, isMessage bool, scanned int) {
	s := scan.New(text)
	hasCommand, hasPID, members := false, false, 0
	s.Members(func(key []byte) {
		hasCommand = hasCommand || string(key) == `"command"`
		hasPID = hasPID || string(key) == `"pid"`
		members++
		s.Value()
	})
	if s.Err() != nil {
		return 0, false, s.ErrPos()
	}
	// Printed log records often have a pid among other things.
	return s.Pos(), hasCommand || hasPID && members <= 3 && len(bytes.TrimSpace(text[s.Pos():])) == 0, s.Pos()
}

func looksLikeMessage(text []byte) bool {
	return bytes.Contains(text, []byte(`"command"`)) || bytes.Contains(text, []byte(`"tuple"`))
}
