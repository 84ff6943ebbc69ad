package script

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/polystorm/polystorm/topology"
)

type language struct {
	interpreter string
	// lastLine is how a script hands over its topology.
	lastLine string
	// frame matches a line of a stack trace, given the pattern of a file's name.
	frame string
	// innermostLast says that traces end with the call that failed.
	innermostLast bool
}

// languages goes by file extension.
var languages = map[string]language{
	".py": {"python3", "topology.run()", `File "(?:[^"\n]*/)?%s", line (\d+)`, true},
	".rb": {"ruby", "Polystorm.topology { ... }.run", `(?m)(?:^|[\s/])%s:(\d+):(?:in | syntax error)`, false},
}

// blame returns the innermost line of file in the stack trace that output holds, if any.
func blame(file, output string) topology.Pos {
	pos := topology.Pos{File: file}
	language, ok := languages[filepath.Ext(file)]
	if !ok {
		return pos
	}
	frame, err := regexp.Compile(fmt.Sprintf(language.frame, regexp.QuoteMeta(filepath.Base(file))))
	if err != nil { // The name is not UTF-8.
		return pos
	}
	for _, match := range frame.FindAllStringSubmatch(output, -1) {
		if pos.Line == 0 || language.innermostLast {
			pos.Line, _ = strconv.Atoi(match[1])
		}
	}
	return pos
}
