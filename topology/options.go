package topology

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// OptionPos returns where an option was written, or else where c was.
func (c *Component) OptionPos(key string) Pos {
	return cmp.Or(c.Options[key].Pos, c.Pos)
}

// DecodeOptions fills the struct that into points to from c.Options, and reports
// unknown keys and values of the wrong type. Fields are named by their `yaml`
// tags, and keep what they hold unless a valid option replaces it.
//
// A field may be a string, bool, int, float64, time.Duration, map[string]string
// or []string, which also takes a single string. Any other type is a mistake in
// the built-in, and panics.
func (c *Component) DecodeOptions(into any) Problems {
	fields, names := taggedFields(reflect.ValueOf(into).Elem())
	var problems Problems
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		option := c.Options[key]
		if field, ok := fields[key]; !ok {
			problems.Addf(c.OptionPos(key), "%s has an unknown key %q%s; %s",
				c, key, DidYouMean(key, slices.Concat(names, componentKeys(c.Kind))), optionsOf(c.Use, names))
		} else if want, ok := setOption(field, option); !ok {
			problems.mismatch(c.OptionPos(key), keyOf(c, key), describe(option.Value), want)
		}
	}
	problems.Sort()
	return problems
}

func taggedFields(options reflect.Value) (fields map[string]reflect.Value, names []string) {
	fields = map[string]reflect.Value{}
	for _, field := range reflect.VisibleFields(options.Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
			fields[name] = options.FieldByIndex(field.Index)
			names = append(names, name)
		}
	}
	return fields, names
}

func optionsOf(builtin string, names []string) string {
	if len(names) == 0 {
		return fmt.Sprintf("%q takes no options", builtin)
	}
	return fmt.Sprintf("the options of %q are: %s", builtin, list(names))
}

// setOption stores option in field if it fits. want describes what would.
func setOption(field reflect.Value, option Option) (want string, ok bool) {
	value, spelled := option.Value, option.spelled
	if spelled == nil {
		spelled = value
	}
	var decoded any
	switch kind := field.Kind(); {
	case field.Type() == reflect.TypeFor[time.Duration]():
		want = wantDuration(value)
		decoded, ok = asDuration(value)
	case kind == reflect.String:
		want = "a string"
		decoded, ok = asText(spelled)
	case kind == reflect.Bool:
		want = "true or false"
		decoded, ok = value.(bool)
	case kind == reflect.Int:
		want = "a whole number"
		decoded, ok = asInt(value)
	case kind == reflect.Float64:
		want = "a number"
		decoded, ok = asFloat(value)
	case kind == reflect.Slice:
		want = "a string or a list of strings"
		decoded, ok = asTexts(spelled)
	case kind == reflect.Map:
		want = "a map of names to strings"
		decoded, ok = asTextMap(spelled)
	default:
		panic(fmt.Sprintf("topology: an option cannot be of type %s", field.Type()))
	}
	if ok {
		field.Set(reflect.ValueOf(decoded).Convert(field.Type()))
	}
	return want, ok
}

// componentKeys lists the keys of a component that are not options.
func componentKeys(kind Kind) []string {
	keys := []string{"run", "use", "env", "config", "parallelism", "outputs", "accelerate"}
	if kind == Spout {
		return append(keys, "activate")
	}
	return append(keys, "inputs", "tick", "stateless")
}
