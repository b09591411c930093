package github

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	gh "github.com/google/go-github/v60/github"
)

// RunName is the name of the check run, which branch rules require by name.
const RunName = "ekscheck"

const annotationsPerRequest = 50

// Run is a check run of the App.
type Run struct {
	ID             int64
	ExternalID     string
	Completed      bool
	Title, Summary string
	annotations    int
}

// Result is what a completed run shows.
type Result struct {
	Conclusion     string
	Title, Summary string
	Annotations    []Annotation
	Buttons        []Button
}

// Annotation is a note on lines of a file. Level is notice, warning or failure.
type Annotation struct {
	Path                  string
	StartLine, EndLine    int
	Level, Title, Message string
}

// Button is an action that a completed run offers.
type Button struct {
	ID, Label, Description string
}

func runOf(run *gh.CheckRun) Run {
	return Run{
		ID:          run.GetID(),
		ExternalID:  run.GetExternalID(),
		Completed:   run.GetStatus() == "completed",
		Title:       run.GetOutput().GetTitle(),
		Summary:     run.GetOutput().GetSummary(),
		annotations: run.GetOutput().GetAnnotationsCount(),
	}
}

// Runs returns the App's runs on a commit, newest first. A commit that GitHub no longer has has none.
func (r *Repo) Runs(ctx context.Context, commit string) ([]Run, error) {
	all, err := list(ctx, r.client, func(page gh.ListOptions) ([]*gh.CheckRun, *gh.Response, error) {
		options := &gh.ListCheckRunsOptions{CheckName: new(RunName), AppID: &r.app.config.AppID, Filter: new("all"), ListOptions: page}
		found, resp, err := r.rest.Checks.ListCheckRunsForRef(ctx, r.Owner, r.Name, commit, options)
		if err != nil {
			return nil, resp, err
		}
		return found.CheckRuns, resp, nil
	})
	if err != nil && !IsInvalid(err) {
		return nil, fmt.Errorf("listing check runs: %w", err)
	}
	var runs []Run
	for _, run := range all {
		runs = append(runs, runOf(run))
	}
	slices.SortFunc(runs, func(a, b Run) int { return cmp.Compare(b.ID, a.ID) })
	return runs, nil
}

// StartRun creates a run in progress.
func (r *Repo) StartRun(ctx context.Context, commit, externalID string) (Run, error) {
	var run Run
	err := r.retry(ctx, func(again bool) error {
		if again {
			runs, err := r.Runs(ctx, commit)
			if err != nil {
				return err
			}
			if i := slices.IndexFunc(runs, func(r Run) bool { return r.ExternalID == externalID && !r.Completed }); i >= 0 {
				run = runs[i]
				return nil
			}
		}
		created, _, err := r.rest.Checks.CreateCheckRun(ctx, r.Owner, r.Name, gh.CreateCheckRunOptions{
			Name: RunName, HeadSHA: commit, ExternalID: &externalID, Status: new("in_progress"),
		})
		run = runOf(created)
		return err
	})
	if err != nil {
		return Run{}, fmt.Errorf("starting the check run: %w", err)
	}
	return run, nil
}

// Conclude completes a run, and saves its ExternalID. GitHub appends annotations and never removes one,
// so only those that the run does not have yet are sent.
func (r *Repo) Conclude(ctx context.Context, run Run, result Result) error {
	sent := run.annotations
	for done := false; !done; {
		err := r.retry(ctx, func(again bool) error {
			if again {
				current, err := call(ctx, r.client, func() (*gh.CheckRun, *gh.Response, error) {
					return r.rest.Checks.GetCheckRun(ctx, r.Owner, r.Name, run.ID)
				})
				if err != nil {
					return err
				}
				sent = runOf(current).annotations
			}
			update := nextUpdate(run, result, sent)
			_, _, err := r.rest.Checks.UpdateCheckRun(ctx, r.Owner, r.Name, run.ID, update)
			if err == nil {
				sent, done = sent+len(update.Output.Annotations), update.Conclusion != nil
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("completing the check run: %w", err)
		}
	}
	return nil
}

// nextUpdate carries the annotations that follow those sent and, with the last of them, the conclusion.
func nextUpdate(run Run, result Result, sent int) gh.UpdateCheckRunOptions {
	output := &gh.CheckRunOutput{Title: &result.Title, Summary: &result.Summary}
	update := gh.UpdateCheckRunOptions{Name: RunName, ExternalID: &run.ExternalID, Output: output}
	left := result.Annotations[min(sent, len(result.Annotations)):]
	for _, a := range left[:min(len(left), annotationsPerRequest)] {
		output.Annotations = append(output.Annotations, &gh.CheckRunAnnotation{
			Path: &a.Path, StartLine: &a.StartLine, EndLine: &a.EndLine,
			AnnotationLevel: &a.Level, Title: &a.Title, Message: &a.Message,
		})
	}
	if len(left) <= annotationsPerRequest {
		update.Status, update.Conclusion = new("completed"), &result.Conclusion
		for _, b := range result.Buttons {
			update.Actions = append(update.Actions, &gh.CheckRunAction{Identifier: b.ID, Label: b.Label, Description: b.Description})
		}
	}
	return update
}

// SetSummary replaces the summary of a run.
func (r *Repo) SetSummary(ctx context.Context, run Run, summary string) error {
	_, err := call(ctx, r.client, func() (*gh.CheckRun, *gh.Response, error) {
		output := &gh.CheckRunOutput{Title: &run.Title, Summary: &summary}
		return r.rest.Checks.UpdateCheckRun(ctx, r.Owner, r.Name, run.ID, gh.UpdateCheckRunOptions{Name: RunName, Output: output})
	})
	if err != nil {
		return fmt.Errorf("updating the check run: %w", err)
	}
	return nil
}
