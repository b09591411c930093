package terraform

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// The limits on what one run reads.
const (
	maxFileBytes = 1 << 20
	maxRunFiles  = 50_000
	maxRunBytes  = 64 << 20
)

var (
	errFileTooLarge = limitError(fmt.Sprintf("the file is larger than the limit of %d MB", maxFileBytes>>20))
	errRunTooLarge  = limitError(fmt.Sprintf("the run has read its limit of %d files or %d MB", maxRunFiles, maxRunBytes>>20))
)

// Cache holds what the trees of one run have read, so that a file that is the same in several is parsed once,
// and counts once against the run's limits.
type Cache struct {
	mu           sync.Mutex
	byPath       map[string][]*blob
	byHash       map[hashedPath]*blob
	files, bytes int
	pieces       pieceCache
}

type hashedPath struct{ path, hash string }

// NewCache returns the cache for one run.
func NewCache() *Cache {
	return &Cache{byPath: map[string][]*blob{}, byHash: map[hashedPath]*blob{}}
}

// blob is one content at one path, with the ways to read it, each computed at most once.
type blob struct {
	file     *File
	parsed   func() (*File, error)
	template func() (hclsyntax.Expression, error)
}

func (c *Cache) newBlob(path string, content []byte) *blob {
	return &blob{
		file:     &File{Path: path, Bytes: content},
		parsed:   sync.OnceValues(func() (*File, error) { return parseFile(path, content, c.pieces.parse) }),
		template: sync.OnceValues(func() (hclsyntax.Expression, error) { return ParseTemplate(content, path) }),
	}
}

func (c *Cache) find(key hashedPath) *blob {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byHash[key]
}

// add returns the blob with this content, or nil if it is new and the run may read no more.
func (c *Cache) add(key hashedPath, content []byte) *blob {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, known := range c.byPath[key.path] {
		if bytes.Equal(known.file.Bytes, content) {
			return known
		}
	}
	if c.files >= maxRunFiles || c.bytes+len(content) > maxRunBytes {
		return nil
	}
	c.files++
	c.bytes += len(content)
	added := c.newBlob(key.path, content)
	c.byPath[key.path] = append(c.byPath[key.path], added)
	if key.hash != "" {
		c.byHash[key] = added
	}
	return added
}
