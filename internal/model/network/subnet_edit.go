package network

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AssignPublicIPs returns the change that gives the subnet's instances public addresses, and no private subnet's.
func (s *Subnet) AssignPublicIPs() edit.Change {
	var ways []edit.Change
	if !s.sharedWithOtherKind(func(of *Subnet) *value.Site { return of.PublicIP.Origin() }) {
		ways = append(ways, edit.SetBool(s.PublicIP, true))
	}
	if !s.sharedWithOtherKind(func(of *Subnet) *value.Site { return of.PublicIP.Site() }) {
		ways = append(ways, edit.Set(s.PublicIP, "true"))
	}
	return edit.First(ways...)
}

// sharedWithOtherKind reports whether the place of one of the subnet's settings serves both public and private subnets.
func (s *Subnet) sharedWithOtherKind(place func(of *Subnet) *value.Site) bool {
	own := place(s)
	return own != nil && slices.ContainsFunc(s.network.Subnets, func(other *Subnet) bool {
		site := place(other)
		// The lists of a module lack their inputs in one block, but not the same inputs.
		same := site != nil && site.Range == own.Range && (own.Gap == nil || other.tier == s.tier)
		return same && other.Public() != s.Public()
	})
}

// AddNAT returns the change that gives the subnet a NAT gateway. Only the module's private subnets can get one.
func (s *Subnet) AddNAT() edit.Change {
	if s.tier != privateTier || len(s.VPC.tier(publicTier)) == 0 {
		return edit.Change{}
	}
	m := s.VPC.module
	enable, route := m.Input("enable_nat_gateway"), m.Input("create_private_nat_gateway_route").Or(on)
	var changes []edit.Change
	for _, flag := range []value.Value{enable, route} {
		if flag.Truth() == value.No {
			changes = append(changes, edit.First(edit.SetBool(flag, true), edit.Set(flag, "true")))
		}
	}
	if len(changes) == 0 || Narrow(m.Input("nat_gateway_destination_cidr_block")) {
		return edit.Change{}
	}
	// Where a variable decides, other environments may have their gateways already, and would lose all but one.
	first := enable.Truth() == value.No && enable.Origin() == enable.Site()
	if first && !m.Args.Get("single_nat_gateway").Written() && !m.Args.Get("one_nat_gateway_per_az").Written() {
		changes = append(changes, edit.SetBool(m.Args.Get("single_nat_gateway"), true))
	}
	return edit.All(changes...)
}

// SetTag returns the change that gives a tag to the subnet and those declared with it, unless they are a mix of
// public and private ones.
func (s *Subnet) SetTag(key, text string) edit.Change {
	if s.sharedWithOtherKind(func(of *Subnet) *value.Site { return of.OwnTags.Site() }) {
		return edit.Change{}
	}
	return SetTagIn(s.Object.Module, s.OwnTags, key, edit.Quote(text))
}

// SetTagIn returns the change that writes a tag into a map. A map that others may use too is left as it is, and the
// tag is merged over it.
func SetTagIn(module *eval.Module, tags value.Value, key, code string) edit.Change {
	merge := edit.Wrap(tags.Site(), "merge(", ", { "+edit.Key(key)+" = "+code+" })").In(module)
	if tags.Unset() || tags.Site() == tags.Origin() {
		return edit.First(edit.Set(tags.Get(key), code).In(module), merge)
	}
	return merge
}

// MoveTag returns the change that gives one of the subnet's own tags another key.
func (s *Subnet) MoveTag(from, to string) edit.Change {
	switch tag := s.OwnTags.Get(from); {
	case !tag.Written():
		return edit.Change{}
	case s.OwnTags.Get(to).Written():
		return edit.Remove(tag)
	default:
		return edit.RenameKey(tag, to)
	}
}
