//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// long says that heavy tests run at full size.
var long = os.Getenv("POLYSTORM_TEST_LONG") != ""

// Paths that TestMain sets.
var repo, binary, cacheDir string

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) error {
	scratch, err := os.MkdirTemp("", "polystorm-e2e-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if repo, err = filepath.Abs(".."); err != nil {
		return err
	}
	binary, cacheDir = filepath.Join(scratch, "polystorm"), filepath.Join(scratch, "cache")

	race := fmt.Sprintf("-race=%t", raceEnabled() && !long)
	for _, argv := range [][]string{{"make", "test-tools"}, {"go", "build", race, "-o", binary, "./cmd/polystorm"}} {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir = repo
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), err, output)
		}
	}
	m.Run()
	return nil
}

func raceEnabled() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// environment returns a user's variables, with the test tools first on the PATH.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "PYTHON") || strings.HasPrefix(entry, "POLYSTORM_")
	})
	return append(env,
		"PATH="+filepath.Join(repo, ".tools/venv/bin")+":"+os.Getenv("PATH"),
		"TERM=xterm",
		"GORACE=atexit_sleep_ms=0",
	)
}

// scaled returns the size of a heavy test.
func scaled(normal, full int) int {
	if long {
		return full
	}
	return normal
}
