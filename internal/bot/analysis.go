package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/describe"
	"github.com/ekscheck/ekscheck/internal/github"
)

// analysis is the engine's report on a pull request, with what went into it.
type analysis struct {
	pull          github.Pull
	base, head    *github.Tree
	settings      checks.Settings
	settingsError error
	report        *checks.Report
}

func (a *analysis) change() describe.Change {
	return describe.Change{Head: a.head, BaseRef: a.pull.BaseRef}
}

// analyse compares a head with its merge base, under the settings at the tip of its base branch.
func (t *task) analyse(ctx context.Context, pull github.Pull) (*analysis, error) {
	a := &analysis{pull: pull}
	tip, err := t.repo.Tip(ctx, pull.BaseRef)
	if err != nil {
		return nil, err
	}
	if err := t.readSettings(ctx, a, tip); err != nil {
		return nil, err
	}
	base := t.job.BaseSHA
	if pull.Number != 0 {
		if base, err = t.repo.MergeBase(ctx, tip, pull.HeadSHA); err != nil {
			return nil, err
		}
	}
	if a.base, a.head, err = t.repo.Trees(ctx, base, pull.HeadSHA); err != nil {
		return nil, err
	}
	a.report, err = t.runEngine(ctx, a, a.head)
	return a, err
}

// readSettings falls back on the organization's file when the repository has none.
func (t *task) readSettings(ctx context.Context, a *analysis, tip string) error {
	where := "on the base branch"
	data, err := t.repo.File(ctx, tip, checks.SettingsPath)
	if errors.Is(err, fs.ErrNotExist) {
		where = "in the organization's .github repository"
		data, err = t.repo.OrganizationFile(ctx, checks.SettingsPath)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil:
		a.settings, err = checks.ParseSettings(data)
	case !errors.Is(err, github.ErrNotAFile):
		return err
	}
	if err != nil {
		a.settingsError = fmt.Errorf("the settings file %s is invalid: %w", where, err)
	}
	return nil
}

// runEngine returns when ctx ends, whether or not the engine has noticed.
func (t *task) runEngine(ctx context.Context, a *analysis, head fs.FS) (*checks.Report, error) {
	var report *checks.Report
	done := make(chan error, 1)
	go func() {
		done <- t.guard(func() (err error) {
			report, err = t.Engine(ctx, a.base, head, checks.Options{Settings: a.settings, Today: t.Today()})
			return err
		})
	}()
	select {
	case err := <-done:
		return report, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
