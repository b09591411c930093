package model

import (
	"slices"
	"strconv"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// setOwn gives a setting a known string or bool for this group alone: never in the module's defaults, and at its
// origin only when no other group reads that.
func (c *Compute) setOwn(name string, to value.Value) edit.Change {
	own := c.Args.Get(name)
	code, _ := edit.CodeOf(to, c.Object.Module)
	shared := slices.ContainsFunc(c.model.Compute(), func(other *Compute) bool {
		return other != c && samePlace(other.Args.Get(name).Origin(), own.Origin())
	})
	if shared || !own.Written() && !c.sparesOthers(name) {
		return c.override(name, code)
	}
	text, _ := to.Text()
	atOrigin := edit.SetString(own, text)
	if flag, _ := to.Bool(); to.Kind() == value.Bool {
		atOrigin = edit.SetBool(own, flag)
	}
	return edit.First(atOrigin, c.override(name, code))
}

// override writes code for a setting in the group's block or entry. An entry that takes the setting from an object
// which other entries are built on has the code merged over that.
func (c *Compute) override(name, code string) edit.Change {
	own := c.Args.Get(name)
	inherited := c.isEntry() && slices.ContainsFunc(c.model.Compute(), func(other *Compute) bool {
		return own.Written() && sameSite(other.Args.Get(name), own) && !sameSite(other.Args, c.Args)
	})
	switch {
	case inherited:
		return edit.Wrap(c.Args.Site(), "merge(", ", { "+name+" = "+code+" })")
	case !c.sparesOthers(name):
		return edit.Change{}
	}
	return edit.Set(own, code)
}

// sparesOthers reports whether writing a setting in the group's block or entry changes no group that has another value
// for it, in this environment or another.
func (c *Compute) sparesOthers(name string) bool {
	setting := func(of *Compute) value.Value { return of.Args.Get(name) }
	own := setting(c)
	if own.Written() && c.model.Config.Inputs.OneOfSeveral && inLoop(own.Site(), c.Object) && !own.Site().Literal() {
		return false
	}
	return suitsAll(c.model.Compute(), own, setting, func(other *Compute) bool { return value.Same(setting(other), own) })
}

// Respell corrects the spelling of a setting where it is written. Kubernetes spells taints and capacity types in its
// own way, so a place that its objects read too is left alone.
func (c *Compute) Respell(v value.Value, text string) edit.Change {
	switch {
	case inBlock(v.Origin(), c.Object) || !c.model.readBy(v, inKubernetes):
		return edit.SetString(v, text)
	case inBlock(v.Site(), c.Object) && !inLoop(v.Site(), c.Object):
		return edit.Set(v, edit.Quote(text))
	}
	return edit.Change{}
}

// SetAMIType gives this group alone an AMI type.
func (c *Compute) SetAMIType(amiType string) edit.Change {
	if !c.model.TakesAMIType(amiType) {
		return edit.Change{}
	}
	return c.setOwn("ami_type", value.NewString(amiType))
}

// SetVersion changes the group's Kubernetes version where it is written, and no other version that the same code gives.
func (c *Compute) SetVersion(version string) edit.Change {
	own := c.OwnVersion()
	atOrigin := edit.SetString(own, version)
	if !suitsAll(c.model.Compute(), own, (*Compute).OwnVersion, func(other *Compute) bool { return value.Same(other.OwnVersion(), own) }) {
		return atOrigin
	}
	return edit.First(atOrigin, edit.Set(own, edit.Quote(version)))
}

// TakesAMIType reports whether the AWS provider can be new enough for an AMI type.
func (m *Model) TakesAMIType(amiType string) bool {
	return SystemOf(value.NewString(amiType)) != AL2023 || !m.ProviderVersion("aws").Versions().Below("5.40")
}

// renameSetting gives a module's setting another key where it is written, in the defaults too.
func (c *Compute) renameSetting(v value.Value, from, to string) edit.Change {
	if c.model.TypeHoldsKey(c.Object, v, from) {
		return edit.Change{}
	}
	return edit.RenameKey(v, to)
}

// ImageChoiceRemedy says, for a message, how the group stops asking EKS for an image.
func (c *Compute) ImageChoiceRemedy() string {
	if c.InModule() {
		return "set ami_id too, which stops the module from sending that"
	}
	return "leave the choice of image to the template"
}

// DropImageChoices deletes the arguments with which a resource asks EKS for an image.
func (c *Compute) DropImageChoices(choices []Setting) edit.Change {
	if c.Call != nil {
		return edit.Change{}
	}
	changes := make([]edit.Change, len(choices))
	for i, choice := range choices {
		changes[i] = c.drop(choice.Name, func(other *Compute) bool { return other.Template().HasImage() == value.Yes })
	}
	return edit.All(changes...)
}

// drop deletes a setting of a resource, provided that every group which gets one from the same code passes a test.
func (c *Compute) drop(name string, test func(*Compute) bool) edit.Change {
	setting := func(of *Compute) value.Value { return of.Args.Get(name) }
	if !suitsAll(c.model.Compute(), setting(c), setting, func(other *Compute) bool { return setting(other).Unset() || test(other) }) {
		return edit.Change{}
	}
	return edit.Remove(setting(c))
}

// SetDesiredSize moves a group's desired size to one of its bounds, which must be known.
func (c *Compute) SetDesiredSize(bound value.Value) edit.Change {
	n, _ := bound.Int()
	desired := c.Sizes().Desired
	// A size that other groups read too may suit them, so this group gets its own.
	shares := func(place func(value.Value) *value.Site) bool {
		return slices.ContainsFunc(c.model.Compute(), func(other *Compute) bool {
			return samePlace(place(other.Sizes().Desired), place(desired)) && !sameSizes(other.Sizes(), c.Sizes())
		})
	}
	own := edit.Set(desired, strconv.Itoa(n))
	switch {
	case shares(value.Value.Site) && desired.Written() && (!c.isEntry() || inLoop(desired.Site(), c.Object)):
		own = c.clamp(desired, bound)
	case c.Call != nil && !c.legacy():
		own = c.override("desired_size", strconv.Itoa(n))
	}
	if shares(value.Value.Origin) {
		return own
	}
	return edit.First(edit.SetInt(desired, n), own)
}

// clamp keeps a size within a bound in every instance or item that the code of both serves.
func (c *Compute) clamp(size, bound value.Value) edit.Change {
	if !bound.Written() || !inBlock(bound.Site(), c.Object) {
		return edit.Change{}
	}
	function := "min("
	if sameSite(bound, c.Sizes().Min) {
		function = "max("
	}
	return edit.Wrap(size.Site(), function, ", "+bound.Site().Source()+")").In(c.Object.Module)
}

func sameSizes(a, b Sizes) bool { return value.Same(a.Min, b.Min) && value.Same(a.Max, b.Max) }
