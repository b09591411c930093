package roots

// Dirs returns the folders of the roots, sorted.
func (l *Layout) Dirs() []string { return l.dirs }
