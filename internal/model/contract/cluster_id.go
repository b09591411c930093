package model

import (
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// The outputs of the eks module that held the cluster's name before v19, and that hold it since.
const (
	ClusterIDOutput   = "cluster_id"
	ClusterNameOutput = "cluster_name"
)

var clusterLookupTypes = []string{"data.aws_eks_cluster", "data.aws_eks_cluster_auth"}

// HasNullID reports whether the call's ClusterIDOutput is certainly null.
func (i *Installed) HasNullID() bool {
	return i.isEKS() && i.Release.Version.AtLeast("19") &&
		i.Exists == value.Yes && i.Args.Get("outpost_config").IsEmpty() == value.Yes && i.Args.Get("create").Is("false") == value.No
}

// FromClusterLookup reports whether a name is read back from the lookup of a cluster.
func FromClusterLookup(name value.Value) bool {
	return eval.ObjectOf(name, clusterLookupTypes...) != nil
}

// Argument is a setting that is written in a block.
type Argument struct {
	Setting
	Of *eval.Object
}

// ClusterNameArguments returns the arguments that take the name of a cluster and refuse a null.
func (m *Model) ClusterNameArguments() []Argument {
	var all []Argument
	add := func(o *eval.Object, name string, values ...value.Value) {
		for _, v := range values {
			if v.Written() && o.Exists == value.Yes {
				all = append(all, Argument{Setting{name, v}, o})
			}
		}
	}
	for _, o := range m.Config.Objects(m.Config.Types()...) {
		add(o, "cluster_name", o.Args.Get("cluster_name"))
	}
	for _, call := range m.InstalledModules() {
		add(call.Object, "cluster_name", call.Args.Get("cluster_name"))
	}
	for _, o := range m.Config.Objects(clusterLookupTypes...) {
		add(o, "name", o.Args.Get("name"))
	}
	for _, o := range m.Config.Objects("helm_release") {
		for _, set := range o.Args.Blocks("set") {
			if set.Get("name").HasSuffix("clusterName") == value.Yes {
				add(o, "value", set.Get("value"))
			}
		}
	}
	for _, o := range m.Config.Providers() {
		add(o, "args", Connection(eval.Provider{Type: o.Label(), Config: o}).Block("exec").Get("args").Elements()...)
	}
	return all
}
