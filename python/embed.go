// Package python carries the Python SDK inside the binary.
package python

import "embed"

// SDK holds the folder polystorm, which is the importable package, and
// sitecustomize.py, which offers the stand-ins in it under their own names.
//
//go:embed sitecustomize.py polystorm/*.py polystorm/py.typed
//go:embed polystorm/standins/*.py polystorm/standins/*/*.py polystorm/standins/*/*/*.py
var SDK embed.FS
