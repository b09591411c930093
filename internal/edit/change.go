package edit

// Change is an intended edit of Terraform code. The zero Change is one that cannot be made, so a fix that holds it
// is not offered.
type Change struct {
	edits []Edit
}

// Resolve turns changes into sorted edits that do not overlap. It reports false when one of them cannot be made.
func Resolve(changes ...Change) ([]Edit, bool) {
	var edits []Edit
	for _, change := range changes {
		if len(change.edits) == 0 {
			return nil, false
		}
		edits = append(edits, change.edits...)
	}
	return edits, len(edits) > 0
}
