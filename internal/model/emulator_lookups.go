package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Lookup is a name or an id that must exist for a block to work.
type Lookup struct {
	*Entity
	Key value.Value
}

// networkLookups holds, by type, the arguments and filters whose ids EC2 or Auto Scaling resolve.
var networkLookups = []struct {
	resourceType, service string
	arguments, filters    []string
}{
	{"data.aws_vpc", "ec2", []string{"id"}, []string{"vpc-id"}},
	{"data.aws_subnet", "ec2", []string{"id", "vpc_id"}, []string{"subnet-id", "vpc-id"}},
	{"aws_subnet", "ec2", []string{"vpc_id"}, nil},
	{"aws_instance", "ec2", []string{"subnet_id"}, nil},
	{"aws_autoscaling_group", "autoscaling", []string{"vpc_zone_identifier"}, nil},
}

// NetworkLookups returns the ids of VPCs and subnets that the emulator is asked to find.
func (e *Emulator) NetworkLookups() []Lookup {
	var lookups []Lookup
	for _, kind := range networkLookups {
		for _, o := range e.served(kind.service, kind.resourceType) {
			var ids []value.Value
			for _, argument := range kind.arguments {
				ids = append(ids, o.Args.Get(argument).Elements()...)
			}
			for _, id := range append(ids, filterValues(o, kind.filters...)...) {
				lookups = append(lookups, Lookup{Block(o), id})
			}
		}
	}
	return lookups
}

// ParameterLookups returns the SSM parameters that are read from the emulator.
func (e *Emulator) ParameterLookups() []Lookup {
	var lookups []Lookup
	for _, o := range e.served("ssm", "data.aws_ssm_parameter") {
		lookups = append(lookups, Lookup{Block(o), o.Args.Get("name")})
	}
	return lookups
}

// ImageLookup is a search for one image. It finds one that has any of the owners and matches any of the names.
type ImageLookup struct {
	*Entity
	Owners, Names []value.Value
}

// ImageLookups returns the searches for an image that the emulator answers.
func (e *Emulator) ImageLookups() []ImageLookup {
	var lookups []ImageLookup
	for _, o := range e.served("ec2", "data.aws_ami") {
		lookups = append(lookups, ImageLookup{Block(o), append(o.Args.Get("owners").Elements(), filterValues(o, "owner-id")...), filterValues(o, "name")})
	}
	return lookups
}

func (e *Emulator) served(service, resourceType string) []*eval.Object {
	if !e.Serves(service) {
		return nil
	}
	return e.objects(resourceType)
}

// filterValues returns the values of a data source's filters of the given names.
func filterValues(o *eval.Object, names ...string) []value.Value {
	var values []value.Value
	for _, filter := range o.Args.Blocks("filter") {
		if name, _ := filter.Get("name").Text(); slices.Contains(names, name) {
			values = append(values, filter.Get("values").Elements()...)
		}
	}
	return values
}
