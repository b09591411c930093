package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// User is something that uses a claim or a class, or may.
type User struct {
	Subject
	Certain bool
}

// ClaimUsers returns the workloads that mount a claim, the releases that are told its name, and whatever of
// these cannot be read.
func (m *Model) ClaimUsers(claim *Claim) []User {
	var users []User
	add := func(subject Subject, uses value.Truth) {
		if uses != value.No {
			users = append(users, User{subject, uses.And(subject.Declared().Exists) == value.Yes})
		}
	}
	mounts := once(m, indexMounts)
	candidates := m.Workloads()
	if claim.Name.Known() {
		candidates = slices.Concat(mounts.byName[claim.Name.Identity()], mounts.unknown)
	}
	for _, w := range candidates {
		mounted := value.Any(w.claimNames(), func(name value.Value) value.Truth { return value.Equal(name, claim.Name) })
		add(w, mounted.And(w.Target.Is(claim.Target)).And(value.Equal(w.Namespace, claim.Namespace)))
	}
	for _, o := range mounts.unreadable {
		add(o, o.Target.Is(claim.Target).And(value.Maybe))
	}
	for _, r := range m.Releases() {
		add(r, r.Is(claim.Target).And(r.isTold(claim.Name)))
	}
	return users
}

// ClassUsers returns the claims of a class, and the releases that name it or wait for it.
func (m *Model) ClassUsers(class *StorageClass) []Subject {
	users := asSubjects(where(m.Claims(), func(claim *Claim) bool { return m.ClassOf(claim) == class }))
	for _, r := range m.Releases() {
		if r.Target == class.Target && r.Chart != class.Driver() && (r.isTold(class.Name) == value.Yes || m.WaitsFor(r, class)) {
			users = append(users, r)
		}
	}
	return users
}

// isTold says whether the release's values hold a name. Only a key about claims or classes is taken to hide one
// behind an unknown.
func (r *Release) isTold(name value.Value) value.Truth {
	var holds func(key string, v value.Value) value.Truth
	holds = func(key string, v value.Value) value.Truth {
		if v.Kind() == value.Map || v.Kind() == value.List {
			return value.Any(v.Entries(), func(e value.Entry) value.Truth { return holds(strings.ToLower(e.Key.String()), e.Value) })
		}
		if equal := value.Equal(v, name); equal == value.Yes || strings.Contains(key, "claim") || strings.Contains(key, "class") {
			return equal
		}
		return value.No
	}
	told := value.Any(r.Values().Layers(), func(layer value.Value) value.Truth { return holds("", layer) })
	if r.Values().Open() || r.Local {
		return told.Or(value.Maybe)
	}
	return told
}

func (w Workload) claimNames() []value.Value {
	var names []value.Value
	for _, volume := range w.Pod().Each("volumes") {
		if name := volume.In("persistentVolumeClaim").Field("claimName"); !name.Unset() {
			names = append(names, name)
		}
	}
	return names
}

// mountIndex finds the workloads that mount a claim of a known name.
type mountIndex struct {
	byName     map[value.Identity][]Workload
	unknown    []Workload
	unreadable []*KubeObject
}

func indexMounts(m *Model) mountIndex {
	index := mountIndex{byName: map[value.Identity][]Workload{}, unreadable: m.KubeObjects("")}
	for _, w := range m.Workloads() {
		for _, name := range w.claimNames() {
			if name.Known() {
				index.byName[name.Identity()] = append(index.byName[name.Identity()], w)
			} else {
				index.unknown = append(index.unknown, w)
			}
		}
	}
	return index
}
