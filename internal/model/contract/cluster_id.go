package contract

import (
	"fmt"
	"slices"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/model/usage"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// The outputs of the eks module that held the cluster's name before v19, and that hold it since.
const (
	idOutput   = "cluster_id"
	nameOutput = "cluster_name"
)

var clusterLookups = []string{"data.aws_eks_cluster", "data.aws_eks_cluster_auth"}

// NullID is a place that needs a cluster's name, and is given the output that no longer holds it.
type NullID struct {
	usage.Need
	Output, Successor string
	// Elsewhere is true when the output is read in another module, which is handed the whole call.
	Elsewhere bool
}

// Rename has the code read the successor.
func (n NullID) Rename() edit.Change { return renameStep(n.Value.Origin(), n.Output, n.Successor) }

// NullIDs returns the places at which the call's null output arrives.
func (c Call) NullIDs(outputs *usage.Outputs) []NullID {
	isID := func(output string) bool { return output == idOutput }
	isUsed := func(read usage.OutputRead) bool { return !read.IsRootOutput() }
	if !c.hasNullID() || !slices.ContainsFunc(outputs.Reads(c.Object, isID), isUsed) {
		return nil
	}
	var found []NullID
	for _, need := range slices.Concat(nameNeeds(c.model), usage.TextNeeds(c.model.Config)) {
		call, _ := eval.Referent(need.Value, func(o *eval.Object, output string) bool { return o.Block == c.Block && isID(output) })
		// A name that is read back from a lookup is reported at that lookup.
		if call != nil && need.Value.Origin() != nil && eval.ObjectOf(need.Value, clusterLookups...) == nil {
			found = append(found, NullID{need, idOutput, nameOutput, c.isElsewhere(need.Value.Origin())})
		}
	}
	return found
}

func (c Call) hasNullID() bool {
	return c.isEKS() && c.Release.Version.AtLeast("19") &&
		c.Exists == value.Yes && c.Args.Get("outpost_config").IsEmpty() == value.Yes && c.Args.Get("create").Is("false") == value.No
}

// nameNeeds returns the arguments that take the name of a cluster and refuse a null.
func nameNeeds(m *model.Model) []usage.Need {
	var needs []usage.Need
	add := func(o *eval.Object, argument string, values ...value.Value) {
		for _, v := range values {
			if v.Written() && o.Exists == value.Yes {
				symptom := fmt.Sprintf("The argument %q is required, but no definition was found", argument)
				needs = append(needs, usage.Need{Value: v, Holder: o.Module.Qualify(terraform.Address(o.Block)), Symptom: symptom})
			}
		}
	}
	for _, o := range m.Config.Objects(m.Config.Types()...) {
		add(o, "cluster_name", o.Args.Get("cluster_name"))
	}
	for _, call := range m.InstalledModules() {
		add(call.Object, "cluster_name", call.Args.Get("cluster_name"))
	}
	for _, o := range m.Config.Objects(clusterLookups...) {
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
		add(o, "args", model.Connection(eval.Provider{Type: o.Label(), Config: o}).Block("exec").Get("args").Elements()...)
	}
	return needs
}
