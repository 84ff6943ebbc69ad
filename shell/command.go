package shell

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/polystorm/polystorm/tuple"
)

// Options is what all children are given, whatever their topology says.
type Options struct {
	// SearchPaths maps a variable such as PYTHONPATH to a folder to add at its end.
	SearchPaths map[string]string
}

// command returns the command for a task's child.
func (o Options) command(task tuple.Task) (*exec.Cmd, error) {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	env["PWD"] = task.Topology.Dir
	maps.Copy(env, task.Settings.Environment)
	maps.Copy(env, task.Component.Env)
	for name, dir := range o.SearchPaths {
		if env[name] != "" {
			dir = env[name] + string(os.PathListSeparator) + dir
		}
		env[name] = dir
	}

	path, err := findProgram(task.Component.Run[0], task.Topology.Dir, env["PATH"])
	if err != nil {
		return nil, err
	}
	cmd := &exec.Cmd{Path: path, Args: task.Component.Run, Dir: task.Topology.Dir}
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd, nil
}

// findProgram looks a program up as the child's own shell would: from its folder
// and on its PATH, where package exec would use the host's.
func findProgram(name, dir, searchPath string) (string, error) {
	lookIn := func(path string) (string, error) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		path, err := filepath.Abs(path)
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
	return "", fmt.Errorf("%q is not on the PATH; install it, or give its path, such as ./%s", name, name)
}
