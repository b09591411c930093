package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Move is something that the head declares at another address than the base, with no moved block to say so.
type Move[T Subject] struct {
	// From is the address that it has in the state, once the head's moved blocks are applied.
	From string
	To   T
}

// ClusterMoves returns the clusters whose old address is gone while a new one has their name.
func (m *Model) ClusterMoves(base *Model) []Move[*Cluster] {
	return moves(base, m, base.Clusters(), m.Clusters(), func(c *Cluster) value.Value { return c.Name })
}

// GroupMoves is ClusterMoves for managed node groups, which go by their cluster's name and their own.
func (m *Model) GroupMoves(base *Model) []Move[*Compute] {
	return moves(base, m, base.ManagedGroups(), m.ManagedGroups(), func(c *Compute) value.Value {
		if name := c.Naming().Value(); !name.Unset() && !c.legacy() {
			return value.NewList(c.ClusterName(), name)
		}
		return value.Value{}
	})
}

func moves[T Subject](base, head *Model, before, after []T, name func(T) value.Value) []Move[T] {
	added := where(after, func(s T) bool { return s.Declared().Exists == value.Yes && head.Existed(base, s) == value.No })
	if len(added) == 0 || head.Config.Incomplete() {
		return nil
	}
	vacated := map[value.Identity][]*Entity{}
	for _, old := range gone(head, before, after) {
		if id := name(old); id.IsEmpty() != value.Yes {
			vacated[id.Identity()] = append(vacated[id.Identity()], old.Declared())
		}
	}
	var found []Move[T]
	for _, subject := range added {
		id := name(subject).Identity()
		// One name can stand for two things in two regions.
		if i := slices.IndexFunc(vacated[id], func(old *Entity) bool { return !Differ(old.region(), subject.Declared().region()) }); i >= 0 {
			found = append(found, Move[T]{head.Config.Moved(vacated[id][i].Address), subject})
			vacated[id] = slices.Delete(vacated[id], i, i+1)
		}
	}
	return found
}

// gone returns the subjects of the base that applying the head certainly destroys for lack of an address.
func gone[T Subject](head *Model, before, after []T) []T {
	kept := map[string]bool{}
	for _, subject := range after {
		e := subject.Declared()
		kept[trimFirstIndex(e.Address)] = true
		if e.Exists == value.Maybe {
			kept[eval.WithoutKeys(e.Address)+"[*]"] = true
		}
	}
	return where(before, func(old T) bool {
		address := head.Config.Moved(old.Declared().Address)
		return old.Declared().Exists == value.Yes && !kept[trimFirstIndex(address)] && !kept[eval.WithoutKeys(address)+"[*]"] && !head.Config.Forgets(address)
	})
}

func (e *Entity) region() value.Value {
	region := e.Object.Args.Get("region")
	if provider := e.Object.Provider("aws").Config; provider != nil {
		region = region.Or(provider.Args.Get("region"))
	}
	return region.Or(value.Fresh("the default region"))
}
