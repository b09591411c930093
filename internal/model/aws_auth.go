package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/awsauth"
	"github.com/ekscheck/ekscheck/internal/value"
)

// AWSAuth is one block's writing of the ConfigMap kube-system/aws-auth.
type AWSAuth struct {
	Entity
	Target
	Provider eval.Provider
	// Call is the eks module or its aws-auth submodule, and nil for a resource.
	Call *Call
	// Data is the ConfigMap's data. It is null where a registry module puts that together.
	Data                   value.Value
	Roles, Users, Accounts awsauth.List
}

const (
	awsAuthFolder = "modules/aws-auth"
	createFlag    = "create_aws_auth_configmap"
	manageFlag    = "manage_aws_auth_configmap"
	// The addresses of the two resources inside a registry module.
	createdAuth = "kubernetes_config_map.aws_auth[0]"
	patchedAuth = "kubernetes_config_map_v1_data.aws_auth[0]"
)

// AWSAuths returns the blocks that write aws-auth.
func (m *Model) AWSAuths() []*AWSAuth {
	return collect(m, func(m *Model) []*AWSAuth {
		var all []*AWSAuth
		for _, o := range m.authConfigMaps() {
			all = append(all, awsAuthResource(o))
		}
		for _, cluster := range m.Clusters() {
			if cluster.Call != nil && cluster.Call.Release.Below("20") {
				all = append(all, awsAuthModule(cluster.Call, cluster.Target()))
			}
		}
		for _, call := range m.calls(facts.EKS, awsAuthFolder) {
			all = append(all, awsAuthModule(call, m.TargetOf(call.Provider("kubernetes"))))
		}
		return existing(all)
	})
}

// AWSAuthsOf returns the blocks that write a cluster's aws-auth, or may.
func (m *Model) AWSAuthsOf(target Target) []*AWSAuth {
	return where(m.AWSAuths(), func(a *AWSAuth) bool { return a.Is(target) != value.No })
}

// StrayAWSAuths returns the ConfigMaps that are aws-auth in all but their namespace.
func (m *Model) StrayAWSAuths() []*KubeObject {
	return where(m.authConfigMaps(), func(o *KubeObject) bool {
		filled := slices.ContainsFunc(awsauth.Keys, func(key string) bool { return o.Field("data").Get(key).IsSet() == value.Yes })
		return filled && o.Name.Is("aws-auth") == value.Yes && o.Namespace.Is("kube-system") == value.No
	})
}

// authConfigMaps returns the ConfigMaps that are named aws-auth, or may be and may map roles.
func (m *Model) authConfigMaps() []*KubeObject {
	return where(m.KubeObjects("ConfigMap"), func(o *KubeObject) bool {
		switch o.Name.Is("aws-auth") {
		case value.Yes:
			return !o.Patch || !o.Field("data").Unset()
		case value.Maybe:
			return !o.Field("data").Get(awsauth.Roles).Unset()
		}
		return false
	})
}

func awsAuthResource(o *KubeObject) *AWSAuth {
	a := &AWSAuth{Entity: o.Entity, Target: o.Target, Provider: o.Provider, Data: o.Field("data")}
	a.Exists = a.Exists.And(o.Name.Is("aws-auth")).And(o.Namespace.Is("kube-system"))
	list := func(key string) awsauth.List { return awsauth.Parse(key, a.Data.Get(key), o.Object.Module) }
	a.Roles, a.Users, a.Accounts = list(awsauth.Roles), list(awsauth.Users), list(awsauth.Accounts)
	return a
}

func awsAuthModule(call *Call, target Target) *AWSAuth {
	a := &AWSAuth{
		Target: target, Provider: call.Provider("kubernetes"), Call: call,
		Roles:    awsauth.Of(awsauth.Roles, call.Input("aws_auth_roles", "map_roles"), call.Module),
		Users:    awsauth.Of(awsauth.Users, call.Input("aws_auth_users", "map_users"), call.Module),
		Accounts: awsauth.Of(awsauth.Accounts, call.Input("aws_auth_accounts", "map_accounts"), call.Module),
	}
	if a.Entity = call.patchedAuth(); a.Exists == value.No {
		a.Entity = call.createdAuth()
	}
	return a
}

func (c *Call) createdAuth() Entity {
	return c.entity(createdAuth, addonStage).onlyIf(c.flag(createFlag).Or(c.flag("manage_aws_auth")))
}

func (c *Call) patchedAuth() Entity {
	return c.entity(patchedAuth, addonStage).onlyIf(c.flag(manageFlag))
}

// flag is Input for a switch that only some releases have. In the others it is null, whatever the code says.
func (c *Call) flag(name string) value.Value {
	if !c.Takes(name) {
		return value.Value{}
	}
	return c.Input(name)
}

// Lists returns the three lists of the ConfigMap.
func (a *AWSAuth) Lists() []awsauth.List { return []awsauth.List{a.Roles, a.Users, a.Accounts} }
