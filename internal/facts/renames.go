package facts

import "cmp"

// A renameStep is what one major renamed in one folder.
type renameStep struct {
	Module  string                       `yaml:"module"`
	Folder  string                       `yaml:"folder"`
	Was     string                       `yaml:"was"`
	Major   int                          `yaml:"major"`
	Inputs  map[string]string            `yaml:"inputs"`
	Outputs map[string]string            `yaml:"outputs"`
	Notes   map[string]string            `yaml:"notes"`
	Also    map[string]map[string]string `yaml:"also"`
}

var (
	renameSteps         = lazy[[]renameStep]("renames")
	submoduleSuccessors = lazy[map[string]map[string]string]("submodule-successors")
)

// Successor is what became of an input of an earlier major.
type Successor struct {
	// Name is the input in this release; empty when nothing replaces it one for one.
	Name string
	// Note is what else the user must know. With one, the rename is not a safe fix.
	Note string
	// Also holds the arguments that keep the old behaviour: name to HCL expression.
	Also map[string]string
}

// steps lists the renames that lead up to this release, oldest first.
func (i Interface) steps() []renameStep {
	var steps []renameStep
	for _, step := range renameSteps() {
		if i.is(step.Module, step.Folder) && step.Major <= i.release.Version.Major() {
			steps = append(steps, step)
		}
	}
	return steps
}

func (i Interface) is(pkg, subdir string) bool {
	return i.release.module != nil && i.release.module.Package == pkg && i.dir == folder(subdir)
}

// InputSuccessor follows an input of an earlier major through every rename up to this release.
func (i Interface) InputSuccessor(old string) Successor {
	var s Successor
	name := old
	for _, step := range i.steps() {
		s.Note = cmp.Or(step.Notes[name], s.Note)
		if also, ok := step.Also[name]; ok {
			s.Also = also
		}
		name = cmp.Or(step.Inputs[name], name)
	}
	if _, exists := i.Input(name); exists && name != old {
		s.Name = name
	}
	return s
}

// OutputSuccessor follows an output of an earlier major through every rename up to this release.
func (i Interface) OutputSuccessor(old string) (string, bool) {
	name := old
	for _, step := range i.steps() {
		name = cmp.Or(step.Outputs[name], name)
	}
	if name == old || !i.HasOutput(name) {
		return "", false
	}
	return name, true
}

// SubmoduleSuccessor names the folder that took over from a removed one.
func (m *ModuleFacts) SubmoduleSuccessor(subdir string) (string, bool) {
	successor, ok := submoduleSuccessors()[m.Package][folder(subdir)]
	return successor, ok
}

// EarlierFolder returns the name that the folder had before a major renamed it.
func (i Interface) EarlierFolder() (string, bool) {
	for _, step := range i.steps() {
		if step.Was != "" {
			return step.Was, true
		}
	}
	return "", false
}
