//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// procStatus returns the first word of an entry in a process's status, or
// nothing if the process is gone.
func procStatus(pid int, key string) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if _, rest, found := strings.Cut(string(status), "\n"+key+":"); found {
		return strings.Fields(rest)[0]
	}
	return ""
}

func isAlive(pid int) bool {
	state := procStatus(pid, "State")
	return state != "" && state != "Z" && state != "X"
}

// peakMemory returns the most bytes that a process has had resident. Unlike the
// current size, that does not swing with garbage collection.
func peakMemory(pid int) int {
	kilobytes, _ := strconv.Atoi(procStatus(pid, "VmHWM"))
	return kilobytes << 10
}

// family returns the host, and then all its descendants.
func (r *run) family() []int {
	children := map[string][]int{}
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		pid := atoi(r.t, filepath.Base(dir))
		parent := procStatus(pid, "PPid")
		children[parent] = append(children[parent], pid)
	}
	family := []int{r.cmd.Process.Pid}
	for i := 0; i < len(family); i++ {
		family = append(family, children[strconv.Itoa(family[i])]...)
	}
	return family
}

// wantGone checks that processes die within five seconds, and kills any that do not.
func (r *run) wantGone(pids []int) {
	r.t.Helper()
	deadline := time.Now().Add(5 * time.Second)
	for _, pid := range pids {
		if !within(time.Until(deadline), func() bool { return !isAlive(pid) }) {
			command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
			r.t.Errorf("process %d (%q) has outlived the host", pid, command)
			if process, err := os.FindProcess(pid); err == nil {
				_ = process.Kill() // it may have died since
			}
		}
	}
}

// wantFlat checks that the memory of the host and its children stops growing:
// that progress, from warmUp on, can double while none of them grows by much.
// Buffers may take a few doublings to fill, but a leak grows through all of them.
func (r *run) wantFlat(progress func() int, warmUp int) {
	r.t.Helper()
	const doublings = 4
	reach := func(goal int) {
		r.await(fmt.Sprint("progress to reach ", goal), func() bool { return progress() >= goal })
	}
	reach(warmUp)
	var growth []string
	for range doublings {
		before := map[int]int{}
		for _, pid := range r.family() {
			before[pid] = peakMemory(pid)
		}
		reach(2 * progress())
		grown := len(growth)
		for pid, was := range before {
			if now := peakMemory(pid); now > was+max(4<<20, was/4) {
				growth = append(growth, fmt.Sprintf("process %d: from %d to %d MiB", pid, was>>20, now>>20))
			}
		}
		if len(growth) == grown {
			return
		}
	}
	r.t.Fatalf("memory keeps growing (the host is %d):\n%s", r.cmd.Process.Pid, strings.Join(growth, "\n"))
}
