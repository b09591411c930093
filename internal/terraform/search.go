package terraform

import "sync"

// The budget of one search.
const (
	maxSearchFiles = 500
	maxSearchBytes = 8 << 20
)

// searchBudget keeps the files that searches have read apart from the run's limits, which are for configuration.
type searchBudget struct {
	mu    sync.Mutex
	bytes int
	files memo[*File]
}

// Search returns, in order of path, the files whose path matches, for a rule that looks for a mention outside
// Terraform. If complete is false the budget left some out, so that finding no mention proves nothing.
func (t *Tree) Search(match func(path string) bool) (files []*File, complete bool) {
	if t.parent != nil {
		return t.searchOverlay(match)
	}
	paths, complete := t.searchable(match)
	t.Prefetch(paths)
	for _, name := range paths {
		if file := t.searched.files.get(name, func() *File { return t.readForSearch(name) }); file != nil {
			files = append(files, file)
		} else {
			complete = false
		}
	}
	return files, complete
}

// searchable returns the matching files that fit in the budget, and whether those are all.
func (t *Tree) searchable(match func(path string) bool) (paths []string, all bool) {
	all = true
	var total int64
	for _, name := range t.Paths() {
		if t.index.entries[name].link || !match(name) {
			continue
		}
		size, err := t.size(name)
		if err != nil {
			t.refuse(name, err)
		}
		if err != nil || size > maxFileBytes || total+size > maxSearchBytes || len(paths) == maxSearchFiles {
			all = false
			continue
		}
		paths = append(paths, name)
		total += size
	}
	return paths, all
}

func (t *Tree) readForSearch(name string) *File {
	content, err := t.read(name)
	if err != nil {
		t.refuse(name, err)
		return nil
	}
	t.searched.mu.Lock()
	defer t.searched.mu.Unlock()
	if t.searched.bytes += len(content); t.searched.bytes > maxRunBytes {
		return nil
	}
	return &File{Path: name, Bytes: content}
}

func (t *Tree) searchOverlay(match func(path string) bool) ([]*File, bool) {
	files, complete := t.parent.Search(match)
	for i, file := range files {
		if b := t.edited[file.Path]; b != nil {
			files[i] = b.file
		}
	}
	return files, complete
}
