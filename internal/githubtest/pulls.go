package githubtest

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// ForkPrefix begins the name of a branch that lives in a fork.
const ForkPrefix = "fork:"

// Pull is a pull request.
type Pull struct {
	Number int
	// Branch is merged into Base, which is main when empty.
	Branch, Base  string
	Draft, Closed bool
	// Head is the commit at the tip of Branch.
	Head string
	// Reviews counts the reviews on it.
	Reviews int
}

// Push commits files to a branch, which starts from main when it is new, and returns the commit.
func (s *Server) Push(branch string, files Files) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.push(branch, "Change files", files)
}

func (s *Server) push(branch, message string, files Files) (string, error) {
	commit, err := s.repo.commit(cmp.Or(s.branches[branch], s.branches["main"]), message, files)
	if err != nil {
		return "", err
	}
	return commit, s.move(branch, commit)
}

// ForcePush points a branch at a commit.
func (s *Server) ForcePush(branch, commit string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.move(branch, commit)
}

func (s *Server) move(branch, commit string) error {
	s.branches[branch] = commit
	for _, p := range s.pulls {
		if p.Branch != branch || p.Closed {
			continue
		}
		before := p.Head
		p.Head = commit
		if err := s.moveComments(p, before); err != nil {
			return err
		}
		s.emitPull(p, "synchronize", object{"before": before, "after": commit})
	}
	return nil
}

// Open opens a pull request and returns its number.
func (s *Server) Open(p Pull) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	p.Number, p.Base, p.Head = len(s.pulls)+1, cmp.Or(p.Base, "main"), s.branches[p.Branch]
	s.pulls = append(s.pulls, &p)
	s.emitPull(&p, "opened", object{})
	return p.Number
}

// Edit changes a pull request's Base, Draft or Closed.
func (s *Server) Edit(number int, change func(*Pull)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.pulls[number-1]
	before := *p
	change(p)
	switch {
	case p.Base != before.Base:
		from := object{"ref": object{"from": before.Base}, "sha": object{"from": s.branches[before.Base]}}
		s.emitPull(p, "edited", object{"changes": object{"base": from}})
	case p.Closed && !before.Closed:
		s.emitPull(p, "closed", object{})
	case !p.Closed && before.Closed:
		s.emitPull(p, "reopened", object{})
	case !p.Draft && before.Draft:
		s.emitPull(p, "ready_for_review", object{})
	default:
		s.emitPull(p, "edited", object{"changes": object{"title": object{"from": "Before"}}})
	}
}

// Pull returns a pull request as it is now.
func (s *Server) Pull(number int) Pull {
	s.mu.Lock()
	defer s.mu.Unlock()
	return *s.pulls[number-1]
}

func (s *Server) pullJSON(p *Pull) object {
	head := object{"ref": p.Branch, "sha": p.Head, "repo": repositoryJSON}
	if branch, fork := strings.CutPrefix(p.Branch, ForkPrefix); fork {
		head["ref"], head["repo"] = branch, object{"id": RepositoryID + 1, "name": Name, "owner": object{"login": "outsider"}}
	}
	state := "open"
	if p.Closed {
		state = "closed"
	}
	base := object{"ref": p.Base, "sha": s.branches[p.Base], "repo": repositoryJSON}
	return object{"number": p.Number, "state": state, "draft": p.Draft, "head": head, "base": base}
}

func (s *Server) requestedPull(r *http.Request) (*Pull, error) {
	n := number(r.PathValue("number"))
	if n < 1 || n > len(s.pulls) {
		return nil, errNotFound
	}
	return s.pulls[n-1], nil
}

func (s *Server) getPull(w http.ResponseWriter, r *http.Request) error {
	p, err := s.requestedPull(r)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, s.pullJSON(p))
}

func (s *Server) listPulls(w http.ResponseWriter, r *http.Request) error {
	answer := []object{}
	for _, p := range page(w, r, slices.DeleteFunc(slices.Clone(s.pulls), func(p *Pull) bool { return p.Closed })) {
		answer = append(answer, s.pullJSON(p))
	}
	return reply(w, http.StatusOK, answer)
}

// diff returns the patches that a pull request shows at one of its commits.
func (s *Server) diff(p *Pull, commit string) (map[string]string, error) {
	base, err := s.repo.mergeBase(s.branches[p.Base], commit)
	if err != nil {
		return nil, invalid("commit_id is not part of the pull request")
	}
	patches, err := s.repo.patches(base, commit, 3)
	for path, patch := range patches {
		if len(patch) > s.options.PatchLimit {
			patches[path] = ""
		}
	}
	return patches, err
}

func (s *Server) listFiles(w http.ResponseWriter, r *http.Request) error {
	p, err := s.requestedPull(r)
	if err != nil {
		return err
	}
	patches, err := s.diff(p, p.Head)
	if err != nil {
		return err
	}
	var files []object
	for _, path := range slices.Sorted(maps.Keys(patches)) {
		file := object{"filename": path}
		if patches[path] != "" {
			file["patch"] = patches[path]
		}
		files = append(files, file)
	}
	return reply(w, http.StatusOK, page(w, r, files[:min(len(files), 3000)]))
}
