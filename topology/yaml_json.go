package topology

import (
	"cmp"
	"encoding/json"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// value returns n as JSON would hold it.
func (r *reader) value(n *yaml.Node) any {
	return convert(n, func(leaf *yaml.Node) any {
		value := r.scalar(leaf)
		if _, isText := value.(string); isText && leaf.ShortTag() == "!!float" && !zeroPadded.MatchString(leaf.Value) {
			r.problems.Addf(r.pos(leaf), "%s is not a number that JSON can carry; put it in quotes to pass it as text", leaf.Value)
		}
		return value
	})
}

// scalar is like the function, but in the reader's dialect.
func (r *reader) scalar(n *yaml.Node) any {
	if r.dialect.Plain != nil && n.Style == 0 {
		if value, differs := r.dialect.Plain(n.Value); differs {
			return value
		}
	}
	return scalar(n)
}

// spelling is like value, but numbers and booleans stay as they were written.
func spelling(n *yaml.Node) any {
	return convert(n, func(leaf *yaml.Node) any {
		if isNull(leaf) {
			return nil
		}
		return leaf.Value
	})
}

func convert(n *yaml.Node, leaf func(*yaml.Node) any) any {
	switch n.Kind {
	case yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i] = convert(item, leaf)
		}
		return items
	case yaml.MappingNode:
		values := map[string]any{}
		for key, value := range entries(n) {
			values[key.Value] = convert(value, leaf)
		}
		return values
	default:
		return leaf(n)
	}
}

var (
	jsonNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	// YAML's versions disagree on whether 0755 is octal, so it stays text.
	zeroPadded = regexp.MustCompile(`^[-+]?0[\d_]`)
	// decimal matches the other ways to write a number: +1, .5 and 5. among them.
	decimal = regexp.MustCompile(`^(?:\+|(-))?(\d*)(?:(\.)(\d*))?([eE][-+]?\d+)?$`)
)

// scalar returns nil, a bool, a json.Number with all its digits, or else the
// text as written, which is how dates stay as they are.
func scalar(n *yaml.Node) any {
	switch tag := n.ShortTag(); {
	case isNull(n):
		return nil
	case tag == "!!bool":
		if value, err := strconv.ParseBool(n.Value); err == nil {
			return value
		}
	case n.Style == 0 && jsonNumber.MatchString(n.Value): // Even one too large for the library.
		return json.Number(n.Value)
	case (tag == "!!int" || tag == "!!float") && !zeroPadded.MatchString(n.Value):
		if number := respell(n.Value); jsonNumber.MatchString(number) {
			return json.Number(number)
		}
	}
	return n.Value
}

// respell writes one of YAML's numbers as JSON does, or returns "".
func respell(number string) string {
	number = strings.ReplaceAll(number, "_", "")
	if whole, ok := new(big.Int).SetString(number, 0); ok {
		return whole.String()
	}
	parts := decimal.FindStringSubmatch(number)
	if parts == nil || parts[2]+parts[4] == "" {
		return ""
	}
	sign, whole, point, fraction, exponent := parts[1], parts[2], parts[3], parts[4], parts[5]
	if point != "" {
		fraction = cmp.Or(fraction, "0")
	}
	return sign + cmp.Or(whole, "0") + point + fraction + exponent
}
