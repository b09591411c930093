package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/model/helm"
	"github.com/ekscheck/ekscheck/internal/value"
)

// RoleAnnotation returns the role that the values put on the account, should the chart make it.
func (c *Controller) RoleAnnotation() value.Value {
	role := c.AccountValue("annotations").Get(RoleAnnotation)
	if also := c.Facts.Account.AlsoAnnotatedBy; also != "" {
		return role.Or(c.Values().Get(also, RoleAnnotation))
	}
	return role
}

// StrayAnnotation is a role annotation among values that the chart does not put on its account.
type StrayAnnotation struct {
	// Under is the name of the map that holds it.
	Under string
	Role  value.Value
}

// StrayAnnotation returns a role annotation that stands where another chart would read it, or on the pods.
func (c *Controller) StrayAnnotation() (StrayAnnotation, bool) {
	places := []string{"rbac.serviceAccountAnnotations", "serviceAccountAnnotations", "podAnnotations", "controller.podAnnotations"}
	for _, chart := range facts.Charts() {
		places = append(places, chart.Account.Path+".annotations", cmp.Or(chart.Account.Before, chart.Account.Path)+".annotations")
	}
	slices.Sort(places)
	for _, place := range slices.Backward(slices.Compact(places)) {
		path := append(helm.Path(place), RoleAnnotation)
		if role := c.Values().Get(path...); place != c.AccountPath()+".annotations" && c.Values().Has(path...) == value.Yes && role.IsEmpty() != value.Yes {
			return StrayAnnotation{place, role}, true
		}
	}
	return StrayAnnotation{}, false
}

// MoveAnnotation puts a stray annotation where the chart reads it, with the name and create beside it.
func (m *Model) MoveAnnotation(c *Controller, stray StrayAnnotation) edit.Change {
	key := helm.Name(RoleAnnotation)
	moves := []ValueMove{{stray.Under + "." + key, c.AccountPath() + ".annotations." + key}}
	if parent, ok := strings.CutSuffix(stray.Under, ".annotations"); ok {
		for _, beside := range []string{"name", "create"} {
			if !c.Values().At(parent+"."+beside).Unset() && c.AccountValue(beside).Unset() {
				moves = append(moves, ValueMove{parent + "." + beside, c.AccountPath() + "." + beside})
			}
		}
	}
	return m.MoveValues(c.Release, moves...)
}
