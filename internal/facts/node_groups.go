package facts

// NodeGroupFacts are the values that a managed node group accepts, and what bears on its role.
type NodeGroupFacts struct {
	CapacityTypes []string `yaml:"capacity_types"`
	TaintEffects  []string `yaml:"taint_effects"`
	AMITypes      []string `yaml:"ami_types"`
	// UnrelatedPolicies are managed policies that node roles often have, and that do nothing to let a node join.
	UnrelatedPolicies []string `yaml:"unrelated_policies"`
	// OtherCNIs are the charts that take the place of the VPC CNI.
	OtherCNIs []string `yaml:"other_cnis"`
}

// NodeGroups gives the facts about managed node groups.
var NodeGroups = lazy[NodeGroupFacts]("node-groups")
