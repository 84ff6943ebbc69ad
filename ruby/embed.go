// Package ruby carries the Ruby SDK inside the binary.
package ruby

import "embed"

// SDK holds the folder lib, which belongs on Ruby's load path.
//
//go:embed lib
var SDK embed.FS
