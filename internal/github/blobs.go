package github

import (
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"strings"
	"sync"

	gh "github.com/google/go-github/v60/github"
	"golang.org/x/sync/errgroup"

	"github.com/ekscheck/ekscheck/internal/gittree"
)

const (
	batchBlobs = 200
	batchBytes = 2 << 20
	// longestText is the size at which GraphQL cuts a blob short.
	longestText   = 512_000
	parallelReads = 4
)

// blobStore reads each blob of a job once. It holds on to them, whatever the shared cache evicts.
type blobStore struct {
	repo *Repo

	mu   sync.Mutex
	held map[string][]byte
	// unfit holds the ids of the blobs that a batch has failed to carry.
	unfit sync.Map
}

func blobID(data []byte) string {
	h := sha1.New()
	_, _ = fmt.Fprintf(h, "blob %d\x00%s", len(data), data)
	return hex.EncodeToString(h.Sum(nil))
}

func (s *blobStore) lookup(id string) ([]byte, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, ok := s.held[id]
	if !ok {
		if data, ok = s.repo.app.blobs.get(blobKey{s.repo.ID, id}); ok {
			s.held[id] = data
		}
	}
	return data, ok
}

// keep stores data if it is the blob. GraphQL changes what is not UTF-8, and leaves out what is binary.
func (s *blobStore) keep(id string, data []byte) bool {
	if blobID(data) != id {
		return false
	}
	s.repo.app.blobs.add(blobKey{s.repo.ID, id}, data)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held[id] = data
	return true
}

// read returns a blob, which the caller must not change.
func (s *blobStore) read(ctx context.Context, id string) ([]byte, error) {
	if data, ok := s.lookup(id); ok {
		return data, nil
	}
	r := s.repo
	data, err := call(ctx, r.client, func() ([]byte, *gh.Response, error) {
		return r.rest.Git.GetBlobRaw(ctx, r.Owner, r.Name, id)
	})
	if err != nil {
		return nil, err
	}
	if !s.keep(id, data) {
		return nil, &Error{Message: "blob " + id + " arrived damaged"}
	}
	return data, nil
}

// prefetch reads blobs in batches. Those that a batch cannot carry are left for read.
func (s *blobStore) prefetch(ctx context.Context, files []gittree.Entry) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for _, ids := range s.batches(files) {
		group.Go(func() error { return s.fetch(ctx, ids) })
	}
	return group.Wait()
}

func (s *blobStore) batches(files []gittree.Entry) [][]string {
	var batches [][]string
	var size int64
	seen := map[string]bool{}
	for _, f := range files {
		_, unfit := s.unfit.Load(f.ID)
		if _, held := s.lookup(f.ID); held || unfit || seen[f.ID] || f.Size > longestText {
			continue
		}
		seen[f.ID] = true
		if len(batches) == 0 || len(batches[len(batches)-1]) == batchBlobs || size+f.Size > batchBytes {
			batches, size = append(batches, nil), 0
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], f.ID)
		size += f.Size
	}
	return batches
}

func (s *blobStore) fetch(ctx context.Context, ids []string) error {
	var query strings.Builder
	query.WriteString("query Blobs($owner: String!, $name: String!) {\n  repository(owner: $owner, name: $name) {\n")
	for i, id := range ids {
		fmt.Fprintf(&query, "    b%d: object(oid: %q) { ... on Blob { text } }\n", i, id)
	}
	query.WriteString("  }\n}")
	type blobs struct {
		Repository map[string]struct{ Text string }
	}
	data, err := graphQL[blobs](ctx, s.repo.client, query.String(), repositoryVariables{s.repo.Owner, s.repo.Name})
	if err != nil {
		return fmt.Errorf("reading files: %w", err)
	}
	for i, id := range ids {
		if !s.keep(id, []byte(data.Repository[fmt.Sprint("b", i)].Text)) {
			s.unfit.Store(id, true)
		}
	}
	return nil
}
