package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// joinsEKS matches the step in user data by which an instance joins a cluster.
var joinsEKS = lazy.Regexp(`/etc/eks/bootstrap\.sh|kind: *NodeConfig|\[settings\.kubernetes\]`)

type scalingGroups []*Compute

// AllCompute is Compute with the bare Auto Scaling groups whose tags or user data show them to be nodes.
func (m *Model) AllCompute() []*Compute {
	return slices.Concat(m.Compute(), collect(m, func(m *Model) scalingGroups {
		var groups scalingGroups
		for _, o := range m.Config.Objects(computeSpellings[SelfManagedGroup].resource) {
			if group, ok := m.scalingGroup(o); ok {
				groups = append(groups, group)
			}
		}
		return groups
	}))
}

func (m *Model) scalingGroup(o *eval.Object) (*Compute, bool) {
	c := &Compute{
		Entity: *Block(o), Kind: SelfManagedGroup, model: m,
		Name: o.Args.Get("name").Or(value.NewString(o.Label())), SubnetIDs: o.Args.Get("vpc_zone_identifier"),
	}
	profile := c.Template().block(InstanceProfile)
	reference := firstFilled(profile.Get("name"), profile.Get("arn"))
	if launch := eval.ObjectOf(o.Args.Get("launch_configuration"), "aws_launch_configuration"); launch != nil {
		reference = launch.Args.Get(InstanceProfile)
	}
	c.RoleARN = value.Fresh("the role of an instance profile")
	if role := m.roleOfProfile(reference); role != nil {
		c.RoleARN = role.ARNAttr
	}
	if name, tagged := taggedCluster(o); tagged {
		c.Target = m.targetNamed(name)
		return c, true
	}
	script := c.Template().UserData().Text
	c.Target = m.TargetIn(script)
	return c, joinsEKS().MatchString(script.Outline(decode.Hole))
}

// taggedCluster returns the name in an Auto Scaling group's cluster tag.
func taggedCluster(o *eval.Object) (value.Value, bool) {
	for _, tag := range slices.Concat(o.Args.Blocks("tag"), o.Args.Blocks("tags")) {
		if key := tag.Get("key"); key.HasPrefix(clusterTagPrefix) == value.Yes {
			return decode.Splice(key, []decode.Replacement{{End: len(clusterTagPrefix), With: value.NewString("")}}), true
		}
	}
	return value.Value{}, false
}
