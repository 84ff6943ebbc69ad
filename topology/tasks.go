package topology

// A TaskID numbers one running instance of a component, from 1.
type TaskID int32

// MaxTasks is the most tasks a topology may have.
const MaxTasks = 65535

// A TaskRange is the consecutive task numbers of one component.
type TaskRange struct {
	First TaskID
	Count int
}

// Numbering gives each component's tasks, by component name.
type Numbering map[string]TaskRange
