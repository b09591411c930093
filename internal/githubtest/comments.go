package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"unicode/utf8"
)

// Bot is the login of the App.
const Bot = slug + "[bot]"

// Comment is a review comment, and the thread that it starts.
type Comment struct {
	ID, Pull int
	Author   string
	// Commit is the head on which it was posted.
	Commit string
	Path   string
	// First and Last are its lines in the current head, until it is outdated.
	First, Last        int
	Body               string
	Edits              int
	Outdated, Resolved bool
}

// Comments returns the comments on a pull request, oldest first.
func (s *Server) Comments(pull int) []Comment {
	s.mu.Lock()
	defer s.mu.Unlock()
	var comments []Comment
	for _, c := range s.commentsOn(pull) {
		comments = append(comments, *c)
	}
	return comments
}

func (s *Server) commentsOn(pull int) []*Comment {
	return slices.DeleteFunc(slices.Clone(s.comments), func(c *Comment) bool { return c.Pull != pull })
}

// AddComment adds a person's comment.
func (s *Server) AddComment(c Comment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(&c)
}

func (s *Server) add(c *Comment) {
	c.ID = len(s.comments) + 1
	s.comments = append(s.comments, c)
}

// Resolve resolves a comment's thread, as a person would.
func (s *Server) Resolve(id int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.comments[id-1].Resolved = true
}

func (c *Comment) json() object {
	answer := object{
		"id": c.ID, "node_id": fmt.Sprint("comment-", c.ID), "user": object{"login": c.Author},
		"path": c.Path, "body": c.Body, "original_commit_id": c.Commit, "line": nil, "start_line": nil,
	}
	if !c.Outdated {
		answer["line"] = c.Last
		if c.First < c.Last {
			answer["start_line"] = c.First
		}
	}
	return answer
}

// moveComments carries a pull request's comments from an earlier head to the current one.
func (s *Server) moveComments(p *Pull, before string) error {
	for _, c := range s.commentsOn(p.Number) {
		if err := s.moveComment(c, before, p.Head); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) moveComment(c *Comment, from, to string) error {
	if c.Outdated || from == to {
		return nil
	}
	patches, err := s.repo.patches(from, to, 0)
	shift, intact := follow(patches[c.Path], c.First, c.Last)
	c.First, c.Last, c.Outdated = c.First+shift, c.Last+shift, !intact
	return err
}

type commentRequest struct {
	CommitID  string `json:"commit_id"`
	Path      string `json:"path"`
	Body      string `json:"body"`
	Line      int    `json:"line"`
	Side      string `json:"side"`
	StartLine int    `json:"start_line"`
	StartSide string `json:"start_side"`
}

func validBody(body string) error {
	if body == "" || utf8.RuneCountInString(body) > 65535 {
		return invalid("body is empty or too long")
	}
	return nil
}

func (s *Server) newComment(p *Pull, commit string, request commentRequest) (*Comment, error) {
	if !objectID().MatchString(commit) {
		return nil, invalid("commit_id is missing")
	}
	patches, err := s.diff(p, commit)
	if err != nil {
		return nil, err
	}
	first := cmp.Or(request.StartLine, request.Line)
	_, shown := hunkHolding(patches[request.Path], first, request.Line)
	switch {
	case patches[request.Path] == "":
		return nil, invalid("Path could not be resolved")
	case request.StartLine != 0 && (request.StartLine >= request.Line || request.StartSide != "RIGHT"):
		return nil, invalid("start line must precede the end line")
	case !shown || request.Side != "RIGHT":
		return nil, invalid("line must be part of the diff, and start line of the same hunk")
	}
	c := &Comment{Pull: p.Number, Author: Bot, Commit: commit, Path: request.Path, First: first, Last: request.Line, Body: request.Body}
	return c, cmp.Or(validBody(c.Body), s.moveComment(c, commit, p.Head))
}

func (s *Server) createComment(w http.ResponseWriter, r *http.Request) error {
	p, notFound := s.requestedPull(r)
	request, err := decode[commentRequest](r)
	if err := cmp.Or(notFound, err); err != nil {
		return err
	}
	c, err := s.newComment(p, request.CommitID, request)
	if err != nil {
		return err
	}
	s.add(c)
	return reply(w, http.StatusCreated, c.json())
}

// createReview takes all of a review's comments or none.
func (s *Server) createReview(w http.ResponseWriter, r *http.Request) error {
	p, notFound := s.requestedPull(r)
	review, err := decode[struct {
		CommitID    string `json:"commit_id"`
		Body, Event string
		Comments    []commentRequest
	}](r)
	if err := cmp.Or(notFound, err, validBody(review.Body)); err != nil {
		return err
	}
	if review.Event != "COMMENT" {
		return invalid("the review would stay pending, and block every later one")
	}
	var comments []*Comment
	for _, request := range review.Comments {
		c, err := s.newComment(p, review.CommitID, request)
		if err != nil {
			return err
		}
		comments = append(comments, c)
	}
	for _, c := range comments {
		s.add(c)
	}
	p.Reviews++
	return reply(w, http.StatusOK, object{"id": s.nextID()})
}

func (s *Server) listComments(w http.ResponseWriter, r *http.Request) error {
	p, err := s.requestedPull(r)
	if err != nil {
		return err
	}
	var comments []object
	for _, c := range s.commentsOn(p.Number) {
		comments = append(comments, c.json())
	}
	return reply(w, http.StatusOK, page(w, r, comments))
}

func (s *Server) editComment(w http.ResponseWriter, r *http.Request) error {
	id := number(r.PathValue("id"))
	if id < 1 || id > len(s.comments) {
		return errNotFound
	}
	request, err := decode[commentRequest](r)
	if err := cmp.Or(err, validBody(request.Body)); err != nil {
		return err
	}
	c := s.comments[id-1]
	c.Body = request.Body
	c.Edits++
	return reply(w, http.StatusOK, c.json())
}
