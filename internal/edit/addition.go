package edit

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// addition is code that does not exist yet. Changes that share a missing parent meet in one.
type addition struct {
	key string
	// kind is that of the container that holds the children.
	kind     kind
	children []*addition
	// code is the expression of an addition without children, or the whole of a block without a key.
	code string
}

// child returns the child that equals want, adding it if need be. It is nil if the key is taken by something else.
func (a *addition) child(want addition) *addition {
	for _, child := range a.children {
		if child.key == want.key && child.kind == want.kind && child.code == want.code {
			return child
		}
		if child.key == want.key && want.key != "" {
			return nil
		}
	}
	a.children = append(a.children, &want)
	return &want
}

// isBlock reports whether the addition is a nested block.
func (a *addition) isBlock() bool { return a.kind == bodyKind }

// text returns the addition as a member of its container.
func (a *addition) text() string {
	switch {
	case a.key == "":
		return a.code
	case a.isBlock():
		return a.key + " " + a.expression()
	}
	return Key(a.key) + " = " + a.expression()
}

func (a *addition) expression() string {
	if a.code != "" {
		return a.code
	}
	var arguments, blocks []string
	for _, child := range a.children {
		if child.isBlock() {
			blocks = append(blocks, child.text())
		} else {
			arguments = append(arguments, child.text())
		}
	}
	if a.kind == listKind {
		if inline := strings.Join(arguments, ", "); !strings.Contains(inline, "\n") {
			return "[" + inline + "]"
		}
		return "[\n" + strings.Join(arguments, ",\n") + ",\n]"
	}
	if len(arguments) > 0 {
		blocks = slices.Insert(blocks, 0, strings.Join(arguments, "\n"))
	}
	return "{\n" + strings.Join(blocks, "\n\n") + "\n}"
}

// leaf returns the addition of an expression.
func leaf(key, code string) addition {
	return addition{key: key, kind: objectKind, code: strings.TrimSpace(code)}
}

// slot is a container, or the place in one where a missing container would be.
type slot struct {
	site    *value.Site
	missing []addition
}

// slotOf returns where the members of v are written.
func slotOf(v value.Value, k kind) slot {
	origin := v.Origin()
	switch {
	case origin == nil:
		return slot{}
	case origin.Gap != nil:
		parent := slotOf(origin.Gap.In, objectKind)
		if k != listKind && origin.Gap.Block && parent.takesBlocks() {
			k = bodyKind
		}
		parent.missing = append(slices.Clip(parent.missing), addition{key: origin.Gap.Key, kind: k})
		return parent
	case origin.Block != nil && (k == listKind || v.Kind() != value.Map):
		return slot{}
	case origin.Block != nil:
		return slot{site: origin}
	}
	return slot{site: literalOf(origin, k)}
}

func (s slot) takesBlocks() bool {
	if len(s.missing) > 0 {
		return s.missing[len(s.missing)-1].isBlock()
	}
	return s.site != nil && s.site.Block != nil && s.site.Block.Type != "module"
}

// add returns the change that puts a member into the slot.
func (s slot) add(writes snippet, member addition) Change {
	return changeAt(s.site, writes, func(f *file) bool {
		c := f.containerAt(s.site)
		if c == nil {
			return false
		}
		parent := &c.added
		for _, want := range append(slices.Clip(s.missing), member) {
			if parent = parent.child(want); parent == nil {
				return false
			}
		}
		return true
	})
}
