package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// User is something that uses a claim or a class, or may.
type User struct {
	Subject
	Certain bool
}

// ClaimUsers returns the workloads that mount a claim, the releases, custom resources and modules out of sight that
// are told its name, and whatever of these cannot be read.
func (m *Model) ClaimUsers(claim *Claim) []User {
	var users []User
	add := func(subject Subject, uses value.Truth) {
		if uses != value.No {
			users = append(users, User{subject, uses.And(subject.Declared().Exists) == value.Yes})
		}
	}
	mounts := once(m, indexMounts)
	candidates := m.Workloads()
	stem, numbered := cutOrdinal(claim.Name)
	if claim.Name.Known() && !numbered {
		candidates = slices.Concat(mounts.byName[claim.Name.Identity()], mounts.unknown)
	}
	for _, w := range candidates {
		mounted := value.Any(w.claimNames(), func(name value.Value) value.Truth { return value.Equal(name, claim.Name) })
		if numbered {
			mounted = mounted.Or(value.Any(w.claimStems(), func(s value.Value) value.Truth { return value.Equal(s, stem) }))
		}
		add(w, mounted.And(w.Target.Is(claim.Target)).And(value.Equal(w.Namespace, claim.Namespace)))
	}
	for _, o := range mounts.unreadable {
		add(o, o.Target.Is(claim.Target).And(value.Maybe))
	}
	for _, o := range mounts.custom {
		add(o, o.Target.Is(claim.Target).And(holdsName("spec", o.Field("spec"), claim.Name)).And(value.Maybe))
	}
	for _, call := range m.OpaqueCalls() {
		add(Block(call), holdsName("", call.Args, claim.Name).And(value.Maybe))
	}
	for _, r := range m.Releases() {
		told := r.isTold(claim.Name)
		if numbered {
			// The chart may hold the stateful set that the claim is made for.
			told = told.Or(value.Equal(r.Namespace, claim.Namespace).And(value.Maybe))
		}
		add(r, r.Is(claim.Target).And(told))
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

// isTold says whether the release's values hold a name.
func (r *Release) isTold(name value.Value) value.Truth {
	told := value.Any(r.Values().Layers(), func(layer value.Value) value.Truth { return holdsName("", layer, name) })
	if r.Values().Open() || r.Local {
		return told.Or(value.Maybe)
	}
	return told
}

// storageKey matches the keys that are taken to hide a claim or a class behind an unknown.
var storageKey = lazy.Regexp(`(?i)claim|class|^(spec|template|volumes)$`)

// holdsName says whether what stands under a key is or holds a name.
func holdsName(key string, v, name value.Value) value.Truth {
	switch v.Kind() {
	case value.Map:
		return value.Any(v.Entries(), func(e value.Entry) value.Truth { return holdsName(e.Key.String(), e.Value, name) })
	case value.List:
		return value.Any(v.Elements(), func(element value.Value) value.Truth { return holdsName(key, element, name) })
	}
	if equal := value.Equal(v, name); equal == value.Yes || storageKey().MatchString(key) {
		return equal
	}
	return value.No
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

var ordinal = lazy.Regexp(`-\d+$`)

// cutOrdinal returns a name without the number of a stateful set's pod at its end, and whether it has one.
func cutOrdinal(name value.Value) (value.Value, bool) {
	at := ordinal().FindStringIndex(name.Outline(decode.Hole))
	if at == nil {
		return name, false
	}
	return decode.Splice(name, []decode.Replacement{{Start: at[0], End: at[1], With: value.NewString("")}}), true
}

// claimStems returns the names, before the ordinal, of the claims that a stateful set makes or adopts for its pods.
func (w Workload) claimStems() []value.Value {
	var stems []value.Value
	for _, template := range w.In("spec").Each("volumeClaimTemplates") {
		stems = append(stems, value.Concat(template.In("metadata").Body.Get("name"), value.NewString("-"), w.Name))
	}
	return stems
}

// mountIndex finds the workloads that mount a claim of a known name.
type mountIndex struct {
	byName     map[value.Identity][]Workload
	unknown    []Workload
	unreadable []*KubeObject
	// custom holds the custom resources, whose operators may run pods.
	custom []*KubeObject
}

func indexMounts(m *Model) mountIndex {
	index := mountIndex{byName: map[value.Identity][]Workload{}, unreadable: m.KubeObjects("")}
	index.custom = where(m.KubeObjects(), func(o *KubeObject) bool { return o.APIVersion.Opaque() || strings.Contains(o.Group(), ".") })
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
