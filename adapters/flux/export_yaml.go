package flux

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The YAML is written here, not by a library, because text must also survive
// Flux's substitution. That takes an escape which no library would choose.

// A mapping is a YAML map that keeps its order.
type mapping []pair

type pair struct {
	key   string
	value any
}

// block writes m with a line for each key. It leaves out mappings, and lists of
// them, that are empty.
func (m mapping) block() string {
	var text strings.Builder
	for _, p := range m {
		var nested string
		switch value := p.value.(type) {
		case mapping:
			nested = value.block()
		case []mapping:
			for _, item := range value {
				nested += "- " + strings.TrimLeft(indent(item.block()), " ")
			}
		default:
			fmt.Fprintf(&text, "%s: %s\n", quote(p.key), flow(value))
		}
		if nested != "" {
			fmt.Fprintf(&text, "%s:\n%s", quote(p.key), indent(nested))
		}
	}
	return text.String()
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  ") + "\n"
}

// flow writes on one line a value that JSON can hold.
func flow(value any) string {
	var items []string
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Slice:
		for _, item := range v.Seq2() {
			items = append(items, flow(item.Interface()))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case reflect.Map:
		for key, item := range v.Seq2() {
			items = append(items, quote(fmt.Sprint(key))+": "+flow(item.Interface()))
		}
		slices.Sort(items)
		return "{" + strings.Join(items, ", ") + "}"
	}
	if text, ok := value.(string); ok {
		return quote(text)
	}
	text, _ := json.Marshal(value) // Validation has tried that.
	return string(text)
}

var (
	word    = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)
	keyword = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)
)

// quote writes text so that it stays text. It uses only ASCII, since Flux reads
// files in the JVM's default encoding.
func quote(text string) string {
	if word.MatchString(text) && !keyword.MatchString(text) {
		return text
	}
	return strings.ReplaceAll(strconv.QuoteToASCII(text), "${", `\x24{`)
}
