package flux

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/polystorm/polystorm/topology"
)

var (
	buildFiles = []string{"pom.xml", "project.clj", "build.gradle", "build.gradle.kts"}
	// jarFolders are those of a project whose content a build puts at the top of the jar.
	jarFolders = []string{"src/main/resources", "multilang", "src/main/multilang", "src/multilang", "resources", "src/test/resources", "."}
)

// A layout finds, in a source tree, the files that Flux finds in a topology's jar.
type layout struct {
	// dir is the absolute folder of the topology file.
	dir string
	// classpath lists the folders that may stand for the top of the jar.
	classpath []string
}

func newLayout(path string) (layout, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return layout{}, err
	}
	place := layout{dir: dir}
	for _, root := range slices.Compact([]string{dir, projectRoot(dir)}) {
		for _, folder := range jarFolders {
			place.classpath = append(place.classpath, filepath.Join(root, folder))
		}
	}
	return place, nil
}

// projectRoot returns the nearest folder from dir upwards that has a build file, or else dir.
func projectRoot(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if countIn(root, buildFiles) > 0 {
			return root
		}
	}
	return dir
}

// scriptDir returns the children's working directory, which on Storm is the jar's
// resources folder: the first candidate that holds most of what their commands name.
func (place layout) scriptDir(components []*topology.Component) string {
	var arguments []string
	for _, c := range components {
		arguments = append(arguments, c.Run...)
	}
	return slices.MaxFunc(place.scriptDirs(), func(a, b string) int {
		return countIn(a, arguments) - countIn(b, arguments)
	})
}

// scriptDirs returns the candidates for scriptDir.
func (place layout) scriptDirs() (candidates []string) {
	for _, top := range place.classpath {
		if dir := filepath.Join(top, "resources"); exists(dir) && !slices.Contains(candidates, dir) {
			candidates = append(candidates, dir)
		}
	}
	if !slices.Contains(candidates, place.dir) {
		candidates = append(candidates, place.dir)
	}
	return candidates
}

// findInclude looks where Flux does, and then beside the topology file.
func (place layout) findInclude(name string, resource bool) (string, error) {
	candidates, searched := []string{name}, "the current folder"
	if resource {
		candidates, searched = nil, "the project's resource folders, such as src/main/resources,"
		for _, top := range place.classpath {
			candidates = append(candidates, filepath.Join(top, name))
		}
	}
	candidates = append(candidates, filepath.Join(place.dir, name))
	if i := slices.IndexFunc(candidates, exists); i >= 0 {
		return candidates[i], nil
	}
	return "", fmt.Errorf("the included file %q is neither in %s nor beside the topology; correct its path", name, searched)
}

// countIn returns how many of names are in dir.
func countIn(dir string, names []string) (count int) {
	for _, name := range names {
		if exists(filepath.Join(dir, name)) {
			count++
		}
	}
	return count
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
