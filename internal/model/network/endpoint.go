package network

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// HasEndpoint says whether the VPC has an endpoint for a service, such as "ecr.api".
func (v *VPC) HasEndpoint(service string) value.Truth {
	if v.endpoints == nil {
		v.endpoints = v.readEndpoints()
	}
	found := value.Any(v.endpoints, func(name value.Value) value.Truth {
		return value.Any([]string{service, fipsName(service)}, func(s string) value.Truth { return name.Is(s).Or(name.HasSuffix("." + s)) })
	})
	if v.module != nil {
		// Before v3 the module made endpoints itself.
		return found.Or(v.module.Input("enable_" + strings.ReplaceAll(service, ".", "_") + "_endpoint").Truth())
	}
	return found
}

// fipsName returns the name of a service's FIPS endpoint, such as "ecr-fips.api".
func fipsName(service string) string {
	if name, part, ok := strings.Cut(service, "."); ok {
		return name + "-fips." + part
	}
	return service + "-fips"
}

// readEndpoints returns the services of the VPC's endpoints, by their short or their full names.
func (v *VPC) readEndpoints() []value.Value {
	names := []value.Value{}
	for _, o := range v.network.config.Objects("aws_vpc_endpoint") {
		if v.mayBe(o.Args.Get("vpc_id")) {
			name := o.Args.Get("service_name")
			if lookup := eval.ObjectOf(name, "data.aws_vpc_endpoint_service"); lookup != nil {
				name = lookup.Args.Get("service").Or(name)
			}
			names = append(names, name)
		}
	}
	for _, o := range v.network.config.Calls() {
		if !IsEndpointsModule(o) || !v.mayBe(o.Args.Get("vpc_id")) || o.Args.Get("create").Or(on).Truth() == value.No {
			continue
		}
		for _, endpoint := range o.Args.Get("endpoints").Elements() {
			if endpoint.Get("create").Or(on).Truth() != value.No {
				names = append(names, endpoint.Get("service_endpoint").Or(endpoint.Get("service"), endpoint.Get("service_name")))
			}
		}
	}
	return names
}

// IsEndpointsModule reports whether a call is one of the vpc module's vpc-endpoints.
func IsEndpointsModule(o *eval.Object) bool {
	return o.Source.Package == facts.VPC && o.Source.Subdir == "modules/vpc-endpoints"
}
