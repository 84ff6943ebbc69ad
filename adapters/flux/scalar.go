package flux

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strings"
)

// The scalars on which Flux's YAML 1.1 differs from ours.
var (
	yes         = regexp.MustCompile(`^(yes|Yes|YES|on|On|ON)$`)
	no          = regexp.MustCompile(`^(no|No|NO|off|Off|OFF)$`)
	octal       = regexp.MustCompile(`^[-+]?0_*[0-7][0-7_]*$`)
	newerPrefix = regexp.MustCompile(`^[-+]?0[oOXB]`)
	sexagesimal = regexp.MustCompile(`^[-+]?([1-9][\d_]*(:[0-5]?\d)+|\d[\d_]*(:[0-5]?\d)+\.\d+)$`)
	paddedFloat = regexp.MustCompile(`^[-+]?0[\d_]+\.\d+$`)
)

// plainScalar is a topology.Dialect's Plain.
func plainScalar(text string) (value any, differs bool) {
	digits := strings.ReplaceAll(text, "_", "")
	switch {
	case yes.MatchString(text):
		return true, true
	case no.MatchString(text):
		return false, true
	case newerPrefix.MatchString(text):
		return text, true
	case octal.MatchString(text):
		n, _ := new(big.Int).SetString(digits, 8)
		return json.Number(n.String()), true
	case sexagesimal.MatchString(text), paddedFloat.MatchString(text):
		return fromBase60(digits), true
	}
	return nil, false
}

// fromBase60 reads 1:30.5 as 90.5, and so also 01.5 as 1.5.
func fromBase60(text string) json.Number {
	whole, fraction, hasFraction := strings.Cut(strings.TrimLeft(text, "+-"), ".")
	total := new(big.Int)
	for part := range strings.SplitSeq(whole, ":") {
		n, _ := new(big.Int).SetString(part, 10)
		total.Add(total.Mul(total, big.NewInt(60)), n)
	}
	number := total.String()
	if hasFraction {
		number += "." + fraction
	}
	if text[0] == '-' {
		number = "-" + number
	}
	return json.Number(number)
}
