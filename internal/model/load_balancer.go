package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// LoadBalancerChart is the chart of the AWS Load Balancer Controller.
const LoadBalancerChart = "aws-load-balancer-controller"

// LoadBalancer is an Ingress or a Service for which that controller, or Auto Mode, makes a load balancer.
type LoadBalancer struct {
	*KubeObject
	// Scheme is internet-facing or internal, and null where the object does not say.
	Scheme value.Value
	// Discovers says whether its subnets are found by their tags, rather than named by it or by its Ingress group.
	Discovers value.Truth
}

// LoadBalancers returns those of a cluster.
func (m *Model) LoadBalancers(target Target) []LoadBalancer {
	const ingress, service = "alb.ingress.kubernetes.io/", "service.beta.kubernetes.io/aws-load-balancer-"
	var found []LoadBalancer
	for _, o := range m.KubeObjects("Ingress", "Service") {
		if o.Target != target || o.Patch {
			continue
		}
		spec, annotation := o.In("spec"), o.Annotations.Get
		if spec.Field("ingressClassName").Or(annotation("kubernetes.io/ingress.class")).Is("alb") == value.Yes {
			named := annotation(ingress + "subnets").IsSet().Or(annotation(ingress + "group.name").IsSet())
			found = append(found, LoadBalancer{o, annotation(ingress + "scheme"), named.Not()})
		}
		byClass := value.Any([]string{"service.k8s.aws/nlb", "eks.amazonaws.com/nlb"}, spec.Field("loadBalancerClass").Is)
		if byClass.Or(value.Any([]string{"external", "nlb-ip"}, annotation(service+"type").Is)) == value.Yes {
			found = append(found, LoadBalancer{o, annotation(service + "scheme"), annotation(service + "subnets").IsSet().Not()})
		}
	}
	return found
}

// ClassSetsSubnets reports whether an IngressClassParams may choose the subnets of the cluster's Ingresses.
func (m *Model) ClassSetsSubnets(target Target) bool {
	inChart := m.loadBalancerChartHas(target, "ingressClassParams", "spec", "subnets") == value.Yes
	return inChart || slices.ContainsFunc(m.KubeObjects("IngressClassParams"), func(o *KubeObject) bool {
		spec := o.In("spec")
		return o.Target.Is(target) != value.No && !spec.Field("subnets").Or(spec.Field("group")).Unset()
	})
}

// PicksGroupByOtherTags reports whether the controller may be told which of a node's security groups to open.
func (m *Model) PicksGroupByOtherTags(target Target) bool {
	return m.loadBalancerChartHas(target, "serviceTargetENISGTags") != value.No
}

// loadBalancerChartHas says whether a release of the chart, from whichever repository, is given a value.
func (m *Model) loadBalancerChartHas(target Target, path ...string) value.Truth {
	releases := where(m.Releases(), func(r *Release) bool { return r.Is(target) != value.No && r.Chart == LoadBalancerChart })
	return value.Any(releases, func(r *Release) value.Truth { return r.Values().Has(path...) })
}

// loadBalancedCharts make load balancers, or ask for one by default.
var loadBalancedCharts = []string{
	LoadBalancerChart, "ingress-nginx", "nginx-ingress", "nginx-ingress-controller", "traefik", "kong", "contour",
	"haproxy-ingress", "kubernetes-ingress", "emissary-ingress", "gateway", "istio-ingress",
}

// UsesLoadBalancers reports whether the root certainly puts something on the cluster that needs a load balancer.
func (m *Model) UsesLoadBalancers(target Target) bool {
	return m.Installs(target, loadBalancedCharts...) == value.Yes || slices.ContainsFunc(m.KubeObjects("Service"), func(o *KubeObject) bool {
		return o.Target == target && o.In("spec").Field("type").Is("LoadBalancer") == value.Yes
	})
}
