package githubtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Suggestion returns the lines that the comment suggests, each with its line break.
func (c Comment) Suggestion() (lines string, ok bool) {
	var fence, language string
	for line := range strings.Lines(c.Body + "\n") {
		text := strings.TrimSpace(line)
		rest := strings.TrimLeft(text, "`")
		ticks := text[:len(text)-len(rest)]
		switch {
		case fence == "" && len(ticks) >= 3 && !strings.Contains(rest, "`"):
			fence, language, lines = ticks, rest, ""
		case fence != "" && len(ticks) >= len(fence) && rest == "":
			if language == "suggestion" {
				return lines, true
			}
			fence = ""
		default:
			lines += line
		}
	}
	return "", false
}

// Accept commits the suggestions of comments as one batch, and resolves their threads.
// It refuses what the pull request's page refuses.
func (s *Server) Accept(ids ...int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var batch []*Comment
	for _, id := range ids {
		batch = append(batch, s.comments[id-1])
	}
	if len(batch) == 0 {
		return errors.New("there is no suggestion to accept")
	}
	p := s.pulls[batch[0].Pull-1]
	// From the bottom up, so that line numbers hold.
	slices.SortFunc(batch, func(a, b *Comment) int { return b.First - a.First })
	files := Files{}
	for i, c := range batch {
		if slices.ContainsFunc(batch[:i], func(below *Comment) bool { return below.Path == c.Path && below.First <= c.Last }) {
			return errors.New("only one suggestion per line can be applied in a batch")
		}
		if err := s.applySuggestion(p, c, files); err != nil {
			return fmt.Errorf("the suggestion on %s:%d: %w", c.Path, c.First, err)
		}
	}
	for _, c := range batch {
		c.Resolved = true
	}
	_, err := s.push(p.Branch, "Apply suggestions from code review", files)
	return err
}

func (s *Server) applySuggestion(p *Pull, c *Comment, files Files) error {
	patches, err := s.diff(p, p.Head)
	if err != nil {
		return err
	}
	replacement, suggests := c.Suggestion()
	h, shown := hunkHolding(patches[c.Path], c.First, c.Last)
	switch {
	case !suggests:
		return errors.New("the comment has none")
	case p.Closed || c.Resolved || c.Outdated || !shown:
		return errors.New("it is closed, resolved or outdated")
	case slices.ContainsFunc(h.deletedBefore, func(n int) bool { return c.First < n && n <= c.Last }):
		return errors.New("it spans deleted lines")
	}
	content, ok := files[c.Path]
	if !ok {
		if content, _, err = s.repo.file(p.Head, c.Path); err != nil {
			return err
		}
	}
	lines := slices.Collect(strings.Lines(content))
	files[c.Path] = strings.Join(lines[:c.First-1], "") + replacement + strings.Join(lines[c.Last:], "")
	if files[c.Path] == content {
		return errors.New("it changes nothing")
	}
	return nil
}
