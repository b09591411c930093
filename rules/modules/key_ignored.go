package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model"
	"github.com/ekscheck/ekscheck/internal/nearest"
	"github.com/ekscheck/ekscheck/internal/value"
)

var keyIgnored = &analysis.Rule{
	ID: "module-key-ignored", Severity: analysis.Warning, Run: checkKeyIgnored,
	Masks: []string{"access-*", "addon-*", "node-*", "version-*", "module-key-ignored"},
}

const startsToApply = "the setting starts to apply, which can replace nodes"

func checkKeyIgnored(p *analysis.Pass) {
	for _, call := range p.EKS.InstalledModules() {
		if call.Unit {
			reportDroppedInputs(p, call)
		}
		// Keys that suit the major which the call was written for are not the fault: the missing pin is.
		inputs := call.EntryInputs()
		if len(inputs) == 0 || writtenFor(p.EKS, call) != nil {
			continue
		}
		for _, input := range inputs {
			for _, entry := range call.Entries(input) {
				reportDroppedKeys(p, call, entry)
			}
		}
	}
	reportOverriddenReleases(p)
}

// droppedKey is a key that the release does not read.
type droppedKey struct {
	name  string
	value value.Value
	// IgnoredKey has no Meant when the key has no successor.
	facts.IgnoredKey
	advice string
}

// place returns the key itself, since its value is not at fault and can be set far away.
func (k droppedKey) place() value.Value {
	if site := k.value.Site(); site != nil && site.Key != nil {
		return value.Place(*site.Key)
	}
	return k.value
}

func reportDroppedKeys(p *analysis.Pass, call *model.Installed, entry *model.ModuleEntry) {
	var dropped []droppedKey
	var repairs []repair
	for _, written := range entry.Args.Keys() {
		name, _ := written.Text()
		key, ok := recognise(call, entry.Input, name)
		if !ok {
			continue
		}
		key.value = entry.Args.Get(name)
		alsoSet := slices.ContainsFunc(key.Meant, func(meant string) bool { return !entry.Args.Get(meant).Unset() })
		if !key.value.Unset() && !alsoSet && !entry.MisnamesPolicies(name) && !callerReads(p.EKS, call, key) {
			dropped, repairs = append(dropped, key), append(repairs, renameKey(p.EKS, call, entry, key))
		}
	}
	for i, key := range dropped {
		finding := analysis.Finding{
			Subject: entry,
			Cause:   key.name,
			At:      key.place(),
			Message: fmt.Sprintf("%s does not read %s in %s, so the setting has no effect; %s", call, key.name, entry, key.advice),
		}
		if len(key.Meant) == 0 {
			finding.Severity = analysis.Notice
		}
		if repairs[i].possible() {
			finding.Fix = joined(repairs)
			finding.Fix.Announces = []string{"change-node-group-replaced"}
		}
		p.Report(finding)
	}
}

// recognise reports whether a key is unread, and known to be meant for the module: a common mistake, a key of
// another release, or a slip of the pen.
func recognise(call *model.Installed, input, name string) (droppedKey, bool) {
	if _, read := call.Interface.EntryKey(input, name); read || name == "" {
		return droppedKey{}, false
	}
	key := droppedKey{name: name}
	key.IgnoredKey, _ = call.Interface.IgnoredKey(input, name)
	if span, ok := call.EverRead(input, name); ok && len(key.Meant) == 0 {
		if key.advice = "it has no successor, so delete it"; call.Release.Version.Compare(span.First) < 0 {
			key.advice = fmt.Sprintf("it needs release %s", span.First)
		}
		return key, true
	}
	if len(key.Meant) == 0 && call.Admitted.Allows(call.Release.Version) {
		var names []string
		for _, read := range call.Interface.EntryKeys(input) {
			names = append(names, read.Name)
		}
		if meant := nearest.Typo(name, names); meant != "" {
			key.Meant = []string{meant}
		}
	}
	key.advice = "write " + strings.Join(key.Meant, " and ")
	return key, len(key.Meant) > 0
}

func renameKey(m *model.Model, call *model.Installed, entry *model.ModuleEntry, key droppedKey) repair {
	if len(key.Meant) == 0 || m.TypeHoldsKey(call.Object, key.value, key.name) {
		return repair{}
	}
	return repair{"Give the keys the names that the module reads", startsToApply, call.RenameKey(entry, key.name, key.IgnoredKey)}.ifPossible()
}

// reportDroppedInputs reports the inputs of a Terragrunt unit that still have the names of an earlier major.
func reportDroppedInputs(p *analysis.Pass, call *model.Installed) {
	for _, written := range call.Args.Keys() {
		name, _ := written.Text()
		successor := call.Interface.InputSuccessor(name).Name
		if _, declared := call.Interface.Input(name); declared || successor == "" || call.Args.Get(name).Unset() || call.Args.Get(successor).Written() {
			continue
		}
		p.Report(analysis.Finding{
			Subject: call,
			Cause:   name,
			At:      call.Args.Get(name),
			Message: fmt.Sprintf("release %s of the unit's module has no input %s, and Terraform ignores what Terragrunt passes for it, so the setting has no effect; write %s", call.Release.Version, name, successor),
			Related: chosenHere(call),
		})
	}
}

func reportOverriddenReleases(p *analysis.Pass) {
	for _, group := range p.EKS.ManagedGroups() {
		release, usePin := group.OverriddenRelease()
		if release.IsEmpty() != value.No {
			continue
		}
		p.Report(analysis.Finding{
			Subject: group,
			Cause:   "ami_release_version",
			At:      release,
			Message: fmt.Sprintf("%s is pinned to the AMI release %q, but use_latest_ami_release_version is true, so it gets the newest release instead; set that to false", group, release),
			Fix:     analysis.Unsafe("Stop following the newest AMI release", startsToApply, usePin),
		})
	}
}
