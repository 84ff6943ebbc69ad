// Command polystorm runs Storm topologies whose spouts and bolts are programs in
// any language.
package main

import "github.com/polystorm/polystorm/cmd/polystorm/cli"

func main() { cli.Main() }
