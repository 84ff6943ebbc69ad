// Package stormjs carries the stand-in for Storm's storm.js inside the binary. It
// has that library's public API, and speaks batch frames.
package stormjs

import "embed"

// Files holds hook.js, for Node's --require, and the stand-in that it loads on demand.
//
//go:embed hook.js package.json lib/*.js
var Files embed.FS
