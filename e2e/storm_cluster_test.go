//go:build linux

package e2e

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The tests in storm_*_test.go run a project on real Apache Storm and on polystorm.
// They are not parallel, since a starting JVM would starve the tests that keep time.

// mavenScripts is where a Maven project keeps the scripts of its shell components.
const mavenScripts = "src/main/resources/resources"

// newStormProject returns a project whose scripts are a folder of testdata/storm.
// They write to the folder that the config key "journal" names, because Storm runs
// them in a scratch folder of its own.
func newStormProject(t *testing.T, topology, testdata, scripts string) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir(), topology: strings.TrimPrefix(topology, "\n")}
	p.config = map[string]any{"journal": p.path("journal")}
	must(t, os.CopyFS(p.path(scripts), os.DirFS(filepath.Join("testdata/storm", testdata))))
	p.clearJournal()
	return p
}

func (p *project) clearJournal() {
	p.t.Helper()
	must(p.t, os.RemoveAll(p.path("journal")))
	must(p.t, os.Mkdir(p.path("journal"), 0o755))
}

// stormTool returns the path of something that `make storm` has installed.
func stormTool(name string) string { return filepath.Join(repo, ".tools/storm", name) }

// stormAdapters returns Storm's own storm.py, storm.rb and storm.js.
func stormAdapters() fs.FS { return os.DirFS(stormTool("resources")) }

// runOnStorm submits a Flux file through Flux to Storm's local mode, and ends the
// cluster once something has happened. The topology's jar holds the given resources.
func (p *project) runOnStorm(file string, resources []fs.FS, what string, happened func() bool, env ...string) {
	p.t.Helper()
	scratch := p.t.TempDir()
	jar := packJar(p.t, scratch, resources)
	cmd := exec.Command("java",
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", // these start soonest
		"-Djava.io.tmpdir="+scratch, "-Dstorm.jar="+jar,
		// Storm takes its resources from the first jar that has any.
		"-cp", strings.Join([]string{jar, stormTool("classes"), stormTool("jars/*"), stormTool("flux/*")}, ":"),
		"LocalFlux", "--no-splash", "--no-detail", p.path(file))
	r := &run{t: p.t, cmd: cmd, started: time.Now(), exited: make(chan struct{})}
	cmd.Dir, cmd.Env = scratch, append(environment(), env...)
	cmd.Stdout, cmd.Stderr = &r.stderr, &r.stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	must(p.t, cmd.Start())
	go func() {
		_ = cmd.Wait() // ProcessState tells the same
		close(r.exited)
	}()
	defer func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // Storm may have given up already
		r.cleanUp()
	}()
	r.await(what+" on Storm", happened)
}

// packJar does what a project's Maven build does: it merges folders into resources/.
func packJar(t *testing.T, dir string, resources []fs.FS) string {
	t.Helper()
	contents := t.TempDir()
	for _, folder := range resources {
		must(t, os.CopyFS(filepath.Join(contents, "resources"), folder))
	}
	file, err := os.Create(filepath.Join(dir, "topology.jar"))
	must(t, err)
	jar := zip.NewWriter(file)
	must(t, jar.AddFS(os.DirFS(contents)))
	must(t, jar.Close())
	must(t, file.Close())
	return file.Name()
}
