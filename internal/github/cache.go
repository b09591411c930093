package github

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	blobCacheBytes = 128 << 20
	// entryOverhead is charged for each blob, so that tiny ones cannot fill the memory.
	entryOverhead = 200
)

// blobKey holds the repository, so that no repository is ever served another's content.
type blobKey struct {
	repository int64
	id         string
}

// blobCache keeps the most recently used blobs, up to a number of bytes.
type blobCache struct {
	mu    sync.Mutex
	free  int
	blobs *simplelru.LRU[blobKey, []byte]
}

func newBlobCache(size int) *blobCache {
	c := &blobCache{free: size}
	// NewLRU fails only for a size under 1.
	c.blobs, _ = simplelru.NewLRU(math.MaxInt, func(_ blobKey, data []byte) { c.free += len(data) + entryOverhead })
	return c
}

func (c *blobCache) get(key blobKey) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.blobs.Get(key)
}

func (c *blobCache) add(key blobKey, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.blobs.Contains(key) {
		return
	}
	c.blobs.Add(key, data)
	c.free -= len(data) + entryOverhead
	for c.free < 0 {
		c.blobs.RemoveOldest()
	}
}
