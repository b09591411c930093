package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Until Terraform accepts the code, other rules misread it or cannot read it at all.
var legacySyntax = &analysis.Rule{ID: "legacy-syntax", Severity: analysis.Error, Masks: []string{"*"}, Run: checkLegacySyntax}

// relic is one use of syntax that Terraform has dropped.
type relic struct {
	at               hcl.Range
	cause            string
	message, symptom string
	// until is the first version of Terraform that refuses it.
	until  string
	title  string
	change edit.Change
}

func (r relic) finding(fix *analysis.Fix) analysis.Finding {
	return analysis.Finding{Cause: r.cause, At: value.Place(r.at), Message: r.message, Symptom: r.symptom, Fix: fix}
}

func checkLegacySyntax(p *analysis.Pass) {
	for _, file := range unparsed(p) {
		if relics, _ := diagnose(file); len(relics) > 0 && !terraformVersions(p).Below("0.12") && !isScaffold(p) {
			reportUnparsed(p, file, relics)
		}
	}
	for _, d := range declarations(p) {
		for _, r := range slices.Concat(d.mapBlocks(), d.metadataArgument(), d.quotedType(), d.constructorCalls(), d.ignoredMetadata()) {
			if !terraformVersions(p).Below(r.until) {
				d.report(p, r.finding(analysis.Safe(r.title, r.change)))
			}
		}
	}
}

// reportUnparsed reports a file once, since it only parses when all of its relics are gone.
func reportUnparsed(p *analysis.Pass, file *terraform.File, relics []relic) {
	fix := analysis.Safe("Write the file in today's syntax")
	finding := relics[0].finding(fix)
	for i, r := range relics {
		if fix.Changes = append(fix.Changes, r.change); i > 0 && i <= maxRelated {
			finding.Related = append(finding.Related, analysis.Note{At: value.Place(r.at), Text: "this does not parse either"})
		}
	}
	finding.Address = file.Path
	p.Report(finding)
}

const maxRelated = 10

var (
	holdsData = lazy.Regexp(`^kubernetes_(config_map|secret)(_v1(_data)?)?$`)
	tagged    = lazy.Regexp(`^aws_(eks_\w+|iam_role|vpc|subnet|security_group)$`)
)

// mapBlocks finds the maps that are written as blocks.
func (d declaration) mapBlocks() []relic {
	var blocks []*hclsyntax.Block
	switch name := d.resourceType(); {
	case d.isTypedKubernetes():
		if blocks = metadataMaps(d.Body); holdsData().MatchString(name) {
			blocks = slices.Concat(blocksOf(d.Body, "data"), blocksOf(d.Body, "binary_data"), blocks)
		}
	case name == "template_file":
		blocks = blocksOf(d.Body, "vars")
	case len(blocksOf(d.Body, "tags")) > 0 && tagged().MatchString(name):
		blocks = blocksOf(d.Body, "tags")
	}
	relics := make([]relic, len(blocks))
	for i, block := range blocks {
		name := nameOf(block)
		relics[i] = relic{
			at: block.DefRange(), cause: "map-as-block:" + name, until: "0.12",
			message: fmt.Sprintf("%s writes the map %s as a block, which Terraform has refused since 0.12; write %s = { ... }", d.name(), name, name),
			symptom: fmt.Sprintf("Blocks of type %q are not expected here", name),
			title:   "Assign the map with =", change: d.addEquals(block),
		}
	}
	return relics
}

// metadataMaps returns the labels and annotations blocks in the metadata of an object and of its templates.
func metadataMaps(body *hclsyntax.Body) []*hclsyntax.Block {
	var maps []*hclsyntax.Block
	for _, block := range body.Blocks {
		if inner := bodyOf(block); nameOf(block) == "metadata" {
			maps = slices.Concat(maps, blocksOf(inner, "labels"), blocksOf(inner, "annotations"))
		} else {
			maps = append(maps, metadataMaps(inner)...)
		}
	}
	return maps
}

// isTypedKubernetes reports whether the block is one of the Kubernetes provider's that have a metadata block.
func (d declaration) isTypedKubernetes() bool {
	name := d.resourceType()
	return strings.HasPrefix(name, "kubernetes_") && name != "kubernetes_manifest" && !strings.Contains(name, "_admission_policy") && d.from("kubernetes")
}

func (d declaration) metadataArgument() []relic {
	metadata := d.Body.Attributes["metadata"]
	if metadata == nil || !d.isTypedKubernetes() {
		return nil
	}
	return []relic{{
		at: metadata.NameRange, cause: "block-as-argument:metadata", until: "0.12",
		message: fmt.Sprintf("%s assigns metadata with =, but it is a block, so Terraform refuses it; write metadata { ... }", d.name()),
		symptom: `An argument named "metadata" is not expected here`,
		title:   "Write metadata as a block", change: d.asBlocks(metadata, "metadata", ""),
	}}
}

var typeKeyword = lazy.Regexp(`^(string|number|bool|any|(list|set|map)\((string|number|bool|any)\))$`)

func (d declaration) quotedType() []relic {
	if d.Type != "variable" || len(d.Labels) != 1 {
		return nil
	}
	name, quoted := terraform.StringArgument(d.Body, "type")
	if !quoted {
		return nil
	}
	at := d.Body.Attributes["type"].Expr.Range()
	r := relic{
		at: at, cause: "quoted-type", until: "0.15", title: "Write the type without quotes",
		message: fmt.Sprintf("variable %q has its type in quotes, which Terraform has refused since 0.15; write it as an expression, such as list(string)", d.Labels[0]),
		symptom: "Invalid quoted type constraints",
	}
	if name == "list" || name == "map" {
		name += "(" + elementType(d.module.Variable(d.Labels[0])) + ")"
	}
	if typeKeyword().MatchString(name) {
		r.change = d.replace(at, name)
	}
	return []relic{r}
}

// elementType returns a type that admits the elements of v. The quoted types said nothing of them.
func elementType(v value.Value) string {
	if slices.ContainsFunc(v.Elements(), func(e value.Value) bool { return e.Kind() == value.List || e.Kind() == value.Map }) {
		return "any"
	}
	return "string"
}

// metadataPath matches a path to labels or annotations, with the dots of old: "metadata.", "0.", the map, the rest.
var metadataPath = lazy.Regexp(`^(metadata\.(0\.)?)?(annotations|labels)([.[].*)?$`)

// ignoredMetadata finds the items of ignore_changes that do not index the metadata block.
func (d declaration) ignoredMetadata() []relic {
	lifecycle := blocksOf(d.Body, "lifecycle")
	if len(lifecycle) == 0 || lifecycle[0].Body.Attributes["ignore_changes"] == nil || !d.isTypedKubernetes() {
		return nil
	}
	items, _ := hcl.ExprList(lifecycle[0].Body.Attributes["ignore_changes"].Expr)
	var relics []relic
	for _, item := range items {
		written := d.text(item.Range())
		path := strings.Trim(written, `"`)
		match := metadataPath().FindStringSubmatch(path)
		if match == nil {
			continue
		}
		inMetadata, indexed, name, rest := match[1] != "", match[2] != "", match[3], match[4]
		if indexed && path == written || !inMetadata && d.resourceType() == "kubernetes_"+name {
			continue
		}
		r := relic{
			at: item.Range(), cause: "ignore-changes:" + name + rest, until: "0.12", title: "Name the path through metadata[0]",
			message: fmt.Sprintf("%s ignores changes to %q, which is no attribute of it, so Terraform refuses it; write metadata[0].%s", d.name(), path, name),
			symptom: fmt.Sprintf("no argument, nested block, or exported attribute named %q", name),
		}
		if rest = strings.TrimSuffix(rest, ".%"); path == written || rest == "" {
			r.change = d.replace(item.Range(), "metadata[0]."+name+rest)
		}
		relics = append(relics, r)
	}
	return relics
}
