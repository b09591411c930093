package facts

import (
	"cmp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/internal/versions"
)

// These tests hold the hand-kept files against the generated ones.

func at(t *testing.T, pkg, constraint, subdir string) Interface {
	t.Helper()
	release, ok := Module(pkg).Resolve(versions.MustParseRange(constraint))
	if !ok {
		t.Fatalf("%s has no release %s", pkg, constraint)
	}
	i, ok := release.At(subdir)
	if !ok {
		t.Fatalf("%s %s has no folder %q", pkg, release.Version, subdir)
	}
	return i
}

func hasInput(i Interface, name string) bool {
	_, ok := i.Input(name)
	return ok
}

func TestRenamesNameWhatTheTagsHave(t *testing.T) {
	for _, step := range renameSteps() {
		major := strconv.Itoa(step.Major)
		before := at(t, step.Module, "< "+major, cmp.Or(step.Was, step.Folder))
		after := at(t, step.Module, major, step.Folder)
		for old, name := range step.Inputs {
			if !hasInput(before, old) || hasInput(after, old) || !hasInput(after, name) {
				t.Errorf("%s %s did not rename input %s to %s", step.Module, major, old, name)
			}
		}
		for old, name := range step.Outputs {
			if !before.HasOutput(old) || !after.HasOutput(name) {
				t.Errorf("%s %s did not rename output %s to %s", step.Module, major, old, name)
			}
		}
		for old := range step.Notes {
			if !hasInput(before, old) || hasInput(after, old) {
				t.Errorf("%s %s has a note on %s, which it did not remove", step.Module, major, old)
			}
		}
		for old, arguments := range step.Also {
			for name := range arguments {
				if step.Notes[old] == "" || !hasInput(after, name) {
					t.Errorf("%s %s: %s needs a note, and %s must be an input", step.Module, major, old, name)
				}
			}
		}
	}
}

func TestSubmoduleSuccessorsExist(t *testing.T) {
	for pkg, successors := range submoduleSuccessors() {
		newest := Module(pkg).Newest()
		for old, name := range successors {
			span, existed := Module(pkg).EverSubmodule(old)
			if _, exists := newest.At(name); !existed || span.Last == newest.Version || !exists {
				t.Errorf("%s did not replace %s with %s", pkg, old, name)
			}
		}
	}
}

func TestIgnoredKeysMeanRealKeys(t *testing.T) {
	for _, table := range ignoredKeys() {
		for key, ignored := range table.Keys {
			for _, meant := range ignored.Meant {
				if !slices.ContainsFunc(table.Inputs, func(input string) bool {
					_, ok := Module(EKS).EverKey("", input, meant)
					return ok
				}) {
					t.Errorf("%s stands for %s, which %v never had", key, meant, table.Inputs)
				}
			}
		}
	}
}

func TestCeilingsAreUndeclared(t *testing.T) {
	for _, c := range ceilings() {
		for _, dir := range c.Folders {
			declared := at(t, c.Module, c.Releases.String(), dir).Requires(c.Provider)
			if declared.Unconstrained() || !declared.Reaches(c.Below) {
				t.Errorf("%s %s declares %s %q", c.Module, dir, c.Provider, declared)
			}
		}
	}
}

func TestCalendarHasNoGaps(t *testing.T) {
	for n, r := range Calendar() {
		if r.Version.Minor() != Calendar()[0].Version.Minor()+n || !r.Released.Before(r.StandardEnds) || !r.StandardEnds.Before(r.ExtendedEnds) {
			t.Errorf("%s is out of order", r.Version)
		}
	}
}

func TestTablesAreSortedForSearch(t *testing.T) {
	for pkg := range bundledModules() {
		subject := func(line string) []string {
			f := fields(line)
			return []string{f.next(), f.next(), f.next()}
		}
		if !slices.IsSortedFunc(Module(pkg).table, func(a, b string) int { return slices.Compare(subject(a), subject(b)) }) {
			t.Errorf("%s is not sorted", pkg)
		}
	}
}

func TestEveryDataSetIsDated(t *testing.T) {
	sets := Freshness()
	for _, set := range sets {
		if day, err := time.Parse(time.DateOnly, set.AsOf); err != nil || day.IsZero() {
			t.Errorf("%s is dated %q", set.Name, set.AsOf)
		}
	}
	for _, name := range []string{"calendar", EKS, IAM, VPC, KMS, PodIdentity, BlueprintsAddons, BlueprintsAddon, CloudPosseCluster, CloudPosseNodeGroup} {
		if !slices.ContainsFunc(sets, func(set DataSet) bool { return set.Name == name }) {
			t.Errorf("%s is not listed", name)
		}
	}
}
