package facts

import "strings"

// PermissionFacts says which actions well-known policies cover. Only actions that a rule asks about are listed.
type PermissionFacts struct {
	Managed map[string]ManagedPolicy `yaml:"managed"`
	// Flags is keyed by the middle of a role module's attach_*_policy input.
	Flags map[string][]string `yaml:"flags"`
}

// ManagedPolicy is a policy that AWS manages.
type ManagedPolicy struct {
	// Path is what stands between "policy/" and the name in its ARN.
	Path   string   `yaml:"path"`
	Allows []string `yaml:"allows"`
	// Variants is true when policies whose names only start with this one's cover the same actions.
	Variants bool `yaml:"variants"`
}

// Permissions gives the facts about well-known policies.
var Permissions = lazy[PermissionFacts]("permissions")

// ManagedPolicyNamed looks up a managed policy, or the one of which name is a variant.
func ManagedPolicyNamed(name string) (ManagedPolicy, bool) {
	managed := Permissions().Managed
	if policy, ok := managed[name]; ok {
		return policy, true
	}
	for listed, policy := range managed {
		if policy.Variants && strings.HasPrefix(name, strings.TrimSuffix(listed, "Policy")) {
			return policy, true
		}
	}
	return ManagedPolicy{}, false
}

// AddonIdentity is how an add-on calls AWS.
type AddonIdentity struct {
	Namespace string `yaml:"namespace"`
	Account   string `yaml:"account"`
	// Policy is the managed policy that it needs, and Action shows that another policy covers it.
	// Both are empty where its permissions are not judged.
	Policy string `yaml:"policy"`
	Action string `yaml:"action"`
	// Failure says what breaks without them, and Symptom is the error text.
	Failure string `yaml:"failure"`
	Symptom string `yaml:"symptom"`
	// HostNetwork is true when its pods share the node's network, so that no hop limit keeps the node role from them.
	HostNetwork bool `yaml:"host_network"`
}

// AddonIdentities gives the add-ons that call AWS, by name.
var AddonIdentities = lazy[map[string]AddonIdentity]("addon-identities")
