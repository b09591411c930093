package network

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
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
