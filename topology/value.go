package topology

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"
	"unicode/utf8"
)

// The functions here read the values of a Config or an Option. A file yields
// json.Number, []any and map[string]any; Go code may use its own types too.

func asFloat(value any) (float64, bool) {
	switch n := value.(type) {
	case json.Number:
		f, err := n.Float64()
		return f, err == nil
	case time.Duration: // Its count of nanoseconds is never the number meant.
		return 0, false
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

// asInt refuses what a float64 may have rounded.
func asInt(value any) (int, bool) {
	f, ok := asFloat(value)
	if !ok || f != math.Trunc(f) || math.Abs(f) >= min(1<<53, math.MaxInt) {
		return 0, false
	}
	return int(f), true
}

// asText takes any scalar, so that a path or a column may be called 2024.
func asText(value any) (string, bool) {
	switch value.(type) {
	case string, json.Number, bool, int, int64, float64:
		return fmt.Sprint(value), true
	}
	return "", false
}

// asTexts takes a list of scalars, or just one.
func asTexts(value any) ([]string, bool) {
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		text, ok := asText(value)
		return []string{text}, ok
	}
	texts := make([]string, list.Len())
	for i := range texts {
		var ok bool
		if texts[i], ok = asText(list.Index(i).Interface()); !ok {
			return nil, false
		}
	}
	return texts, true
}

func asTextMap(value any) (map[string]string, bool) {
	entries := reflect.ValueOf(value)
	if entries.Kind() != reflect.Map || entries.Type().Key().Kind() != reflect.String {
		return nil, false
	}
	texts := make(map[string]string, entries.Len())
	for key, entry := range entries.Seq2() {
		var ok bool
		if texts[key.String()], ok = asText(entry.Interface()); !ok {
			return nil, false
		}
	}
	return texts, true
}

// asDuration needs a unit: nobody can tell what a bare 5 means.
func asDuration(value any) (time.Duration, bool) {
	switch v := value.(type) {
	case time.Duration:
		return v, true
	case string, json.Number:
		d, err := time.ParseDuration(fmt.Sprint(v))
		return d, err == nil
	}
	return 0, false
}

// wantDuration says what to write in place of a value that asDuration refused.
func wantDuration(value any) string {
	if _, ok := asFloat(value); ok {
		return fmt.Sprintf("a duration with a unit, such as %vs or %[1]vms", value)
	}
	return "a duration with a unit, such as 250ms, 5s or 1h30m"
}

// describe shows a value in a message.
func describe(value any) string {
	if text, ok := value.(string); ok {
		const longest = 60 // A file that is not a topology may be one long string.
		if utf8.RuneCountInString(text) > longest {
			return fmt.Sprintf("%.*q...", longest, text)
		}
		return strconv.Quote(text)
	}
	switch reflect.ValueOf(value).Kind() {
	case reflect.Invalid:
		return "empty"
	case reflect.Slice:
		return "a list"
	case reflect.Map:
		return "a map"
	default:
		return fmt.Sprint(value)
	}
}
