package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/term"
)

// A console keeps a live panel at the foot of a terminal, below whatever else is
// written there. If stderr is no terminal, it only keeps writes whole.
type console struct {
	in, out, errs *os.File
	// typing is true once input is read from the terminal, whose echo a panel would erase.
	typing atomic.Bool

	mu sync.Mutex
	// panelLines is how many lines of the panel are on the screen.
	panelLines int
}

func newConsole(in, out, errs *os.File) *console { return &console{in: in, out: out, errs: errs} }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// canShowPanel is false if stdout is a pipe, whose reader may write to the same
// terminal: erasing the panel would then erase its lines.
func (c *console) canShowPanel() bool {
	info, err := c.out.Stat()
	return isTerminal(c.errs) && os.Getenv("TERM") != "dumb" && err == nil && info.Mode()&os.ModeNamedPipe == 0
}

func (c *console) stdin() io.Reader {
	if isTerminal(c.in) {
		return keyboard{c}
	}
	return c.in
}

type keyboard struct{ *console }

func (k keyboard) Read(buf []byte) (int, error) {
	k.typing.Store(true)
	return k.in.Read(buf)
}

func (c *console) stderr() io.Writer { return abovePanel{c, c.errs} }

func (c *console) stdout() io.Writer {
	if isTerminal(c.out) {
		return abovePanel{c, c.out}
	}
	return c.out
}

// show replaces the panel. It is cut to fit, since a wrapped line could not be erased.
func (c *console) show(panel []string) {
	width, height, err := term.GetSize(int(c.errs.Fd()))
	if err != nil || width < 2 || height < 2 {
		width, height = 80, 24
	}
	panel = panel[:min(len(panel), height-1)]
	c.mu.Lock()
	defer c.mu.Unlock()
	var text strings.Builder
	text.WriteString(c.erasure())
	for _, line := range panel {
		fmt.Fprintf(&text, "%.*s\n", width-1, line)
	}
	_, _ = io.WriteString(c.errs, text.String())
	c.panelLines = len(panel)
}

// erasure returns the codes that erase the panel, and counts it as gone.
func (c *console) erasure() string {
	lines := c.panelLines
	if c.panelLines = 0; lines == 0 {
		return ""
	}
	return fmt.Sprintf("\r\x1b[%dA\x1b[J", lines)
}

// abovePanel writes whole lines. The panel comes back when it is next shown.
type abovePanel struct {
	*console
	to io.Writer
}

func (w abovePanel) Write(lines []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if erasure := w.erasure(); erasure != "" {
		_, _ = io.WriteString(w.errs, erasure)
	}
	return w.to.Write(lines)
}
