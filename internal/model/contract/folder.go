package contract

import (
	"path"

	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// MissingFolder is a submodule that the call names and its release lacks.
type MissingFolder struct {
	Path string
	History
	// Release is one that has it, if any does: the last of all, or the last of the major in which it arrives.
	Release versions.Version
	// Successor is the folder that took over, or "".
	Successor string
}

// MissingFolder reports false where the folder is there, or can be newer than the facts.
func (c Call) MissingFolder() (MissingFolder, bool) {
	if c.HasFolder || path.Dir(c.Source.Subdir) != "modules" {
		return MissingFolder{}, false // Only the folders right under modules/ are recorded.
	}
	module := c.Release.Module()
	span, seen := module.EverSubmodule(c.Source.Subdir)
	folder := MissingFolder{Path: c.Source.Subdir, History: c.history(span, seen), Release: span.Last}
	folder.Successor, _ = module.SubmoduleSuccessor(folder.Path)
	if folder.Arrives != nil {
		folder.Release = lastOfMajor(module, span)
	}
	return folder, seen || !c.Release.PastFacts
}

// lastOfMajor returns the newest release of the major in which a span starts.
func lastOfMajor(module *facts.ModuleFacts, span facts.Span) versions.Version {
	last := span.First
	for _, release := range module.Releases() {
		if release.Version.Major() == span.First.Major() && release.Version.Compare(span.Last) <= 0 {
			last = release.Version
		}
	}
	return last
}
