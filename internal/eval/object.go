package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Object is one instance of a resource, a data source, a module call or a provider block.
type Object struct {
	// Type is that of a resource, or "data." or "provider." and a type, or "module".
	Type   string
	Module *Module
	Block  *hclsyntax.Block
	// Exists is Maybe when the count or for_each of the block, or of a call around it, is unknown.
	Exists value.Truth
	// Args maps the names of the block's arguments and nested blocks to their values.
	Args value.Value
	// Source is set on a module call.
	Source terraform.Source

	address    string
	scope      Scope
	attributes map[string]*memo
	child      *Module
	entered    bool
}

// Address returns the full address, such as module.eks["a"].aws_eks_cluster.main[0].
func (o *Object) Address() string { return o.address }

// Name returns the address of the block inside its module, such as aws_eks_cluster.main.
func (o *Object) Name() string { return terraform.Address(o.Block) }

// BlockID is the same for every instance of the block, whichever call reaches it.
func (o *Object) BlockID() string { return o.Module.Code.BlockID(o.Block) }

// Label returns the last label of the block.
func (o *Object) Label() string { return o.Block.Labels[len(o.Block.Labels)-1] }

// LocalAddress returns the address of the instance inside its module.
func (o *Object) LocalAddress() string {
	return strings.TrimPrefix(strings.TrimPrefix(o.address, o.Module.Address()), ".")
}

// Repeated reports whether the block has count or for_each.
func (o *Object) Repeated() bool {
	return o.Block.Body.Attributes["count"] != nil || o.Block.Body.Attributes["for_each"] != nil
}

// Scope returns the scope of the block's expressions, with count or each.
func (o *Object) Scope() Scope { return o.scope }

// Callers returns the module calls around the object, innermost first.
func (o *Object) Callers() []*Object {
	var calls []*Object
	for call := o.Module.Call; call != nil; call = call.Module.Call {
		calls = append(calls, call)
	}
	return calls
}

// Child returns the instance of a local module that a call makes. It is nil when the code is out of sight.
func (o *Object) Child() *Module {
	if o.entered || o.Source.Dir == "" {
		return o.child
	}
	o.entered = true
	config := o.Module.config
	code := config.tree.Module(o.Source.Dir)
	switch {
	case code == nil:
	case code == o.Module.Code || slices.ContainsFunc(o.Callers(), func(c *Object) bool { return c.Module.Code == code }):
		config.exceed(o.Block.DefRange(), "a module calls itself")
	case config.moduleCount >= maxModules:
		config.exceed(o.Block.DefRange(), "the root has too many module instances")
	default:
		config.moduleCount++
		o.child = config.newModule(code, o)
	}
	return o.child
}

// Version returns the releases that a module call admits. It reports false for a branch, a commit or a constraint
// that cannot be read.
func (o *Object) Version() (versions.Range, bool) {
	if o.Source.Git || o.Source.Version != "" {
		tag, ok := versions.Parse(o.Source.Ref + o.Source.Version)
		return versions.Exactly(tag), ok
	}
	constraint := o.Args.Get("version")
	if constraint.Unset() {
		return versions.Range{}, true
	}
	text, known := constraint.Text()
	admitted, ok := versions.ParseModuleRange(text)
	return admitted, known && ok
}

// Referent returns the object and the attribute that v is, taking the outermost one that accept allows.
func Referent(v value.Value, accept func(o *Object, attribute string) bool) (*Object, value.Ref) {
	for _, ref := range v.Refs() {
		if o, ok := ref.Target.(*Object); ok && accept(o, ref.Attr()) {
			return o, ref
		}
	}
	return nil, value.Ref{}
}

// ObjectOf returns the object of one of the types of which v is an attribute, or nil.
func ObjectOf(v value.Value, types ...string) *Object {
	o, _ := Referent(v, func(o *Object, _ string) bool { return slices.Contains(types, o.Type) })
	return o
}

// MentionedIn reports whether v is, holds or was computed from an attribute of the object.
func (o *Object) MentionedIn(v value.Value) bool {
	return slices.ContainsFunc(v.Mentions(), func(ref value.Ref) bool { return ref.Target == o })
}
