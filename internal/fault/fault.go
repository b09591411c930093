// Package fault holds what rules report as plain data, which outlives the evaluation that found it, and decides on
// which line to show it.
package fault

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/ignore"
	"github.com/ekscheck/ekscheck/internal/model"
)

// Fault is one cause in one instance in one environment. Those with one fingerprint make one finding.
type Fault struct {
	Rule             *analysis.Rule
	Severity         analysis.Severity
	Message, Symptom string

	Root, Environment string
	// Address is Instance without the keys that count and for_each add.
	Address, Instance string
	Cause             string
	Fingerprint       string
	// Code is set for a fault in the text of a block.
	Code string

	At      Trail
	Related []Note
	// Block is the block that breaks, and Calls are the module calls that lead to it. A fault of syntax has neither.
	Block hcl.Range
	Calls []hcl.Range
	// Sensitive is true when the code at fault holds secret data.
	Sensitive bool

	// Existing is true when the base has the fault too.
	Existing bool
	// Ignore is the comment that names the fault, if any. NewIgnore is true when the change adds it.
	Ignore    *ignore.Match
	NewIgnore bool
	Fix       *Fix
}

// Note is another place that plays a part in a fault.
type Note struct {
	At   Trail
	Text string
}

// Fix is a repair that has not been verified.
type Fix struct {
	Title, Effect string
	Announces     []string
	// Edits is empty when the code is not written in a way that lets the repair be made.
	Edits []edit.Edit
}

// InText reports whether the fault lies in the text of a file or a block, whatever it is run with.
func (f *Fault) InText() bool { return f.Code != "" || f.Block.Filename == "" }

// WorseThan reports whether f is the more severe.
func (f *Fault) WorseThan(other *Fault) bool {
	order := []analysis.Severity{analysis.Notice, analysis.Warning, analysis.Error}
	return slices.Index(order, f.Severity) > slices.Index(order, other.Severity)
}

// Ignored reports whether a comment switches the fault off.
func (f *Fault) Ignored() bool { return f.Ignore != nil && f.Ignore.Reason != "" }

// New returns what a rule found in m. stateRoot is the folder that the root had in the base, or else has now.
func New(found analysis.Finding, m *model.Model, stateRoot string) *Fault {
	f := &Fault{
		Rule: found.Rule, Severity: found.Severity, Message: found.Message, Symptom: found.Symptom,
		Address: found.Address, Instance: found.Address, Cause: found.Cause, Code: found.Code,
		At: trailOf(found.At),
	}
	for _, note := range found.Related {
		if trail := trailOf(note.At); len(trail.Hops) > 0 {
			f.Related = append(f.Related, Note{trail, note.Text})
		}
	}
	identity := f.Address
	if found.Subject != nil {
		entity := found.Subject.Declared()
		f.describe(entity)
		identity = eval.WithoutKeys(m.Config.Unmoved(f.Instance)) + ownKey(entity)
	}
	if len(f.At.Hops) == 0 {
		panic("the rule " + f.Rule.ID + " reported a finding with no place")
	}
	f.Sensitive = found.At.HoldsSensitive() || slices.ContainsFunc(m.KubeObjects("Secret"), func(secret *model.KubeObject) bool {
		block := secret.Object.Block.Range()
		return block == f.Block || slices.ContainsFunc(f.At.Hops, block.Overlaps)
	})
	f.Fingerprint = Fingerprint(f.Rule.ID, stateRoot, identity)
	return f
}

func (f *Fault) describe(entity *model.Entity) {
	f.Address = eval.WithoutKeys(entity.Address)
	if key := ownKey(entity); key != "" {
		before, after, _ := strings.Cut(strings.TrimPrefix(entity.Address, entity.Object.Address()), key)
		f.Address = eval.WithoutKeys(entity.Object.Address()+before) + key + eval.WithoutKeys(after)
	}
	f.Block = entity.Object.Block.Range()
	for _, call := range entity.Object.Callers() {
		f.Calls = append(f.Calls, call.Block.Range())
	}
	if len(f.At.Hops) == 0 {
		f.At.Hops = []hcl.Range{entity.Object.Block.DefRange()}
	}
}

// ownKey returns the index, such as ["web"], of a thing that is written out as an entry of a registry module's input.
// To its author that is a block of its own, and not one instance of many.
func ownKey(entity *model.Entity) string {
	inner := strings.TrimPrefix(entity.Address, entity.Object.Address())
	for site := entity.Args.Site(); site != nil && inner != ""; site = site.From {
		if site.Home == nil || site.Key == nil {
			continue
		}
		name := strings.Trim(string(site.Key.SliceBytes(site.Home.Read(site.Key.Filename))), `"`)
		if key := "[" + strconv.Quote(name) + "]"; strings.Contains(inner, key) {
			return key
		}
	}
	return ""
}

// Fingerprint identifies a finding across commits. It is stored in comments, so it must never change.
func Fingerprint(rule, root, address string) string {
	sum := sha256.Sum256([]byte(rule + "\x00" + root + "\x00" + address))
	return hex.EncodeToString(sum[:8])
}

// Ranges returns all the code at which the fault can be shown, and so ignored.
func (f *Fault) Ranges() []hcl.Range {
	ranges := slices.Concat(f.At.Hops, []hcl.Range{f.Block}, f.Calls, f.At.Inputs)
	for _, note := range f.Related {
		ranges = slices.Concat(ranges, note.At.Hops, note.At.Inputs)
	}
	return ranges
}
