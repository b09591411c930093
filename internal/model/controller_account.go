package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	defaultAccount = "default"
	maxFullName    = 63
)

// AccountPath returns the name of the values that describe the controller's account. It is empty when that depends on
// an unknown version.
func (c *Controller) AccountPath() string {
	switch account := c.Facts.Account; {
	case account.Since == "" || c.Versions.AtLeast(account.Since):
		return account.Path
	case c.Versions.Below(account.Since):
		return account.Before
	}
	return ""
}

// AccountValue returns the account's create, name or annotations.
func (c *Controller) AccountValue(key string) value.Value {
	if c.AccountPath() == "" {
		return value.Fresh("a value of an unknown chart version")
	}
	return c.Values().At(c.AccountPath() + "." + key)
}

// CreatesAccount says whether the chart makes the controller's account.
func (c *Controller) CreatesAccount() value.Truth {
	if second := c.Facts.Account.Switch; second != "" {
		return c.createFlag().And(c.Values().On(second, true))
	}
	return c.createFlag()
}

func (c *Controller) createFlag() value.Truth {
	if c.AccountPath() == "" {
		return value.Maybe
	}
	return c.Values().On(c.AccountPath()+".create", true)
}

// Account returns the service account that the controller runs as.
func (c *Controller) Account() Account {
	account := Account{c.Namespace, c.AccountValue("name")}
	if c.Values().At(cmp.Or(c.Facts.Account.Namespace, "namespaceOverride")).IsEmpty() != value.Yes {
		account.Namespace = value.Fresh("an overridden namespace")
	}
	if account.Name.IsEmpty() == value.Yes {
		account.Name = c.defaultAccountName()
	}
	return account
}

func (c *Controller) defaultAccountName() value.Value {
	if name := c.Facts.Account.Name; name != "" {
		return value.NewString(name)
	}
	if c.createFlag() == value.No {
		return value.NewString(defaultAccount)
	}
	if name, known := c.fullName(); known && c.createFlag() == value.Yes {
		return value.NewString(strings.TrimSuffix(name[:min(len(name), maxFullName)], "-") + c.Facts.Account.Suffix)
	}
	return value.Fresh("a generated account name")
}

// fullName is the name that the chart gives its objects, before it is cut.
func (c *Controller) fullName() (string, bool) {
	if override := c.Values().Get("fullnameOverride"); override.IsEmpty() != value.Yes {
		return override.Text()
	}
	base, baseKnown := firstFilled(c.Values().Get("nameOverride"), value.NewString(cmp.Or(c.Facts.Account.Base, c.Chart))).Text()
	release, known := c.Name.Text()
	if release != base && (c.Facts.Account.Base != "" || !strings.Contains(release, base)) {
		release += "-" + base
	}
	return release, known && baseKnown && c.OnAWS()
}

// AccountObject returns the Kubernetes object that certainly makes the controller's account, or nil.
func (m *Model) AccountObject(c *Controller) *KubeObject {
	account := c.Account()
	for _, o := range m.KubeObjects("ServiceAccount") {
		if !o.Patch && o.Target == c.Target && o.Exists.And(o.Account().Is(account)) == value.Yes {
			return o
		}
	}
	return nil
}

// AccountInSight reports whether all that annotates the controller's account can be seen.
func (m *Model) AccountInSight(c *Controller) bool {
	return c.CreatesAccount() == value.Yes || c.Account().Name.Is(defaultAccount) == value.Yes || m.AccountObject(c) != nil
}

// OthersMayMake reports whether an object, an add-on or a release other than the controller's may make an account on
// its cluster. Every namespace has the default one.
func (m *Model) OthersMayMake(c *Controller, account Account) bool {
	asObject := func(o *KubeObject) bool {
		return !o.Patch && o.Target.Is(c.Target).And(o.Account().Is(account)) != value.No
	}
	byAddon := func(a *Addon) bool {
		own, listed := a.Account()
		return a.Is(c.Target) != value.No && (listed && own.Is(account) != value.No || mayBeNamedAfter(account, a.Name))
	}
	byRelease := func(r *Release) bool {
		return r != c.Release && r.Is(c.Target) != value.No && mayMakeAccount(r, account)
	}
	return account.Name.Is(defaultAccount) != value.No || slices.ContainsFunc(m.KubeObjects("ServiceAccount"), asObject) ||
		slices.ContainsFunc(m.Addons(), byAddon) || slices.ContainsFunc(m.Releases(), byRelease)
}

func mayMakeAccount(r *Release, account Account) bool {
	if other := controllerOf(r); other != nil && !r.InModule() {
		return other.CreatesAccount().And(other.Account().Is(account)) != value.No
	}
	named := mayBeNamedAfter(account, r.Name) || mayBeNamedAfter(account, value.NewString(r.Chart)) ||
		value.Equal(r.Args.Get("service_account_name"), account.Name) != value.No || r.Values().Open()
	return named && value.Equal(r.Namespace, account.Namespace) != value.No ||
		r.Values().Holds(func(text value.Value) bool {
			return value.Same(text, account.Name) || text.Contains("kind: ServiceAccount") == value.Yes
		})
}

func mayBeNamedAfter(account Account, name value.Value) bool {
	text, known := name.Text()
	return !known || account.Name.Contains(text) != value.No
}
