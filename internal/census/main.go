// Command census counts how much of some repositories the model can read. Silence from the rules proves little where
// it cannot.
//
//	go run ./internal/census FOLDER...
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/roots"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// tally holds, for each question and each place in the code, "" if the model answered it in some environment, and else
// the reason why not.
type tally map[string]map[string]string

func main() {
	counts := tally{}
	for _, folder := range os.Args[1:] {
		if err := counts.addRepository(context.Background(), folder); err != nil {
			log.Fatal(err)
		}
	}
	if err := counts.print(); err != nil {
		log.Fatal(err)
	}
}

func (t tally) addRepository(ctx context.Context, folder string) error {
	tree, err := terraform.Open(ctx, os.DirFS(folder), terraform.NewCache())
	if err != nil {
		return err
	}
	all, _ := roots.Find(ctx, tree, roots.Options{}).All()
	for _, root := range all {
		for _, env := range root.Environments {
			t.addRoot(folder, model.New(eval.Load(ctx, tree, root.Dir, env.Inputs)))
		}
	}
	return tree.Err()
}

func (t tally) addRoot(folder string, m *model.Model) {
	note := func(question string, e *model.Entity, answered bool, evidence value.Value) {
		place, reason := folder+"/"+e.Args.Origin().Range.String(), ""
		if !answered {
			reason = reasonOf(evidence)
		}
		if t[question] == nil {
			t[question] = map[string]string{}
		}
		if earlier, seen := t[question][place]; !seen || earlier != "" {
			t[question][place] = reason
		}
	}
	exists := func(question string, e *model.Entity) {
		note(question, e, e.Exists == value.Yes, e.Object.Args.Get("count").Or(e.Object.Args.Get("for_each"), e.Args))
	}
	for _, call := range m.OpaqueCalls() {
		if call.Source.Package == facts.EKS && call.Source.Subdir == "" {
			note("clusters that exist", model.Block(call), false, value.Fresh("a release that is not understood"))
		}
	}
	for _, c := range m.Clusters() {
		exists("clusters that exist", &c.Entity)
		note("clusters: version", &c.Entity, c.Version.Known(), c.Version)
	}
	for _, c := range m.Compute() {
		exists("node groups and profiles that exist", &c.Entity)
		note("node groups and profiles: cluster", &c.Entity, c.Cluster != nil, c.Args.Get("cluster_name"))
		note("node groups and profiles: role", &c.Entity, m.RoleOf(c.RoleARN) != nil, c.RoleARN)
	}
	for _, r := range m.Roles() {
		exists("roles that exist", &r.Entity)
		note("roles: trust policy", &r.Entity, !r.Trust().Open, r.Args.Get("assume_role_policy"))
	}
}

// reasonOf follows an unknown to the first thing that it was computed from.
func reasonOf(v value.Value) string {
	for {
		inner := v.Inputs()
		if !v.Opaque() {
			inner = v.Parts()
		}
		i := slices.IndexFunc(inner, value.Value.Opaque)
		if i < 0 {
			break
		}
		v = inner[i]
	}
	if refs := v.Refs(); len(refs) > 0 {
		if o, ok := refs[len(refs)-1].Target.(*eval.Object); ok {
			return o.Type
		}
	}
	if strings.HasPrefix(v.Reason(), "var.") {
		return "a variable with no value"
	}
	return cmp.Or(v.Reason(), "declared elsewhere")
}

func (t tally) print() error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, question := range slices.Sorted(maps.Keys(t)) {
		reasons := map[string]int{}
		for _, reason := range t[question] {
			reasons[reason]++
		}
		answered := reasons[""]
		delete(reasons, "")
		_, _ = fmt.Fprintf(w, "%s\t%d of %d\t%v\n", question, answered, len(t[question]), reasons)
	}
	return w.Flush()
}
