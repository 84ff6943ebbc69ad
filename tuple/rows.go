package tuple

// MaxSize is the most bytes that one encoded tuple, or one source record, may take.
const MaxSize = 16 << 20

// Rows holds encoded tuples back to back. A tuple is the compact JSON text of
// its values, each followed by a comma, so any stretch of rows is one memory
// copy away from being a JSON array:
//
//	Data  "oak",1,"elm",22,
//	Ends          8        17
type Rows struct {
	Data []byte
	// Ends[i] is the offset in Data just past row i.
	Ends []uint32
}

// Len returns the number of rows.
func (r *Rows) Len() int { return len(r.Ends) }

// Start returns the offset in Data of row i. i may be Len().
func (r *Rows) Start(i int) int {
	if i == 0 {
		return 0
	}
	return int(r.Ends[i-1])
}

// Row returns row i, which shares Data.
func (r *Rows) Row(i int) Row { return r.Data[r.Start(i):r.Ends[i]] }

// EndRow makes a row of what was appended to Data since the last one.
func (r *Rows) EndRow() { r.Ends = append(r.Ends, uint32(len(r.Data))) }

// Append copies one row in.
func (r *Rows) Append(row Row) {
	r.Data = append(r.Data, row...)
	r.EndRow()
}

// AppendRange copies in the rows of src from lo up to hi.
func (r *Rows) AppendRange(src *Rows, lo, hi int) {
	start, at := src.Start(lo), len(r.Ends)
	shift := uint32(len(r.Data) - start)
	r.Data = append(r.Data, src.Data[start:src.Start(hi)]...)
	r.Ends = append(r.Ends, src.Ends[lo:hi]...)
	if shift != 0 {
		for i := at; i < len(r.Ends); i++ {
			r.Ends[i] += shift
		}
	}
}

// Reset empties r and keeps its memory.
func (r *Rows) Reset() { r.Data, r.Ends = r.Data[:0], r.Ends[:0] }
