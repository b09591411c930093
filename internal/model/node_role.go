package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// CNIAccount is the service account of the VPC CNI.
var CNIAccount = Account{value.NewString("kube-system"), value.NewString("aws-node")}

// CNIAction is what the VPC CNI's policy allows and no other that nodes have.
const CNIAction = "ec2:AssignPrivateIpAddresses"

const cniPolicySwitch = "iam_role_attach_cni_policy"

// CNIPolicySwitch returns the setting by which the module gives the role that it makes the CNI's policy.
// It is null for a group with any other role.
func (c *Compute) CNIPolicySwitch() value.Value {
	if c.Call == nil || c.makesRole().Truth() != value.Yes {
		return value.Value{}
	}
	return c.input(cniPolicySwitch)
}

// AttachCNIPolicy turns the CNIPolicySwitch on, where it is written.
func (c *Compute) AttachCNIPolicy() edit.Change {
	return edit.First(edit.SetBool(c.CNIPolicySwitch(), true), c.setOwn(cniPolicySwitch, on))
}

// CNIBindings returns what gives the VPC CNI of a cluster a role of its own, or may.
func (m *Model) CNIBindings(target Target) []Binding {
	return where(m.bindingsFor(target, CNIAccount), func(b Binding) bool {
		// The account of an unfamiliar add-on is unknown, but it is not the CNI's.
		addon := m.AddonBehind(b)
		return addon == nil || addon.Name.Is("vpc-cni") != value.No
	})
}

// AddonBehind returns the add-on that makes a binding, or nil.
func (m *Model) AddonBehind(b Binding) *Addon {
	for _, addon := range m.Addons() {
		if addon.Address == b.By.Declared().Address {
			return addon
		}
	}
	return nil
}

// HasCNIRole reports whether the trust policy of some role names the VPC CNI's account, or may where it has its policy.
func (m *Model) HasCNIRole() bool {
	namesAccount := func(c policy.Condition) bool {
		return slices.ContainsFunc(c.Values(), func(subject value.Value) bool { return strings.HasSuffix(subject.Suffix(), ":aws-node") })
	}
	return slices.ContainsFunc(m.Roles(), func(role *Role) bool {
		return slices.ContainsFunc(role.Trust().Statements, func(s policy.Statement) bool { return slices.ContainsFunc(s.Conditions, namesAccount) }) ||
			role.Accepts(CNIAccount) != value.No && m.GrantsOf(role).Allows(CNIAction) == value.Yes
	})
}
