package awsauth

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// RenameKey gives a key of a map another name.
func RenameKey(in value.Value, from, to string) edit.Change {
	if !inText(in) {
		return edit.RenameKey(in.Get(from), to)
	}
	key, found := keyOf(in, from)
	if !found || in.Get(to).Written() {
		return edit.Change{}
	}
	return key.replace(key.start, key.end, to)
}

// encode makes text of a list that stands where text is due. In a manifest it lacks the header of a block scalar.
func encode(list value.Value) edit.Change {
	site := list.Site()
	if site == nil || site.Expr != nil {
		return edit.Wrap(site, "yamlencode(", ")")
	}
	if site.Key == nil || site.Range.Start.Line == site.Key.Start.Line || site.Range.Start.Column <= site.Key.Start.Column {
		return edit.Change{}
	}
	return textAt(site).replaceBefore(":", ": |")
}

// join makes one item of several.
func (l List) join(parts []value.Value) edit.Change {
	var changes []edit.Change
	for _, part := range parts[1:] {
		if inText(part) {
			changes = append(changes, textAt(part.Origin()).replaceBefore("-", " "))
			continue
		}
		for _, entry := range part.Entries() {
			key, _ := entry.Key.Text()
			changes = append(changes, edit.Set(parts[0].Get(key), entry.Value.Site().Source()).In(l.module))
		}
		changes = append(changes, edit.Remove(part))
	}
	return edit.All(changes...)
}

// flatten lifts the items of a list inside the list.
func (l List) flatten(inner value.Value) edit.Change {
	if inner.Kind().Primitive() || inText(l.Items) {
		return edit.Change{}
	}
	outer := l.Items.Origin()
	if size, _ := l.Items.Len(); size == 1 {
		return edit.First(edit.Unwrap(outer), edit.Wrap(outer, "flatten(", ")"))
	}
	return edit.Wrap(outer, "flatten(", ")")
}

// enlist puts a lone group in a list. One with a comma in it may stand for several.
func (m Mapping) enlist() edit.Change {
	site := m.Groups.Site()
	switch {
	case site == nil || m.Groups.Contains(",") == value.Yes:
		return edit.Change{}
	case site.Expr != nil && !inText(m.Item):
		return edit.Wrap(site, "[", "]")
	}
	p := textAt(site)
	if site.Expr != nil {
		p.start, p.end = max(p.start-len("${"), 0), min(p.end+len("}"), len(p.src))
	}
	if !site.Verbatim && !interpolation().MatchString(p.String()) || p.start == 0 {
		return edit.Change{}
	}
	if strings.ContainsRune(`"'`, rune(p.src[p.start-1])) {
		return edit.All(p.insert(p.start-1, "["), p.insert(p.end+1, "]"))
	}
	return edit.All(p.insert(p.start, `["`), p.insert(p.end, `"]`))
}
