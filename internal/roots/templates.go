package roots

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/terraform"
)

// affectedByTemplates returns the roots that render a template which itself reads a changed file.
func (a *changeSet) affectedByTemplates() map[string]bool {
	if len(a.data) == 0 {
		return nil
	}
	renderers, affected := a.renderers(), map[string]bool{}
	templates, _ := a.head.tree.Search(func(name string) bool { return renderers[name] != nil })
	for _, template := range templates {
		reads := templateReads(template)
		for _, root := range renderers[template.Path] {
			if slices.ContainsFunc(reads, func(read fileRead) bool { return a.matches(anchor(root, read.pattern)) }) {
				affected[root] = true
			}
		}
	}
	return affected
}

// renderers maps each template whose path is plain from the syntax to the roots that render it.
func (a *changeSet) renderers() map[string][]string {
	renderers := map[string][]string{}
	for _, root := range a.head.dirs {
		for _, dir := range a.head.folders[root].reach() {
			for _, read := range a.head.readsOf(dir) {
				if pattern := anchor(root, read.pattern); read.renders && pattern.exact {
					name, _ := a.head.tree.Resolve(pattern.prefix)
					renderers[name] = append(renderers[name], root)
				}
			}
		}
	}
	return renderers
}

func templateReads(file *terraform.File) []fileRead {
	if !terraform.MayReadFiles(file.Bytes) {
		return nil
	}
	template, err := terraform.ParseTemplate(file.Bytes, file.Path)
	if err != nil {
		return nil
	}
	return readsIn(template, patternReader{})
}
