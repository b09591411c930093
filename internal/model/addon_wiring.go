package model

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// canAssociate reports whether an association that is written in the add-on would work, and be its alone.
func (m *Model) canAssociate(a *Addon) bool {
	account, _ := a.Account()
	_, onFargate := m.FargateFor(a.Target, account.Namespace)
	return onFargate == value.No && a.TakesPodIdentity && m.Installs(a.Target, PodIdentityAgent) == value.Yes && !m.sharesCode(a) &&
		!m.ProviderVersion("aws").Versions().Below("5.75")
}

// sharesCode reports whether the block or entry of an add-on also makes another, for which its role would be wrong.
func (m *Model) sharesCode(a *Addon) bool {
	return slices.ContainsFunc(m.Addons(), func(other *Addon) bool {
		twin := other.Object.Module != a.Object.Module && value.Same(other.Name, a.Name)
		return other != a && !twin && sameCode(other.Args, a.Args)
	})
}

func sameCode(a, b value.Value) bool { return samePlace(a.Origin(), b.Origin()) }

func (m *Model) passByIRSA(a *Addon, arn string) edit.Change {
	if a.InModule() {
		return m.setEntryKey(a, "service_account_role_arn", arn)
	}
	// What the block gives its other instances, now or later, stays.
	if m.sharesCode(a) || a.Object.Block.Body.Attributes["for_each"] != nil && a.RoleARN.Written() {
		if slices.ContainsFunc(m.Addons(), func(other *Addon) bool { return other.Target != a.Target && sameCode(other.Args, a.Args) }) {
			return edit.Change{}
		}
		others := "null"
		if a.RoleARN.Written() {
			others = a.RoleARN.Site().Source()
		}
		name, _ := a.Name.Text()
		arn = fmt.Sprintf("%s == %q ? %s : %s", a.Name.Site().Source(), name, arn, others)
	}
	return edit.Set(a.RoleARN, arn).In(a.Object.Module)
}

func (m *Model) passByAssociation(a *Addon, arn string) edit.Change {
	needs, _ := a.Needs()
	body := fmt.Sprintf("\n  role_arn        = %s\n  service_account = %q\n", arn, needs.Account)
	if a.InModule() {
		return m.setEntryKey(a, "pod_identity_association", "[{"+body+"}]")
	}
	return edit.AddBlock(a.Args, "pod_identity_association {"+body+"}").In(a.Object.Module)
}

// setEntryKey sets a key of the add-on's entry. An entry that makes other add-ons too, or is written where the code
// cannot stand, gets the key merged in at the module call.
func (m *Model) setEntryKey(a *Addon, key, code string) edit.Change {
	inPlace := edit.Set(a.Args.Get(key), code).In(a.Object.Module)
	if !m.sharesCode(a) && inPlace.Possible() {
		return inPlace
	}
	name, _ := a.Name.Text()
	input := a.Object.Args.Get(a.Call.inputName("addons", "cluster_addons", "eks_addons"))
	if input.Get(name).Unset() {
		return edit.Change{}
	}
	merged := fmt.Sprintf(" : name => merge(addon, name != %q ? null : {\n%s = %s\n}) }", name, key, code)
	return edit.Wrap(input.Site(), "{ for name, addon in ", merged).In(a.Object.Module)
}
