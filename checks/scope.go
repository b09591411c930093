package checks

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/internal/roots"
)

func (o Options) selects(rule string) bool {
	return len(o.Rules) == 0 || slices.ContainsFunc(o.Rules, func(pattern string) bool { return catalog.Matches(pattern, rule) })
}

// severity returns the severity at which a rule's finding is reported, which may be Off.
func (o Options) severity(rule string, own Severity) Severity {
	if !o.selects(rule) {
		return Off
	}
	if set, ok := o.Settings.Rules[rule]; ok {
		return set
	}
	longest := ""
	for pattern, set := range o.Settings.Rules {
		if catalog.Matches(pattern, rule) && (len(pattern) > len(longest) || len(pattern) == len(longest) && pattern < longest) {
			longest, own = pattern, set
		}
	}
	return own
}

// excludes reports whether a glob names the file or folder, or a folder that holds it.
func (s Settings) excludes(name string) bool {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		for _, glob := range s.Exclude {
			if matched, _ := doublestar.Match(path.Clean(strings.TrimPrefix(glob, "/")), name); matched {
				return true
			}
		}
	}
	return false
}

func (o Options) inPath(name string) bool {
	within := path.Clean(o.Path)
	return within == "." || name == within || strings.HasPrefix(name, within+"/")
}

// withinPath keeps the roots that are in Options.Path or read something there.
func (r *run) withinPath(all []roots.Change) []roots.Change {
	if r.inPath(".") {
		return all
	}
	files := slices.DeleteFunc(slices.Clone(r.head.Paths()), func(name string) bool { return !r.inPath(name) })
	reads := map[string]bool{}
	for _, job := range r.readers(files) {
		reads[job.Dir] = true
	}
	return slices.DeleteFunc(all, func(c roots.Change) bool { return !reads[c.Head.Dir] && !r.inPath(c.Head.Dir) })
}
