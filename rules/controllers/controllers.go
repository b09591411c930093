// Package controllers holds the rules about well-known controllers that are installed with Helm.
package controllers

import (
	"embed"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/model"
)

//go:embed *.md
var pages embed.FS

// Rules are the rules of this area.
var Rules = analysis.Area(pages,
	annotationIgnored,
	crdMismatch,
	missingIAM,
	roleNotBound,
	serviceAccount,
	valueInvalid,
	versionSkew,
	webhookRace,
)

// reportByVersion reports a finding that rests on the version of a controller's chart. Where that is only what a
// fresh install would get, it is a warning at most.
func reportByVersion(p *analysis.Pass, c *model.Controller, f analysis.Finding) {
	if c.Unpinned && f.Severity != analysis.Notice {
		f.Severity = analysis.Warning
	}
	f.IfNew = f.IfNew || c.Unpinned
	p.Report(f)
}

// reportByAccount reports a finding about a controller's account, whose values some charts have moved.
func reportByAccount(p *analysis.Pass, c *model.Controller, f analysis.Finding) {
	if c.Facts.Account.Since == "" {
		p.Report(f)
	} else {
		reportByVersion(p, c, f)
	}
}
