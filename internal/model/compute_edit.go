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
	if shared {
		return edit.Set(own, code)
	}
	text, _ := to.Text()
	atOrigin := edit.SetString(own, text)
	if flag, _ := to.Bool(); to.Kind() == value.Bool {
		atOrigin = edit.SetBool(own, flag)
	}
	return edit.First(atOrigin, edit.Set(own, code))
}

func samePlace(a, b *value.Site) bool { return a != nil && b != nil && a.Range == b.Range }

// SetAMIType gives this group alone an AMI type.
func (c *Compute) SetAMIType(amiType string) edit.Change {
	if !c.model.TakesAMIType(amiType) {
		return edit.Change{}
	}
	return c.setOwn("ami_type", value.NewString(amiType))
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

// DropImageChoices deletes the arguments with which a resource asks EKS for an image.
func (c *Compute) DropImageChoices(choices []Setting) edit.Change {
	if c.Call != nil {
		return edit.Change{}
	}
	changes := make([]edit.Change, len(choices))
	for i, choice := range choices {
		changes[i] = edit.Remove(choice.Value)
	}
	return edit.All(changes...)
}

// SetDesiredSize makes a group's desired size a known number.
func (c *Compute) SetDesiredSize(size value.Value) edit.Change {
	n, _ := size.Int()
	desired := c.Sizes().Desired
	// A size that other groups read too may suit them, so this group gets its own.
	own := desired
	if c.Call != nil && !c.legacy() {
		own = c.Args.Get("desired_size")
	}
	shared := slices.ContainsFunc(c.model.Compute(), func(other *Compute) bool {
		return other != c && samePlace(other.Sizes().Desired.Origin(), desired.Origin()) && !sameSizes(other.Sizes(), c.Sizes())
	})
	if shared {
		return edit.Set(own, strconv.Itoa(n))
	}
	return edit.First(edit.SetInt(desired, n), edit.Set(own, strconv.Itoa(n)))
}

func sameSizes(a, b Sizes) bool { return value.Same(a.Min, b.Min) && value.Same(a.Max, b.Max) }
