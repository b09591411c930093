package githubtest

import (
	"io"
	"net/http"
	"strings"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

var objectID = lazy.Regexp(`^[0-9a-f]{40}$`)

func (s *Server) getRef(w http.ResponseWriter, r *http.Request) error {
	tip, ok := s.branches[r.PathValue("branch")]
	if !ok {
		return errNotFound
	}
	return reply(w, http.StatusOK, object{"ref": "refs/heads/" + r.PathValue("branch"), "object": object{"type": "commit", "sha": tip}})
}

func (s *Server) getTree(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	if !objectID().MatchString(id) {
		return errNotFound
	}
	entries, err := s.repo.tree(id, r.URL.Query().Has("recursive"))
	if err != nil {
		return errNotFound
	}
	limit := min(len(entries), s.options.TreeLimit)
	return reply(w, http.StatusOK, object{"sha": id, "tree": entries[:limit], "truncated": limit < len(entries)})
}

func (s *Server) getBlob(w http.ResponseWriter, r *http.Request) error {
	blobs, err := s.repo.blobs(r.PathValue("id"))
	content, ok := blobs[r.PathValue("id")]
	if err != nil || !ok {
		return errNotFound
	}
	if !strings.HasSuffix(r.Header.Get("Accept"), ".raw") {
		return reply(w, http.StatusOK, object{"encoding": "base64", "content": []byte(content)})
	}
	_, err = io.WriteString(w, content)
	return err
}

func (s *Server) getContents(w http.ResponseWriter, r *http.Request) error {
	content, ok, err := s.repo.file(r.URL.Query().Get("ref"), r.PathValue("path"))
	if err != nil || !ok {
		return errNotFound
	}
	return replyFile(w, content)
}

func (s *Server) getOrganizationFile(w http.ResponseWriter, r *http.Request) error {
	content, ok := s.options.OrganizationFiles[r.PathValue("path")]
	if !ok {
		return errNotFound
	}
	return replyFile(w, content)
}

func replyFile(w http.ResponseWriter, content string) error {
	if len(content) > 1<<20 {
		return reply(w, http.StatusOK, object{"type": "file", "encoding": "none", "content": ""})
	}
	return reply(w, http.StatusOK, object{"type": "file", "encoding": "base64", "content": []byte(content)})
}

func (s *Server) compare(w http.ResponseWriter, r *http.Request) error {
	base, head, _ := strings.Cut(r.PathValue("range"), "...")
	if !objectID().MatchString(base) || !objectID().MatchString(head) {
		return errNotFound
	}
	mergeBase, err := s.repo.mergeBase(base, head)
	if err != nil {
		return errNotFound
	}
	return reply(w, http.StatusOK, object{"base_commit": object{"sha": base}, "merge_base_commit": object{"sha": mergeBase}})
}

func (s *Server) getPermission(w http.ResponseWriter, r *http.Request) error {
	if r.PathValue("user") == Writer {
		return reply(w, http.StatusOK, object{"permission": "write"})
	}
	return reply(w, http.StatusOK, object{"permission": "read"})
}

// File returns a file of a commit, or nothing when it has none.
func (s *Server) File(commit, path string) (string, error) {
	content, _, err := s.repo.file(commit, path)
	return content, err
}
