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
	newerOctal  = regexp.MustCompile(`^[-+]?0o`)
	sexagesimal = regexp.MustCompile(`^[-+]?[1-9][\d_]*(:[0-5]?\d)+$`)
)

// plainScalar is a topology.Dialect's Plain.
func plainScalar(text string) (value any, differs bool) {
	digits := strings.ReplaceAll(text, "_", "")
	switch {
	case yes.MatchString(text):
		return true, true
	case no.MatchString(text):
		return false, true
	case newerOctal.MatchString(text):
		return text, true
	case octal.MatchString(text):
		n, _ := new(big.Int).SetString(digits, 8)
		return json.Number(n.String()), true
	case sexagesimal.MatchString(text):
		return fromBase60(digits), true
	}
	return nil, false
}

// fromBase60 reads 1:30 as 90.
func fromBase60(text string) json.Number {
	total := new(big.Int)
	for part := range strings.SplitSeq(strings.TrimLeft(text, "+-"), ":") {
		n, _ := new(big.Int).SetString(part, 10)
		total.Add(total.Mul(total, big.NewInt(60)), n)
	}
	if text[0] == '-' {
		total.Neg(total)
	}
	return json.Number(total.String())
}
