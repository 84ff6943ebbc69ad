package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/polystorm/polystorm/host"
)

// A logHandler writes records for people:
//
//	12:00:01 warning: bolt "split" task 4: the message key=value
type logHandler struct {
	out   io.Writer
	level slog.Level
	// task is the value of host.TaskKey, and attrs the other attributes, formatted.
	task, attrs, group string
}

func (h *logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

func (h *logHandler) WithGroup(name string) slog.Handler {
	with := *h
	with.group += name + "."
	return &with
}

func (h *logHandler) WithAttrs(attrs []slog.Attr) slog.Handler { return h.with(attrs) }

func (h *logHandler) with(attrs []slog.Attr) *logHandler {
	with := *h
	for _, a := range attrs {
		if a.Key == host.TaskKey && with.task == "" {
			with.task = a.Value.String() + ": "
		} else {
			with.attrs += fmt.Sprintf(" %s%s=%v", h.group, a.Key, a.Value.Resolve())
		}
	}
	return &with
}

func (h *logHandler) Handle(_ context.Context, r slog.Record) error {
	h = h.with(slices.Collect(r.Attrs))
	severity := ""
	if r.Level >= slog.LevelError {
		severity = "error: "
	} else if r.Level >= slog.LevelWarn {
		severity = "warning: "
	}
	// Indenting further lines keeps a message from passing for another record.
	text := strings.ReplaceAll(strings.TrimRight(r.Message, "\r\n")+h.attrs, "\n", "\n    ")
	_, err := io.WriteString(h.out, r.Time.Format(time.TimeOnly)+" "+severity+printable(h.task+text)+"\n")
	return err
}

// printable keeps text from users' data and programs from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
