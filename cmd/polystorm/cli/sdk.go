package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// unpackSDK returns a folder that holds the files of sdk. It is kept in the cache
// under the hash of its content, so that the interpreter's compiled files are too.
// Where there is no cache to write to, it is a temporary folder that remove deletes.
func unpackSDK(sdk fs.FS, name, cacheDir string) (dir string, remove func(), err error) {
	if dir, err = unpackCached(sdk, name, cacheDir); err == nil {
		return dir, func() {}, nil
	}
	if dir, err = unpackFresh(sdk, ""); err != nil {
		return "", nil, fmt.Errorf("cannot unpack the %s SDK: %w; set --cache-dir to a folder you can write to", name, err)
	}
	return dir, func() { _ = os.RemoveAll(dir) }, nil
}

func unpackCached(sdk fs.FS, name, cacheDir string) (string, error) {
	if cacheDir == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		cacheDir = filepath.Join(userCache, "polystorm")
	}
	cacheDir, err := filepath.Abs(cacheDir)
	if err != nil {
		return "", err
	}
	paths, sum, err := inventory(sdk)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cacheDir, fmt.Sprintf("%s-%x", name, sum[:8]))
	if hasAll(dir, paths) {
		return dir, nil
	}
	if err := os.MkdirAll(cacheDir, 0o700); err != nil {
		return "", err
	}
	fresh, err := unpackFresh(sdk, cacheDir)
	if err != nil {
		return "", err
	}
	// The rename fails if another run got there first, or if a cleaner has left half of it.
	if err := os.Rename(fresh, dir); err != nil {
		if err = errors.Join(err, os.RemoveAll(fresh)); !hasAll(dir, paths) {
			return "", err
		}
	}
	return dir, nil
}

func unpackFresh(sdk fs.FS, parent string) (string, error) {
	dir, err := os.MkdirTemp(parent, "polystorm-sdk-")
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, sdk); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, nil
}

// inventory lists the files of sdk, and hashes their names and content.
func inventory(sdk fs.FS) (paths []string, sum []byte, err error) {
	hash := sha256.New()
	err = fs.WalkDir(sdk, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(sdk, path)
		paths = append(paths, path)
		hash.Write(fmt.Appendf(nil, "%s %d %s", path, len(content), content))
		return err
	})
	return paths, hash.Sum(nil), err
}

func hasAll(dir string, paths []string) bool {
	for _, path := range paths {
		if _, err := os.Stat(filepath.Join(dir, path)); err != nil {
			return false
		}
	}
	return true
}
