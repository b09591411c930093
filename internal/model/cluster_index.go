package model

import (
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ClusterOf returns the cluster in sight that v names or is an attribute of, directly or through a data source.
// It returns nil for any other.
func (m *Model) ClusterOf(v value.Value) *Cluster {
	index := once(m, indexClusters)
	for _, ref := range v.Refs() {
		o, _ := ref.Target.(*eval.Object)
		if cluster := index.byObject[o]; cluster != nil {
			return cluster
		}
		if o.Type == "data.aws_eks_cluster" && ref.Attr() != "name" {
			return m.ClusterOf(o.Attr("name"))
		}
	}
	return index.byName[v.Identity()]
}

// ClusterIn returns the cluster in sight that v was computed from, or nil if there is not exactly one.
func (m *Model) ClusterIn(v value.Value) *Cluster {
	var found *Cluster
	for _, ref := range v.Mentions() {
		cluster := m.ClusterOf(value.Reference(ref))
		if cluster != nil && found != nil && cluster != found {
			return nil
		} else if cluster != nil {
			found = cluster
		}
	}
	return found
}

type clusterIndex struct {
	byObject map[*eval.Object]*Cluster
	byName   map[value.Identity]*Cluster
}

func indexClusters(m *Model) clusterIndex {
	index := clusterIndex{map[*eval.Object]*Cluster{}, map[value.Identity]*Cluster{}}
	for _, cluster := range m.Clusters() {
		index.byObject[cluster.Object] = cluster
		if _, taken := index.byName[cluster.Name.Identity()]; taken {
			index.byName[cluster.Name.Identity()] = nil // Two regions may use one name.
		} else if !cluster.Name.Unset() {
			index.byName[cluster.Name.Identity()] = cluster
		}
	}
	return index
}
