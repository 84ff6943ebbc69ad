// Package python carries the Python SDK inside the binary.
package python

import "embed"

// SDK holds the folder polystorm, which is the importable package.
//
//go:embed polystorm/*.py polystorm/py.typed
var SDK embed.FS
