package model

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// Installed is a call of a registry module, at the release that terraform init downloads for it. Unlike a Call it
// takes no notice of which release the inputs were written for, and it counts even when it has no instance.
type Installed struct {
	*eval.Object
	// Admitted is the range that the call asks for.
	Admitted versions.Range
	Release  facts.Release
	// Interface has nothing unless HasFolder.
	Interface facts.Interface
	HasFolder bool
	// Unit is true when Terragrunt runs the module as the root. Its inputs then arrive as environment variables, of
	// which Terraform ignores those that the module does not declare.
	Unit bool
}

// InstalledModules returns the calls of the modules whose facts are bundled.
func (m *Model) InstalledModules() []*Installed {
	return once(m, func(m *Model) []*Installed {
		var all []*Installed
		for _, module := range m.Config.WrittenModules() {
			for _, call := range module.Code.Calls {
				if facts.Module(call.Source.Package) == nil {
					continue
				}
				for _, o := range module.Written(call.Block) {
					if installed, ok := m.install(o); ok {
						all = append(all, installed)
					}
				}
			}
		}
		return all
	})
}

func (m *Model) install(o *eval.Object) (*Installed, bool) {
	admitted, readable := o.Version()
	release, resolved := facts.Module(o.Source.Package).Resolve(admitted)
	if !readable || !resolved {
		return nil, false
	}
	return Installed{Object: o, Admitted: admitted, Unit: m.Config.Inputs.Remote != nil}.WithRelease(release), true
}

// WithRelease returns the call as it would be with another release.
func (i Installed) WithRelease(release facts.Release) *Installed {
	i.Release = release
	i.Interface, i.HasFolder = release.At(i.Source.Subdir)
	return &i
}

// Declared returns the call as the subject of a fault that Terraform meets whether or not there is an instance.
func (i *Installed) Declared() *Entity { return Code(i.Object) }

// Code returns a block as the subject of a fault in its code, which does not depend on its instances.
func Code(o *eval.Object) *Entity {
	e := Block(o)
	e.Exists = value.Yes
	return e
}

// String returns what a message calls it, such as: module "eks" at release 20.37.2.
func (i *Installed) String() string {
	name := fmt.Sprintf("module %q", i.Label())
	if i.Unit {
		name = "the unit's module"
	}
	if !i.Release.PastFacts {
		return fmt.Sprintf("%s at release %s", name, i.Release.Version)
	}
	first, _ := i.Admitted.Lowest()
	if first.Compare(i.Release.Version) < 0 {
		first = i.Release.Version
	}
	return fmt.Sprintf("%s at release %s or later", name, first)
}

// Choice returns the argument that chooses the release: the version, or else the source.
func (i *Installed) Choice() value.Value {
	return i.Args.Get("version").Or(i.source())
}

func (i *Installed) source() value.Value {
	return i.Module.Scope().Attribute(i.Block.Body.Attributes["source"])
}

// Pin returns the change that holds the call to the major of a release, from that release's minor on. A tag in the
// source is replaced by that of the release.
func (i *Installed) Pin(release versions.Version) edit.Change {
	return i.choose(release, fmt.Sprintf("~> %d.%d", release.Major(), release.Minor()))
}

// KeepBelow returns the change that adds an upper bound to the releases that the call admits.
func (i *Installed) KeepBelow(release string) edit.Change {
	if i.Unit {
		return edit.Change{}
	}
	return withUpperBound(i.Args.Get("version"), release)
}

func (i *Installed) choose(release versions.Version, constraint string) edit.Change {
	switch tag := cmp.Or(i.Source.Ref, i.Source.Version); {
	case tag != "":
		return edit.ReplaceText(i.source(), strings.TrimPrefix(tag, "v"), release.String())
	case i.Unit:
		return edit.Change{}
	}
	version, source := i.Args.Get("version"), i.source().Site()
	if version.Written() {
		return edit.SetString(version, constraint)
	}
	// People look for the version under the source.
	both := fmt.Sprintf("source = %s\nversion = %q", source.Source(), constraint)
	under := edit.Rewrite(source.Home.Read(source.Range.Filename), hcl.RangeBetween(*source.Key, source.Range), both)
	return edit.First(under, edit.SetString(version, constraint))
}
