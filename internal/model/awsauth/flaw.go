package awsauth

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// FlawKind is a way in which a list is malformed.
type FlawKind string

// The kinds of flaw.
const (
	NotText      FlawKind = "not-text"
	Unrendered   FlawKind = "unrendered"
	Unescaped    FlawKind = "unescaped"
	NotYAML      FlawKind = "not-yaml"
	NotList      FlawKind = "not-list"
	NotMapping   FlawKind = "not-mapping"
	SplitMapping FlawKind = "split"
	NoARN        FlawKind = "no-arn"
	ScalarGroups FlawKind = "scalar-groups"
)

// Flaw keeps a list, or one item of it, from being loaded.
type Flaw struct {
	Kind FlawKind
	At   value.Value
	// Name tells the flaws of one kind apart: the item's principal or user, or the template's variable.
	Name value.Value
	// Repair cannot be made where the intent is not plain.
	Repair edit.Change
}

// Flaws returns what is certainly malformed.
func (l List) Flaws() []Flaw {
	if flaws := templateFlaws(l.Text); len(flaws) > 0 {
		return flaws
	}
	switch {
	case isCollection(l.Text.Type()):
		return []Flaw{{Kind: NotText, At: l.Text, Repair: encode(l.Text)}}
	case l.Text.Kind() == value.Error:
		return nil
	case l.Items.Kind() == value.Error && !l.Text.Unset():
		return []Flaw{{Kind: NotYAML, At: l.Text}}
	case l.Items.IsEmpty() != value.No:
		return nil
	case l.Items.Kind() == value.Map || isScalar(l.Items):
		return []Flaw{{Kind: NotList, At: l.Text.Or(l.Items)}}
	case l.Key == Accounts || !isCollection(l.Items.Kind()):
		return nil
	}
	var flaws []Flaw
	for items := l.Items.Elements(); len(items) > 0; {
		parts := l.partsOfOne(items)
		flaws, items = append(flaws, l.itemFlaws(parts)...), items[len(parts):]
	}
	return flaws
}

func isCollection(kind value.Kind) bool {
	return kind == value.List || kind == value.Set || kind == value.Map
}

// isScalar is false of text with holes, since YAML may find a structure in what fills them.
func isScalar(v value.Value) bool { return v.Kind().Primitive() && v.Known() }

// partsOfOne returns the leading items that were meant as one mapping: they share no field, and one has the ARN.
func (l List) partsOfOne(items []value.Value) []value.Value {
	missing := []string{l.ARNKey(), "username", "groups"}
	n := 0
	for _, item := range items {
		rest := slices.DeleteFunc(slices.Clone(missing), func(name string) bool { return field(item, name).Written() })
		if size, _ := item.Len(); item.Kind() != value.Map || size == 0 || size != len(missing)-len(rest) {
			break
		}
		missing, n = rest, n+1
	}
	if n == 0 || slices.Contains(missing, l.ARNKey()) {
		return items[:1]
	}
	return items[:n]
}

func (l List) itemFlaws(parts []value.Value) []Flaw {
	m := l.mapping(parts[0])
	name := m.ARN.Or(m.Username, m.Groups)
	switch {
	case len(parts) > 1:
		return []Flaw{{Kind: SplitMapping, At: m.Item, Name: name, Repair: l.join(parts)}}
	case m.Item.IsEmpty() == value.Yes:
		return nil
	case m.Item.Type() == value.List || m.Item.Type() == value.Set || isScalar(m.Item):
		return []Flaw{{Kind: NotMapping, At: m.Item, Repair: l.flatten(m.Item)}}
	case m.Item.Kind() != value.Map:
		return nil
	}
	var flaws []Flaw
	if m.ARN.Unset() && !m.ARN.Written() && field(m.Item, "sso").Unset() {
		flaws = append(flaws, Flaw{Kind: NoARN, At: m.Item, Name: name, Repair: l.renameARN(m.Item)})
	}
	if m.Groups.IsEmpty() == value.No && (isScalar(m.Groups) || m.Groups.Type() == value.Text && !inText(m.Item)) {
		flaws = append(flaws, Flaw{Kind: ScalarGroups, At: m.Groups, Name: name, Repair: m.enlist()})
	}
	return flaws
}

// renameARN corrects a key such as role_arn.
func (l List) renameARN(item value.Value) edit.Change {
	for _, key := range item.Keys() {
		text, _ := key.Text()
		if bare := strings.NewReplacer("_", "", "-", "").Replace(text); strings.EqualFold(bare, l.ARNKey()) {
			return RenameKey(item, text, l.ARNKey())
		}
	}
	return edit.Change{}
}
