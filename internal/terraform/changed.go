package terraform

import (
	"crypto/sha1" //nolint:gosec // Git names blobs by SHA-1.
	"encoding/hex"
	"fmt"
	"io"
	"slices"
)

// Changed returns the paths that were added, removed or modified between two trees, sorted.
// It reads only files whose hash a tree does not offer.
func Changed(base, head *Tree) []string {
	var changed []string
	for _, name := range head.Paths() {
		before := base.index.entries[name]
		if before == nil || before.link != head.index.entries[name].link || base.blobID(name) != head.blobID(name) {
			changed = append(changed, name)
		}
	}
	for _, name := range base.Paths() {
		if head.index.entries[name] == nil {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	return changed
}

// ID returns the git blob id of the file that name stands for, or "" if there is none.
func (t *Tree) ID(name string) string {
	name, ok := t.Resolve(name)
	if !ok || t.index.entries[name] == nil {
		return ""
	}
	return t.blobID(name)
}

func (t *Tree) blobID(name string) string {
	if b := t.edited[name]; b != nil {
		return hashBlob(b.file.Bytes)
	}
	if t.parent != nil {
		return t.parent.blobID(name)
	}
	if id := t.offeredHash(name); id != "" {
		return id
	}
	if t.index.entries[name].link {
		return hashBlob([]byte(t.linkTarget(name)))
	}
	id, err := t.hashFile(name)
	if err != nil {
		t.refuse(name, err)
	}
	return id
}

// hashFile streams, because a repository may hold files far beyond the size that we parse.
func (t *Tree) hashFile(name string) (string, error) {
	if err := t.ctx.Err(); err != nil {
		return "", err
	}
	file, err := t.fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	hash := sha1.New() //nolint:gosec // Git names blobs by SHA-1.
	_, _ = hash.Write(blobHeader(info.Size()))
	if _, err := io.Copy(hash, io.LimitReader(file, info.Size())); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func hashBlob(content []byte) string {
	sum := sha1.Sum(append(blobHeader(int64(len(content))), content...)) //nolint:gosec // Git names blobs by SHA-1.
	return hex.EncodeToString(sum[:])
}

func blobHeader(size int64) []byte { return fmt.Appendf(nil, "blob %d\x00", size) }
