package githubtest

import (
	"cmp"
	"net/http"
	"slices"
	"unicode/utf8"
)

// Run is a check run.
type Run struct {
	ID         int      `json:"-"`
	Name       string   `json:"name"`
	HeadSHA    string   `json:"head_sha"`
	ExternalID string   `json:"external_id"`
	Status     string   `json:"status"`
	Conclusion string   `json:"conclusion"`
	Output     *Output  `json:"output"`
	Actions    []Action `json:"actions"`
}

// Output is what a run shows.
type Output struct {
	Title       string       `json:"title"`
	Summary     string       `json:"summary"`
	Annotations []Annotation `json:"annotations"`
}

// Annotation is a run's note on lines of a file.
type Annotation struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Level     string `json:"annotation_level"`
	Title     string `json:"title"`
	Message   string `json:"message"`
}

// Action is a button of a run.
type Action struct {
	Identifier  string `json:"identifier"`
	Label       string `json:"label"`
	Description string `json:"description"`
}

// Runs returns the runs on a commit, oldest first, or every run when commit is empty.
func (s *Server) Runs(commit string) []Run {
	s.mu.Lock()
	defer s.mu.Unlock()
	var runs []Run
	for _, run := range s.runs {
		if commit == "" || run.HeadSHA == commit {
			runs = append(runs, *run)
		}
	}
	return runs
}

func (run *Run) json() object {
	return object{
		"id": run.ID, "name": run.Name, "head_sha": run.HeadSHA, "external_id": run.ExternalID,
		"status": run.Status, "conclusion": run.Conclusion, "app": object{"id": AppID, "slug": slug}, "pull_requests": []object{},
		"output": object{"title": run.Output.Title, "summary": run.Output.Summary, "annotations_count": len(run.Output.Annotations)},
	}
}

func (run *Run) validate() error {
	length := utf8.RuneCountInString
	switch {
	case run.Name == "":
		return invalid("name is missing")
	case run.Status == "completed" && run.Conclusion == "":
		return invalid("a completed run needs a conclusion")
	case !slices.Contains([]string{"", "success", "neutral", "failure", "cancelled", "skipped", "timed_out", "action_required"}, run.Conclusion):
		return invalid("conclusion is not valid")
	case len(run.Actions) > 3 || slices.ContainsFunc(run.Actions, func(a Action) bool {
		return length(a.Label) > 20 || length(a.Description) > 40 || length(a.Identifier) > 20
	}):
		return invalid("actions are too many or too long")
	case run.Output == nil:
		return nil
	case run.Output.Title == "" || run.Output.Summary == "":
		return invalid("output needs a title and a summary")
	case len(run.Output.Summary) > 65535:
		return invalid("summary exceeds a maximum bytesize of 65535")
	case len(run.Output.Annotations) > 50:
		return invalid("no more than 50 annotations are allowed")
	case slices.ContainsFunc(run.Output.Annotations, func(a Annotation) bool {
		return a.Path == "" || a.StartLine < 1 || a.EndLine < a.StartLine || a.Message == "" || len(a.Message) > 64<<10 ||
			length(a.Title) > 255 || !slices.Contains([]string{"notice", "warning", "failure"}, a.Level)
	}):
		return invalid("an annotation is not valid")
	}
	return nil
}

// update applies a request to the run. Annotations are only ever appended.
func (run *Run) update(r *http.Request) error {
	change, err := decode[Run](r)
	if err != nil {
		return err
	}
	if err := change.validate(); err != nil {
		return err
	}
	run.Name, run.HeadSHA = change.Name, cmp.Or(run.HeadSHA, change.HeadSHA)
	run.ExternalID, run.Status = cmp.Or(change.ExternalID, run.ExternalID), cmp.Or(change.Status, run.Status)
	if change.Conclusion != "" {
		run.Status, run.Conclusion = "completed", change.Conclusion
	}
	if change.Actions != nil {
		run.Actions = change.Actions
	}
	if change.Output != nil {
		change.Output.Annotations = slices.Concat(run.Output.Annotations, change.Output.Annotations)
		run.Output = change.Output
	}
	return nil
}

func (s *Server) createRun(w http.ResponseWriter, r *http.Request) error {
	run := &Run{ID: len(s.runs) + 1, Status: "queued", Output: &Output{}}
	if err := run.update(r); err != nil {
		return err
	}
	if _, err := s.repo.tree(run.HeadSHA, true); err != nil {
		return invalid("No commit found for SHA")
	}
	s.runs = append(s.runs, run)
	return reply(w, http.StatusCreated, run.json())
}

func (s *Server) requestedRun(r *http.Request) (*Run, error) {
	id := number(r.PathValue("id"))
	if id < 1 || id > len(s.runs) {
		return nil, errNotFound
	}
	return s.runs[id-1], nil
}

func (s *Server) getRun(w http.ResponseWriter, r *http.Request) error {
	run, err := s.requestedRun(r)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, run.json())
}

func (s *Server) updateRun(w http.ResponseWriter, r *http.Request) error {
	run, err := s.requestedRun(r)
	if err != nil {
		return err
	}
	if err := run.update(r); err != nil {
		return err
	}
	return reply(w, http.StatusOK, run.json())
}

func (s *Server) listRuns(w http.ResponseWriter, r *http.Request) error {
	var runs []object
	name := r.URL.Query().Get("check_name")
	for _, run := range slices.Backward(s.runs) {
		if run.HeadSHA == r.PathValue("id") && (name == "" || name == run.Name) {
			runs = append(runs, run.json())
		}
	}
	if r.URL.Query().Get("filter") != "all" {
		runs = runs[:min(len(runs), 1)]
	}
	return reply(w, http.StatusOK, object{"total_count": len(runs), "check_runs": page(w, r, runs)})
}
