package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
)

// ServiceUse is the first block that calls one service.
type ServiceUse struct {
	Service string
	By      *eval.Object
}

// InUse reports whether anything uses the configuration. Terraform does not start one that nothing uses.
func (e *Emulator) InUse() bool {
	return slices.ContainsFunc(e.model.Config.Calls(), e.Manages) || slices.ContainsFunc(e.model.Config.Types(), func(name string) bool {
		return strings.HasPrefix(strings.TrimPrefix(name, "data."), "aws_") && len(e.objects(name)) > 0
	})
}

// ServiceUses returns the services that are certainly called through the configuration, sorted.
func (e *Emulator) ServiceUses() []ServiceUse {
	var uses []ServiceUse
	for _, name := range e.model.Config.Types() {
		if service, calls := facts.ServiceOf(name); calls {
			if objects := e.objects(name); len(objects) > 0 {
				uses = append(uses, ServiceUse{service, objects[0]})
			}
		}
	}
	for _, cluster := range e.Clusters() {
		for _, service := range cluster.moduleServices() {
			uses = append(uses, ServiceUse{service, cluster.Object})
		}
	}
	for _, call := range e.model.allCalls() {
		if e.Manages(call.Object) && call.created() == value.Yes {
			for _, service := range call.services() {
				uses = append(uses, ServiceUse{service, call.Object})
			}
		}
	}
	for _, role := range managed(e, e.model.Roles()) {
		uses = append(uses, ServiceUse{"iam", role.Object})
	}
	slices.SortStableFunc(uses, func(a, b ServiceUse) int { return strings.Compare(a.Service, b.Service) })
	return slices.CompactFunc(uses, func(a, b ServiceUse) bool { return a.Service == b.Service })
}

// Clusters returns the clusters that are created through the configuration.
func (e *Emulator) Clusters() []*Cluster { return managed(e, e.model.Clusters()) }

func managed[T Subject](e *Emulator, subjects []T) []T {
	return where(subjects, func(s T) bool { return s.Declared().Exists == value.Yes && e.Manages(s.Declared().Object) })
}

// moduleServices returns the services that the eks module calls for the cluster.
func (c *Cluster) moduleServices() []string {
	if c.Call == nil {
		return nil
	}
	services := []string{"eks", "ec2", "iam", "sts"}
	if c.Call.Input("create_cloudwatch_log_group").Truth() == value.Yes {
		services = append(services, "logs")
	}
	if c.Call.Input("create_kms_key").Truth().And(c.Encrypts()) == value.Yes {
		services = append(services, "kms")
	}
	looksUpImage := func(group entry) value.Truth {
		return group.Input("use_latest_ami_release_version").Truth().And(group.Input("create").Or(on).Truth())
	}
	if value.Any(c.Call.entries("eks_managed_node_groups"), looksUpImage) == value.Yes {
		services = append(services, "ssm")
	}
	return services
}

// services returns what a module calls for the things that are neither clusters nor roles.
func (c *Call) services() []string {
	switch source := c.Source; {
	case source.Package == facts.VPC && source.Subdir == "":
		return []string{"ec2"}
	case source.Package == facts.KMS && source.Subdir == "":
		return []string{"kms"}
	case source.Package == facts.EKS && source.Subdir == karpenterFolder && c.Input("enable_spot_termination").Truth() == value.Yes:
		return []string{"events", "sqs"}
	}
	return nil
}

// Extra is a part of EKS beyond clusters, node groups and Fargate profiles.
type Extra struct {
	Subject
	// Type is that of the resource or data source, be it inside a registry module.
	Type string
}

// Extras returns those of some types that are made through the configuration.
func (e *Emulator) Extras(types []string) []Extra {
	var extras []Extra
	for _, o := range e.objects(types...) {
		extras = append(extras, Extra{Block(o), o.Type})
	}
	add := func(resourceType string, subjects []Subject) {
		for _, subject := range managed(e, subjects) {
			if subject.Declared().InModule() && slices.Contains(types, resourceType) {
				extras = append(extras, Extra{subject, resourceType})
			}
		}
	}
	add("aws_eks_addon", asSubjects(e.model.Addons()))
	add(associationType, asSubjects(where(e.model.Associations(), func(a *Association) bool { return strings.Contains(a.Address, associationType) })))
	add(entryType, asSubjects(e.model.AccessEntries()))
	for _, call := range e.model.calls(facts.EKS, "") {
		add("aws_eks_identity_provider_config", call.madeFor("aws_eks_identity_provider_config.this[KEY]", "identity_providers", "cluster_identity_providers"))
	}
	return extras
}

// madeFor returns what a module makes for each entry of a map input.
func (c *Call) madeFor(address string, names ...string) []Subject {
	var made []Subject
	for _, e := range c.entries(names...) {
		entity := e.entity(address, wholeBlock)
		made = append(made, &entity)
	}
	return made
}
