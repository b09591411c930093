package modules

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
)

// repair is one part of a fix. Its effect is empty when it is safe.
type repair struct {
	title, effect string
	change        edit.Change
}

func (r repair) possible() bool { return r.title != "" }

// ifPossible returns no repair when the code is not written in a way that lets it be made.
func (r repair) ifPossible() repair {
	if !r.change.Possible() {
		return repair{}
	}
	return r
}

// joined returns repairs as one fix, so that neighbouring lines are aligned once, or nil if none is possible.
func joined(repairs []repair) *analysis.Fix {
	var titles, effects []string
	var changes []edit.Change
	for _, r := range repairs {
		if !r.possible() {
			continue
		}
		changes = append(changes, r.change)
		if !slices.Contains(titles, r.title) {
			titles = append(titles, r.title)
		}
		if r.effect != "" && !slices.Contains(effects, r.effect) {
			effects = append(effects, r.effect)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return analysis.Unsafe(strings.Join(titles, "; "), strings.Join(effects, "; "), changes...)
}

func repairInputs(refusals []refusal) *analysis.Fix {
	repairs := make([]repair, len(refusals))
	for i, r := range refusals {
		repairs[i] = r.repair
	}
	return joined(repairs)
}

func rename(call *model.Installed, name string, successor facts.Successor) repair {
	if successor.Name == "" {
		return repair{}
	}
	r := repair{title: "Give the inputs their new names", change: call.RenameInput(name, successor)}
	if successor.Note != "" {
		r.effect = "in " + successor.Name + ", " + successor.Note
	}
	return r.ifPossible()
}
