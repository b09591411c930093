package value

// Group is a value that was put into text, where it became the Parts from index Start up to End.
type Group struct {
	Start, End int
	Value      Value
}

// Groups returns the references and the values written elsewhere that became several of the Parts of text. A group
// comes before those inside it.
func (v Value) Groups() []Group { return v.c().groups }

// appendGroups adds v and its own groups to those of text in which it fills the parts from start to end.
func (v Value) appendGroups(groups []Group, start, end int) []Group {
	grouped := end-start > 1 && (v.c().refs != nil || v.site != nil && v.site.From != nil)
	if grouped {
		groups = append(groups, Group{start, end, v})
	}
	for _, inner := range v.Groups() {
		if !grouped || inner.End-inner.Start < end-start {
			groups = append(groups, Group{start + inner.Start, start + inner.End, inner.Value})
		}
	}
	return groups
}
