package usage

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Outputs finds the reads of the outputs of module calls in one root.
type Outputs struct {
	config *eval.Config
	// mentions holds those of each module, by the name of the call.
	mentions map[*eval.Module]map[string][]mention
}

// NewOutputs returns the finder for a root. It reads nothing yet.
func NewOutputs(config *eval.Config) *Outputs {
	return &Outputs{config, map[*eval.Module]map[string][]mention{}}
}

// OutputRead is an expression that reads an output of a call.
type OutputRead struct {
	Output string
	// At is the expression, and Step its part that names the output.
	At   value.Value
	Step *value.Site
	// Holder is the block or the local in which it is written.
	Holder string

	use use
}

func (u use) read(step hcl.Traverser) OutputRead {
	site := &value.Site{Range: step.SourceRange(), Home: u.module.Site(u.expr).Home}
	return OutputRead{stepName(step), value.Place(u.expr.Range()), site, u.holder(), u}
}

// Fails says whether an error in the read stops Terraform.
func (r OutputRead) Fails() value.Truth { return r.use.fails() }

// IsRootOutput reports whether the read is the whole value of an output that nothing in sight reads.
func (r OutputRead) IsRootOutput() bool {
	block, ok := r.use.around[0].(*hclsyntax.Block)
	_, whole := r.use.parent().(*hclsyntax.Attribute)
	return ok && whole && block.Type == "output" && r.use.module.Call == nil
}

// Reads returns the places that read the wanted outputs of a call.
func (x *Outputs) Reads(call *eval.Object, wanted func(output string) bool) []OutputRead {
	readers := x.possibleReaders(call, wanted)
	var reads []OutputRead
	for _, u := range usesAmong(call.Module, readers, func(u use) bool { return u.outputStep(call) != nil }) {
		if step := u.outputStep(call); wanted(stepName(step)) {
			reads = append(reads, u.read(step))
		}
	}
	if passedWhole(call, readers) {
		reads = append(reads, x.indirectReads(call, wanted)...)
	}
	return reads
}

// possibleReaders returns the parts that name the call, less those that plainly read only other outputs. Those are
// nearly all, which spares a walk over the syntax.
func (x *Outputs) possibleReaders(call *eval.Object, wanted func(output string) bool) []hclsyntax.Node {
	if x.mentions[call.Module] == nil {
		x.mentions[call.Module] = mentionsIn(call.Module)
	}
	var readers []hclsyntax.Node
	for _, m := range x.mentions[call.Module][call.Label()] {
		if m.next == "" || call.Repeated() || wanted(m.next) {
			readers = append(readers, m.part)
		}
	}
	return slices.Compact(readers)
}

// mention is a place where the text of a part names a call.
type mention struct {
	part hclsyntax.Node
	// next is the name that follows the call's at once, if one does.
	next string
}

func mentionsIn(m *eval.Module) map[string][]mention {
	mentions := map[string][]mention{}
	for _, part := range partsOf(m.Code) {
		for text, found := textOf(m, part), true; found; {
			if _, text, found = bytes.Cut(text, []byte("module.")); found {
				call := leadingName(text)
				rest, _ := bytes.CutPrefix(text[len(call):], []byte("."))
				mentions[call] = append(mentions[call], mention{part, leadingName(rest)})
			}
		}
	}
	return mentions
}

func leadingName(code []byte) string {
	rest := bytes.TrimLeftFunc(code, func(r rune) bool { return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return string(code[:len(code)-len(rest)])
}
