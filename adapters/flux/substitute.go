package flux

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

var (
	placeholder = regexp.MustCompile(`\$\{[^{}]+}`)
	listElement = regexp.MustCompile(`^(.+)\[(\d+)]$`)
	comment     = regexp.MustCompile(`(^|\s)#.*`)
)

const envPrefix = "ENV-"

// substitute fills in placeholders. As in Flux it works on the text, so a value
// can become a number or a list.
func (l *loader) substitute(file string, text []byte) (filled []byte) {
	pos := topology.Pos{File: file}
	for line := range strings.Lines(string(text)) {
		pos.Line++
		code := comment.ReplaceAllString(line, "")
		filled = append(filled, placeholder.ReplaceAllStringFunc(line, func(written string) string {
			key := written[len("${") : len(written)-len("}")]
			value, found := l.lookUp(key)
			if found {
				return value
			}
			if strings.Contains(code, written) {
				l.reportUnfilled(pos, key)
			}
			return written
		})...)
	}
	return filled
}

func (l *loader) lookUp(key string) (value string, found bool) {
	if name, isEnv := strings.CutPrefix(key, envPrefix); isEnv && l.EnvFilter {
		return os.LookupEnv(name)
	}
	parts := listElement.FindStringSubmatch(key)
	if parts == nil {
		value, found = l.properties[key]
		return value, found
	}
	list, found := l.properties[parts[1]]
	elements := strings.Split(strings.Trim(list, "[] \t"), ",")
	index, err := strconv.Atoi(parts[2])
	if !found || err != nil || index >= len(elements) {
		return "", false
	}
	return strings.Trim(strings.TrimSpace(elements[index]), `"'`), true
}

// reportUnfilled warns where Flux carries on, and refuses where it fails.
func (l *loader) reportUnfilled(pos topology.Pos, key string) {
	name, isEnv := strings.CutPrefix(key, envPrefix)
	var remedy string
	switch {
	case isEnv && l.EnvFilter:
		remedy = fmt.Sprintf("set the variable %s", name)
	case isEnv:
		remedy = "pass --env-filter to take it from the environment"
	case l.Filter == "":
		remedy = "pass --filter with a properties file that sets it"
	default:
		remedy = "set it in " + l.Filter
	}
	if l.Filter != "" || isEnv && l.EnvFilter {
		l.warnf(pos, "${%s} has no value, and stays as written; %s", key, remedy)
	} else {
		l.problems.Addf(pos, "${%s} has no value; %s", key, remedy)
	}
}
