package main

import "time"

// plan is the harness's plan.json. Times are in seconds.
type plan struct {
	Warmup  float64 `json:"warmup"`
	Window  float64 `json:"window"`
	PerCall int     `json:"per_call"`
}

// report is the spout's spout.json.
type report struct {
	Emitted    uint64  `json:"emitted"`
	Acked      uint64  `json:"acked"`
	Failed     uint64  `json:"failed"`
	FirstAckAt float64 `json:"first_ack_at"`
	Rate       float64 `json:"sentences_per_second"`
}

// flood is the Flood of feed.py: it emits whenever it is asked, and measures acks per second.
type flood struct {
	plan   plan
	report report

	firstAck, opened time.Time
	ackedAtOpening   uint64
	closed, reported bool
}

// take returns the numbers of the sentences to emit in this call.
func (f *flood) take(limit int) (first, end uint64) {
	first = f.report.Emitted
	if !f.closed {
		f.watchWindow()
	}
	if !f.closed {
		f.report.Emitted += uint64(min(limit, f.plan.PerCall))
	}
	return first, f.report.Emitted
}

func (f *flood) finish(acked bool) {
	if !acked {
		f.report.Failed++
		return
	}
	if f.report.Acked == 0 {
		f.firstAck = time.Now()
	}
	f.report.Acked++
}

func (f *flood) watchWindow() {
	if f.opened.IsZero() {
		if f.report.Acked > 0 && time.Since(f.firstAck).Seconds() >= f.plan.Warmup {
			f.opened, f.ackedAtOpening = time.Now(), f.report.Acked
		}
	} else if open := time.Since(f.opened).Seconds(); open >= f.plan.Window {
		f.report.Rate = float64(f.report.Acked-f.ackedAtOpening) / open
		f.closed = true
	}
}

func (f *flood) reportIfSettled() error {
	if f.reported || f.report.Acked+f.report.Failed < f.report.Emitted {
		return nil
	}
	f.reported = true
	f.report.FirstAckAt = float64(f.firstAck.UnixMicro()) / 1e6
	return publish(reportFile, f.report)
}
