package eval

import (
	"path"
	"strings"

	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// localFile is the content of a data source that reads a file. One that waits for something reads what that wrote.
func localFile(o *Object, ref value.Ref) (value.Value, bool) {
	name := o.Args.Get("filename")
	text, known := name.Text()
	if !known || len(name.Mentions()) > 0 || !o.Args.Get("depends_on").Unset() {
		return value.Value{}, false
	}
	content := files{o.scope}.ReadFile(text)
	if o.Type == "data.local_sensitive_file" {
		content = content.MarkSensitive()
	}
	return content.As(ref), true
}

// kubectlDocuments gives the attributes of a kubectl data source that splits the streams that read returns.
func kubectlDocuments(read func(*Object) []value.Value) map[string]shaper {
	shape := func(gather func([]value.Value) (value.Value, bool)) shaper {
		return func(o *Object, ref value.Ref) (value.Value, bool) {
			var documents []value.Value
			for _, stream := range read(o) {
				if stream.Kind() != value.Text || !o.scope.spend(stream.Size()+decode.Separators(stream.Outline(decode.Hole))) {
					return value.Value{}, false
				}
				more, ok := splitStream(stream)
				if !ok {
					return value.Value{}, false
				}
				documents = append(documents, more...)
			}
			gathered, ok := gather(documents)
			return gathered.As(ref), ok && len(documents) > 0
		}
	}
	asList := func(documents []value.Value) (value.Value, bool) { return value.NewList(documents...), true }
	return map[string]shaper{"documents": shape(asList), "manifests": shape(bySelfLink)}
}

func contentStream(o *Object) []value.Value { return []value.Value{o.Args.Get("content")} }

// patternStreams renders the files that a pattern matches. There are none when that cannot be told.
func patternStreams(o *Object) []value.Value {
	pattern, known := o.Args.Get("pattern").Text()
	dir, base := path.Split(pattern)
	raw := o.Args.Get("disable_template").Truth()
	if !known || strings.ContainsAny(dir, "*?[") || raw == value.Maybe || !o.Args.Get("depends_on").Unset() {
		return nil
	}
	f := files{o.scope}
	vars := o.scope.invoke("merge", []value.Value{o.Args.Get("vars").Or(value.NewMap()), o.Args.Get("sensitive_vars").Or(value.NewMap())})
	// The provider's patterns have no **: two stars are as one.
	names, _ := f.Glob(path.Clean(dir), strings.ReplaceAll(base, "**", "*"))
	streams := make([]value.Value, len(names))
	for i, name := range names {
		if streams[i] = f.ReadFile(path.Join(dir, name)); raw == value.No {
			streams[i] = f.Render(streams[i], vars)
		}
	}
	return streams
}

var documentSeparator = lazy.Regexp(`(?m)^---[ \t]*(#.*)?\r?$`)

// splitStream returns the text of each YAML document that is not empty. It reports false if one is not an object.
func splitStream(stream value.Value) ([]value.Value, bool) {
	var documents []value.Value
	for _, text := range decode.Split(stream, documentSeparator()) {
		switch body := decode.YAML(text); {
		case body.Kind() == value.Map:
			documents = append(documents, text)
		case !body.Unset():
			return nil, false
		}
	}
	return documents, true
}

// bySelfLink keys documents by their path in the Kubernetes API, as the kubectl provider guesses it.
func bySelfLink(documents []value.Value) (value.Value, bool) {
	entries := make([]value.Entry, len(documents))
	for i, text := range documents {
		body := decode.YAML(text)
		version, versioned := body.Get("apiVersion").Text()
		kind, known := body.Get("kind").Text()
		if !versioned || !known {
			return value.Value{}, false
		}
		link := []value.Value{value.NewString("/apis/" + version)}
		if version == "v1" {
			link[0] = value.NewString("/api/v1")
		}
		if namespace := body.Get("metadata", "namespace"); !namespace.Unset() {
			link = append(link, value.NewString("/namespaces/"), namespace)
		}
		if strings.HasSuffix(kind, "s") {
			kind += "e"
		}
		link = append(link, value.NewString("/"+strings.ToLower(kind)+"s/"), body.Get("metadata", "name").Or(value.NewString("")))
		entries[i] = value.Entry{Key: value.Concat(link...).At(nil), Value: text}
	}
	return value.NewMap(entries...), true
}
