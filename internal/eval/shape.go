package eval

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// shaper returns what is certain of one computed attribute, or false if nothing is.
type shaper func(o *Object, ref value.Ref) (value.Value, bool)

// IssuerAttr is the attribute of a cluster that holds its OIDC issuer.
const IssuerAttr = "identity.0.oidc.0.issuer"

// notInHost holds the characters that the host and path of an issuer or endpoint never have.
const notInHost = ":*? \n"

// shapes is keyed by type, or by a module's package and folder, and then by attribute.
var shapes map[string]map[string]shaper

// The table is filled here because its entries call back into the evaluator, which reads it.
func init() {
	cluster := map[string]shaper{
		"id": sameAs("name"), "endpoint": url, IssuerAttr: url,
		"identity": oneBlock, "identity.0.oidc": oneBlock, "certificate_authority": oneBlock, "vpc_config": oneBlock,
		"kubernetes_network_config": oneBlock,
	}
	named := map[string]shaper{"id": sameAs("name")}
	metadata := map[string]shaper{"id": sameAs("metadata.0.name")}
	oidc := map[string]shaper{"url": urlWithoutScheme}
	shapes = map[string]map[string]shaper{
		"aws_eks_cluster": cluster, "data.aws_eks_cluster": cluster,
		"aws_iam_role": named, "data.aws_iam_role": named, "aws_iam_instance_profile": named,
		"aws_iam_openid_connect_provider": oidc, "data.aws_iam_openid_connect_provider": oidc,
		"kubernetes_namespace": metadata, "kubernetes_namespace_v1": metadata,
		"kubernetes_storage_class": metadata, "kubernetes_storage_class_v1": metadata,
		"data.aws_caller_identity": {"account_id": word, "id": word},
		"data.aws_partition":       {"partition": word, "id": word, "dns_suffix": word},
		"data.aws_region":          {"name": region, "id": region, "region": region},
		"data.aws_ssm_parameter":   {"value": filled, "insecure_value": filled},
		"data.aws_ami":             {"image_id": filled},
		"data.template_file":       {"rendered": rendered},
		"data.local_file":          {"content": localFile}, "data.local_sensitive_file": {"content": localFile},
		"data.kubectl_file_documents": kubectlDocuments(contentStream),
		"data.kubectl_path_documents": kubectlDocuments(patternStreams),
		"terraform_data":              {"output": argument("input")},
		"terraform-aws-modules/eks/aws": {
			"cluster_name": argument("name", "cluster_name"), "cluster_version": argument("kubernetes_version", "cluster_version"),
			"cluster_endpoint": url, "cluster_oidc_issuer_url": url, "oidc_provider": issuerHost,
			"eks_managed_node_groups": keyedLike, "self_managed_node_groups": keyedLike, "fargate_profiles": keyedLike,
		},
		"terraform-aws-modules/eks/aws//modules/karpenter": {
			"namespace": argumentOr("kube-system"), "service_account": argumentOr("karpenter"),
		},
		"terraform-aws-modules/vpc/aws": {
			"azs": argument("azs"), "name": argument("name"), "vpc_cidr_block": argument("cidr"), "vpc_id": filled,
			"public_subnets": countedLike, "private_subnets": countedLike, "intra_subnets": countedLike,
			"database_subnets": countedLike,
		},
	}
}

func (o *Object) shaped(ref value.Ref) (value.Value, bool) {
	kind := o.Type
	if kind == "module" {
		kind = strings.TrimSuffix(o.Source.Package+"//"+o.Source.Subdir, "//")
	}
	attribute := ref.Attr()
	if shape := shapes[kind][attribute]; shape != nil && (o.Type != "module" || o.SwitchedOn() == value.Yes) {
		return shape(o, ref)
	}
	if attribute == "metadata" && strings.HasPrefix(strings.TrimPrefix(kind, "data."), "kubernetes_") {
		return oneBlock(o, ref)
	}
	// A module's outputs may be null, and a data source may be asked by either attribute.
	if o.Type == "module" || !o.Args.Get(attribute).Unset() {
		return value.Value{}, false
	}
	switch attribute {
	case "arn":
		return value.Prefixed(ref, "arn:", "\n"), true
	case "id":
		return filled(o, ref)
	}
	return value.Value{}, false
}

// SwitchedOn says whether the inputs of a registry module's call let it make anything.
func (o *Object) SwitchedOn() value.Truth {
	return value.All([]string{"create", "create_eks", "create_vpc"}, func(flag string) value.Truth {
		given, _ := o.Args.Given(flag)
		return given.Or(value.NewBool(true)).Truth()
	})
}

func text(ref value.Ref, without string) (value.Value, bool) {
	return value.Reference(ref).WithShape(value.Shape{Type: value.StringType, NotNull: true, NotEmpty: true, Without: without}), true
}

func filled(_ *Object, ref value.Ref) (value.Value, bool) { return text(ref, "") }

func word(_ *Object, ref value.Ref) (value.Value, bool) { return text(ref, notInHost+"/") }

func url(_ *Object, ref value.Ref) (value.Value, bool) {
	return value.Prefixed(ref, "https://", notInHost), true
}

func region(o *Object, ref value.Ref) (value.Value, bool) {
	asked := o.Args.Get("name").Or(o.Args.Get("region"))
	if provider := o.Provider("aws").Config; asked.Unset() && provider != nil {
		asked = provider.Args.Get("region")
	}
	if asked.Kind() == value.Text {
		return asked.As(ref), true
	}
	return word(o, ref)
}

// urlWithoutScheme is the url of an OIDC provider, from which IAM drops the scheme.
func urlWithoutScheme(o *Object, ref value.Ref) (value.Value, bool) {
	given := o.Args.Get("url")
	if given.HasPrefix("https://") != value.Yes {
		return text(ref, notInHost)
	}
	pieces := given.Pieces()
	pieces[0] = value.NewString(strings.TrimPrefix(given.Prefix(), "https://"))
	return value.Concat(pieces...).As(ref), true
}

func issuerHost(o *Object, ref value.Ref) (value.Value, bool) {
	return o.Attr("cluster_oidc_issuer_url").Pieces()[1].As(ref), true
}

func rendered(o *Object, ref value.Ref) (value.Value, bool) {
	return files{o.scope}.Render(o.Args.Get("template"), o.Args.Get("vars")).As(ref), true
}

// oneBlock is a list that always holds one object, so that a splat, one or try around it is decided.
func oneBlock(o *Object, ref value.Ref) (value.Value, bool) {
	return value.NewList(attributesOf(value.Ref{Target: o, Path: append(slices.Clip(ref.Path), value.Step(0))})).As(ref), true
}

// attributesOf returns an unknown object from which any attribute can be read without failing.
func attributesOf(ref value.Ref) value.Value {
	return value.Reference(ref).WithShape(value.Shape{Type: &value.Type{Kind: value.Map}, NotNull: true, NotEmpty: true})
}

// hasAttributes reports whether v came from attributesOf.
func hasAttributes(v value.Value) bool {
	return v.Type() == value.Map && v.Shape().NotNull && v.Shape().NotEmpty && len(v.Refs()) > 0
}

func sameAs(attribute string) shaper {
	return func(o *Object, ref value.Ref) (value.Value, bool) { return o.Attr(attribute).As(ref), true }
}

// argument is an attribute that repeats the first of the arguments that is set.
func argument(names ...string) shaper {
	return func(o *Object, ref value.Ref) (value.Value, bool) {
		for _, name := range names {
			if v := o.Args.Get(name); !v.Unset() {
				return v.As(ref), true
			}
		}
		return value.Value{}, false
	}
}

// argumentOr is an output that repeats the input of the same name, which has a default.
func argumentOr(fallback string) shaper {
	return func(o *Object, ref value.Ref) (value.Value, bool) {
		return o.Args.Get(ref.Attr()).Or(value.NewString(fallback)).As(ref), true
	}
}

// keyedLike is an output that has an entry for each one of the input of the same name.
func keyedLike(o *Object, ref value.Ref) (value.Value, bool) {
	input := o.Args.Get(ref.Attr())
	if _, counted := input.Len(); !counted && !input.Unset() {
		return value.Value{}, false
	}
	entries := input.Entries()
	for i, entry := range entries {
		key, known := entry.Key.Text()
		if !known {
			return value.Value{}, false
		}
		entries[i].Value = value.Reference(value.Ref{Target: o, Path: append(slices.Clip(ref.Path), key)})
	}
	return value.NewMap(entries...).As(ref), true
}

// countedLike is an output that has an id for each element of the input of the same name.
func countedLike(o *Object, ref value.Ref) (value.Value, bool) {
	input := o.Args.Get(ref.Attr())
	n, counted := input.Len()
	ipv6 := o.Args.Get(strings.TrimSuffix(ref.Attr(), "s") + "_ipv6_prefixes")
	if prefixes, ok := ipv6.Len(); !counted && !input.Unset() || !ipv6.Unset() && (!ok || prefixes > n) {
		return value.Value{}, false
	}
	ids := make([]value.Value, n)
	for i := range ids {
		ids[i], _ = filled(o, value.Ref{Target: o, Path: append(slices.Clip(ref.Path), value.Step(i))})
	}
	return value.NewList(ids...).As(ref), true
}
