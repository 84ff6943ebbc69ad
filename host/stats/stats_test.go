package stats

import (
	"strconv"
	"testing"
	"time"
)

func TestQuantilesAreClose(t *testing.T) {
	var h Histogram
	if h.Quantile(0.5) != 0 {
		t.Error("an empty histogram has a median")
	}
	for i := range 1000 {
		h.Add(time.Duration(i+1) * time.Millisecond)
	}
	for q, want := range map[float64]time.Duration{0.01: 10 * time.Millisecond, 0.5: 500 * time.Millisecond, 0.99: 990 * time.Millisecond} {
		if got := h.Quantile(q); (got - want).Abs() > want*7/100 {
			t.Errorf("quantile %v is %v, want about %v", q, got, want)
		}
	}
}

func TestReasonsAndMetricsAreBounded(t *testing.T) {
	var task Task
	for i := range 2 * MaxMetrics {
		task.Fail(strconv.Itoa(i), 1)
		task.Measure(strconv.Itoa(i), 1, true)
	}
	var c Component
	c.Add(&task, Idle, 0)
	c.Add(&task, Blocked, 0)
	reasons := c.Reasons()
	if c.Failed != 4*MaxMetrics || len(reasons) != maxReasons+1 || reasons[0].Text != otherReasons {
		t.Errorf("%d failed, for the reasons %v", c.Failed, reasons)
	}
	if len(c.Metrics) != MaxMetrics || c.Metrics["0"] != 2 || c.State != Blocked {
		t.Errorf("%d metrics, the first %v, in state %v", len(c.Metrics), c.Metrics["0"], c.State)
	}
}
