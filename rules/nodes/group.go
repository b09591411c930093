package nodes

import (
	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/value"
)

// isCreated reports whether the apply creates the group, be it new or the successor of one that it replaces.
func isCreated(p *analysis.Pass, g *model.Compute) bool {
	return p.IsNew(g) || len(g.Replacements(p.Base())) > 0
}

// templateOf returns the template as the nodes get it. A numbered version of one that exists may hold anything.
func templateOf(p *analysis.Pass, g *model.Compute) *model.Template {
	template := g.Template()
	var owner model.Subject = g
	if template.Resource != nil {
		owner = template.Resource
	}
	if template.Pinned && !p.IsNew(owner) {
		return template.Unseen()
	}
	return template
}

// templateNote points at the group's launch template, if that has a block of its own.
func templateNote(g *model.Compute) []analysis.Note {
	if template := g.Template(); template.Resource != nil {
		return []analysis.Note{{At: template.Resource.Args, Text: "the launch template"}}
	}
	return nil
}

// replacingFix is a fix that replaces an existing group. It is not offered where the successor's name would be taken.
func replacingFix(g *model.Compute, title, effect string, change edit.Change) *analysis.Fix {
	fix := analysis.Unsafe(title, effect, change)
	if !g.CreatesBeforeDestroy() {
		fix.Announces = []string{groupReplaced.ID}
	}
	return fix
}

// exceeds reports whether both numbers are known and the first is greater.
func exceeds(a, b value.Value) bool {
	first, firstKnown := a.Int()
	second, secondKnown := b.Int()
	return firstKnown && secondKnown && first > second
}

func firstWritten(a, b value.Value) value.Value {
	if a.Written() {
		return a
	}
	return b
}

// notesOn points at a value, unless it is left to its default.
func notesOn(v value.Value, text string) []analysis.Note {
	if !v.Written() {
		return nil
	}
	return []analysis.Note{{At: v, Text: text}}
}
