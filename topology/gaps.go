package topology

// gaps records the keys whose values are unknown because of a mistake that has
// been reported. Validation draws no conclusions from them, so that one mistake
// gives one message.
type gaps map[gap]bool

// A gap is a key of a component, or of the topology if component is nil.
type gap struct {
	component *Component
	key       string
}

func (g gaps) add(c *Component, key string) { g[gap{c, key}] = true }

func (g gaps) has(c *Component, key string) bool { return g[gap{c, key}] }

// addMisspelt records the key among known that wrong was probably meant to be.
func (g gaps) addMisspelt(c *Component, wrong string, known []string) {
	if key, ok := nearest(wrong, known); ok {
		g.add(c, key)
	}
}
