package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/value"
)

// chartAccount is the part of a release's values that describes a service account, in a chart of any kind.
type chartAccount struct {
	release *Release
	path    []string
}

// accountKey matches the names under which charts keep an account's values.
var accountKey = lazy.Regexp(`(?i)account|(^|\.)(sa|rbac)(\.|$)`)

// accounts returns the accounts that the values annotate, unless they also switch them off.
func (r *Release) accounts() []chartAccount {
	if !helm.MayName(r.Args, "annotations") {
		return nil
	}
	var accounts []chartAccount
	seen := map[string]bool{}
	r.Values().Walk(func(path []string, _ value.Entry) {
		if path[len(path)-1] != "annotations" {
			return
		}
		account := chartAccount{r, path[:len(path)-1]}
		if name := helm.Name(account.path...); !seen[name] && accountKey().MatchString(name) && !account.switchedOff() {
			seen[name] = true
			accounts = append(accounts, account)
		}
	})
	return accounts
}

func (a chartAccount) at(keys ...string) []string { return slices.Concat(a.path, keys) }

func (a chartAccount) get(keys ...string) value.Value {
	return a.release.Values().Get(a.at(keys...)...)
}

// inherited returns what a key holds for the account and for each component or subchart around it.
func (a chartAccount) inherited(key string) []value.Value {
	var found []value.Value
	for depth := range len(a.path) + 1 {
		found = append(found, chartAccount{a.release, a.path[:depth]}.get(key))
	}
	return found
}

func (a chartAccount) switchedOff() bool {
	isFalse := func(flag value.Value) bool { return flag.Is("false") == value.Yes }
	return isFalse(a.get("create")) || slices.ContainsFunc(a.inherited("enabled"), isFalse)
}

func (a chartAccount) name() value.Value {
	if name := a.get("name"); name.Contains("{{") != value.Yes {
		return name
	}
	return value.Fresh("a name that the chart renders")
}

func (a chartAccount) namespace() value.Value {
	r := a.release
	overrides := slices.Concat(a.inherited("namespace"), a.inherited("namespaceOverride"), a.inherited("forceNamespace"))
	elsewhere := func(namespace value.Value) bool {
		return namespace.IsEmpty().Or(value.Equal(namespace, r.Namespace)) != value.Yes
	}
	if slices.ContainsFunc(overrides, elsewhere) || elsewhere(r.Values().Get("global", "namespaceOverride")) {
		return value.Fresh("an overridden namespace")
	}
	return r.Namespace
}
