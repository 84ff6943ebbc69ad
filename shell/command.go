package shell

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/polystorm/polystorm/topology"
)

// Options is what all children are given, whatever their topology says.
type Options struct {
	Additions []Addition
	// Accelerate is topology.Component.Accelerate for every child.
	Accelerate bool
	// OnStockLibrary, if set, is called when a child turns out to run on a library
	// for which there is a faster stand-in. It is called from many goroutines.
	OnStockLibrary func(c *topology.Component, library string)
}

// An Addition is an item for a variable that holds a list, such as PYTHONPATH.
type Addition struct {
	Variable, Separator, Item string
	// First puts it ahead of what the variable holds, and not after.
	First bool
}

// accelerateVariable tells the stand-ins to come ahead of the real libraries.
const accelerateVariable = "POLYSTORM_ACCELERATE"

// scriptName matches an argument that is surely a script for an interpreter.
var scriptName = regexp.MustCompile(`^[^-]\S*\.(py|rb|js|sh)$`)

// Check reports the components whose program is not to be found on this machine.
func (o Options) Check(t *topology.Topology) (problems topology.Problems) {
	for _, c := range t.Components {
		if c.Use != "" {
			continue
		}
		if _, err := o.command(t, c); err != nil {
			problems.Addf(c.Pos, "%s cannot start: %v", c, err)
		} else if len(c.Run) > 1 && scriptName.MatchString(c.Run[1]) {
			if _, err := os.Stat(inDir(t.Dir, c.Run[1])); err != nil {
				problems.Addf(c.Pos, "%s cannot start: %v; its folder is %s", c, err, t.Dir)
			}
		}
	}
	return problems
}

// command returns the command for a component's children.
func (o Options) command(t *topology.Topology, c *topology.Component) (*exec.Cmd, error) {
	env := map[string]string{}
	maps.Copy(env, t.Settings(c).Environment)
	maps.Copy(env, c.Env)
	o.Accelerate = o.Accelerate || c.Accelerate
	return o.Command(c.Run, t.Dir, env)
}

// Command returns a command that runs as a child would, in dir and with extra in
// its environment.
func (o Options) Command(argv []string, dir string, extra map[string]string) (*exec.Cmd, error) {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	env["PWD"] = dir
	maps.Copy(env, extra)
	if o.Accelerate {
		env[accelerateVariable] = "1"
	}
	for _, a := range o.Additions {
		switch old := env[a.Variable]; {
		case old == "":
			env[a.Variable] = a.Item
		case a.First:
			env[a.Variable] = a.Item + a.Separator + old
		default:
			env[a.Variable] = old + a.Separator + a.Item
		}
	}

	path, err := findProgram(argv[0], dir, env["PATH"])
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{Path: path, Args: argv, Dir: dir}
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd, nil
}

// findProgram looks a program up as the child's own shell would: from its folder
// and on its PATH, where package exec would use the host's.
func findProgram(name, dir, searchPath string) (string, error) {
	lookIn := func(path string) (string, error) {
		path, err := filepath.Abs(inDir(dir, path))
		if err != nil {
			return "", err
		}
		return exec.LookPath(path)
	}
	if strings.ContainsRune(name, filepath.Separator) {
		path, err := lookIn(name)
		if err != nil {
			return "", fmt.Errorf("%w; correct the path, and make the file executable or name its interpreter first", err)
		}
		return path, nil
	}
	for _, folder := range filepath.SplitList(searchPath) {
		if path, err := lookIn(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	if strings.Contains(name, " ") {
		return "", fmt.Errorf("%q is not on the PATH; separate a program and its arguments with commas", name)
	}
	return "", fmt.Errorf("%q is not on the PATH; install it, or give its path, such as ./%s", name, name)
}

func inDir(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
