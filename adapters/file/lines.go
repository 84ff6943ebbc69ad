package file

// linesFormat makes a string of every line, blank ones included.
type linesFormat struct{ builder }

func (f linesFormat) take(l *line) error {
	if l.defect != nil {
		f.reject(l.number, l.raw, l.defect)
		return nil
	}
	f.addString(l.text)
	f.accept(l.number, l.raw)
	return nil
}

func (linesFormat) end() error { return nil }
