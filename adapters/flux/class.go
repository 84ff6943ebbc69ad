package flux

import (
	"slices"
	"strings"

	"github.com/polystorm/polystorm/adapters/stock"
	"github.com/polystorm/polystorm/topology"
)

const stormPackage = "org.apache.storm."

// The Java classes whose arguments mean something here.
const (
	shellSpoutClass = stormPackage + "flux.wrappers.spouts.FluxShellSpout"
	shellBoltClass  = stormPackage + "flux.wrappers.bolts.FluxShellBolt"
	wordSpoutClass  = stormPackage + "testing.TestWordSpout"
	fieldsClass     = stormPackage + "tuple.Fields"
	partialKeyClass = stormPackage + "grouping.PartialKeyGrouping"
	firstNClass     = stormPackage + "testing.NGrouping"
)

// printUse names the built-in that stands in for the classes which only show tuples.
const printUse = "print"

// A class is a Java spout or bolt that can run without a JVM.
type class struct {
	name string
	kind topology.Kind
	// use is the built-in that stands in for it. The shell wrappers have none.
	use string
}

// classes has first, of those that share a built-in, the one to export it as.
var classes = []class{
	{shellSpoutClass, topology.Spout, ""},
	{shellBoltClass, topology.Bolt, ""},
	{wordSpoutClass, topology.Spout, stock.RandomWords},
	{stormPackage + "testing.TestWordCounter", topology.Bolt, stock.CountWords},
	{stormPackage + "testing.TestGlobalCount", topology.Bolt, stock.CountTuples},
	{stormPackage + "flux.wrappers.bolts.LogInfoBolt", topology.Bolt, printUse},
	{stormPackage + "flux.examples.TestPrintBolt", topology.Bolt, printUse},
	{stormPackage + "starter.bolt.PrinterBolt", topology.Bolt, printUse},
}

func findClass(match func(class) bool) (class, bool) {
	if i := slices.IndexFunc(classes, match); i >= 0 {
		return classes[i], true
	}
	return class{}, false
}

// currentName returns a class's name since Storm 1.0.
func currentName(name string) string {
	for _, old := range []string{"backtype.storm.", "storm."} {
		if rest, ok := strings.CutPrefix(name, old); ok {
			return stormPackage + rest
		}
	}
	return name
}

func shellClass(kind topology.Kind) string {
	if kind == topology.Spout {
		return shellSpoutClass
	}
	return shellBoltClass
}

func simpleName(class string) string { return class[strings.LastIndex(class, ".")+1:] }
