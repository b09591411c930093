package model

import (
	"regexp"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// refer has the code that reads old read another attribute. Where that is out of a module's reach, it changes what the
// module is given, as long as nothing else reads that variable.
func (m *Model) refer(old, attribute value.Value) edit.Change {
	for site := edit.InCode(old.Site()); site != nil; site = site.From {
		module := m.moduleAt(site)
		if refs := attribute.Refs(); len(refs) > 0 && objectOf(refs[0]).Repeated() && objectOf(refs[0]).Module == module {
			return swapAttribute(site, old, refs[0])
		}
		if code, ok := ReferenceTo(attribute, module); ok {
			return edit.Replace(site, code).In(module)
		}
		if !onlyUseOfVariable(site, module) {
			break
		}
	}
	return edit.Change{}
}

// onlyUseOfVariable reports whether a site reads a variable that the module reads nowhere else.
func onlyUseOfVariable(site *value.Site, module *eval.Module) bool {
	name, ok := strings.CutPrefix(site.Source(), "var.")
	if !ok || module.Code.Variables[name] == nil {
		return false
	}
	use, uses := regexp.MustCompile(`\bvar\.`+regexp.QuoteMeta(name)+`\b`), 0
	for _, file := range module.Code.Files {
		uses += len(use.FindAllIndex(file.Bytes, -1))
	}
	return uses == 1
}

// swapAttribute changes only the attribute's name, since the code around it chooses an instance or copes with none.
func swapAttribute(site *value.Site, old value.Value, to value.Ref) edit.Change {
	for _, from := range old.Refs() {
		read := regexp.MustCompile(`\.` + regexp.QuoteMeta(from.Attr()) + `\b`)
		for at := site; from.Target == to.Target && at != nil; at = at.From {
			found := read.FindAllStringIndex(at.Source(), -1)
			if source := at.Source(); len(found) > 0 && (strings.Contains(source, objectOf(to).Name()) || strings.HasPrefix(source, "each.value.")) {
				last := found[len(found)-1]
				return edit.Replace(at, source[:last[0]]+"."+to.Attr()+source[last[1]:])
			}
		}
	}
	return edit.Change{}
}

// providerLine returns the argument that gives a new resource the provider configuration of its neighbour. It is empty
// for the default one.
func providerLine(beside *eval.Object, provider string) string {
	if chosen := beside.Args.Get("provider"); chosen.Written() {
		return "provider = " + chosen.Site().Source() + "\n\n"
	}
	// A module call chooses by its providers map.
	if name := beside.Provider(provider).Name; name != provider && beside.Module.Call == nil {
		return "provider = " + name + "\n\n"
	}
	return ""
}

// moduleAt returns the module whose code holds a site, or the root.
func (m *Model) moduleAt(site *value.Site) *eval.Module {
	for _, module := range m.Config.Modules() {
		if site != nil && site.Home != nil && module.Address() == site.Home.Module {
			return module
		}
	}
	return m.Config.Root
}
