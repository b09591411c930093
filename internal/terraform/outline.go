package terraform

import (
	"bytes"
	"slices"

	"github.com/ekscheck/ekscheck/internal/lazy"
)

// These answer questions about every folder of a repository, so they parse only the files that may hold the answer.

var (
	localSource = lazy.Regexp(`source"?\s*[=:]\s*"(\.[^"\n]*)"`)
	// A call of file, templatefile, fileset, filebase64 and the like, or a data source's filename.
	fileRead = lazy.Regexp(`file(?:[a-z0-9]*\s*\(|name)`)
)

// LocalSources returns the folders that the module in dir calls, as written: they may be missing, or be links.
// The caller must not change the result.
func (t *Tree) LocalSources(dir string) []string {
	if t.parent != nil && !t.overlays(dir) {
		return t.parent.LocalSources(dir)
	}
	return t.sources.get(dir, func() []string { return t.readLocalSources(dir) })
}

func (t *Tree) readLocalSources(dir string) []string {
	primary, overrides := t.configFiles(dir)
	var texts []string
	for _, file := range t.parsedIf(slices.Concat(primary, overrides), hasLocalSource) {
		texts = append(texts, sourcesIn(file)...)
	}
	if len(texts) > 0 && len(overrides) > 0 && !t.Module(dir).Incomplete {
		texts = nil
		for _, call := range t.Module(dir).Calls {
			texts = append(texts, call.Source.Text)
		}
	}
	var dirs []string
	for _, text := range texts {
		if source := ParseSource(dir, text); source.Dir != "" {
			dirs = append(dirs, source.Dir)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func hasLocalSource(src []byte) bool {
	return bytes.Contains(src, []byte(`".`)) && localSource().Match(src)
}

func sourcesIn(file *File) []string {
	var texts []string
	if file.Body == nil {
		// The modules that a broken file calls are still not roots.
		for _, match := range localSource().FindAllSubmatch(file.Bytes, -1) {
			texts = append(texts, string(match[1]))
		}
		return texts
	}
	for _, block := range file.Body.Blocks {
		if text, ok := StringArgument(block.Body, "source"); ok && block.Type == "module" {
			texts = append(texts, text)
		}
	}
	return texts
}

// HasBackend reports whether there is a module in dir with a backend or cloud block.
func (t *Tree) HasBackend(dir string) bool {
	mentioned := t.Mentions(dir, "terraform", "backend") || t.Mentions(dir, "terraform", "cloud ") ||
		t.Mentions(dir, "terraform", "cloud{") || t.Mentions(dir, "terraform", `"cloud"`)
	return mentioned && t.Module(dir).HasBackend()
}

// Mentions reports whether one file of the module in dir holds all the words.
func (t *Tree) Mentions(dir string, words ...string) bool {
	t.prefetchConfiguration()
	return slices.ContainsFunc(t.Files(dir), func(name string) bool {
		if !IsConfig(name) {
			return false
		}
		file, ok := t.File(name)
		return ok && !slices.ContainsFunc(words, func(word string) bool { return !bytes.Contains(file.Bytes, []byte(word)) })
	})
}

// FileReaders returns the parsed files of the module in dir that may read others.
func (t *Tree) FileReaders(dir string) []*File {
	primary, overrides := t.configFiles(dir)
	return t.parsedIf(slices.Concat(primary, overrides), MayReadFiles)
}

// MayReadFiles reports whether code may have a function or a data source read files.
func MayReadFiles(src []byte) bool {
	return fileRead().Match(src) || bytes.Contains(src, []byte("kubectl_path_documents"))
}

func (t *Tree) parsedIf(paths []string, wanted func(src []byte) bool) []*File {
	t.prefetchConfiguration()
	var files []*File
	for _, name := range paths {
		if file, ok := t.File(name); ok && wanted(file.Bytes) {
			file, _ = t.Parsed(name)
			files = append(files, file)
		}
	}
	return files
}
