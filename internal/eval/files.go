package eval

import (
	"bytes"
	"io/fs"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/terraform"
	"github.com/ekscheck/ekscheck/internal/value"
)

// files gives the functions that read files the repository, and nothing else.
type files struct{ Scope }

func (r *run) newHome(module string, standalone bool) *value.Home {
	return &value.Home{Module: module, Standalone: standalone, Read: r.read, Parsed: r.tree.Parsed}
}

func (r *run) read(name string) []byte {
	if file, ok := r.tree.File(name); ok {
		return file.Bytes
	}
	return nil
}

// locate turns a path of the code into one of the repository. It reports false for a path outside.
func (f files) locate(name string) (string, bool) {
	joined := path.Join(f.dir, name)
	return joined, !path.IsAbs(name) && !strings.HasPrefix(name, "~") && fs.ValidPath(joined)
}

func (f files) ReadFile(name string) value.Value {
	located, inside := f.locate(name)
	if !inside {
		return value.Fresh("a file outside the repository").MarkMultiline()
	}
	file, ok := f.tree.File(located)
	if !ok {
		// It may be generated or ignored by git.
		return value.Computed("file", value.NewString(located)).MarkMultiline()
	}
	const bytesPerStep = 256
	if !f.spend(len(file.Bytes) / bytesPerStep) {
		return value.OverLimit(tooManySteps)
	}
	lines := bytes.Count(bytes.TrimSuffix(file.Bytes, []byte("\n")), []byte("\n")) + 1
	whole := hcl.Range{Filename: file.Path, Start: hcl.InitialPos, End: hcl.Pos{Line: lines, Column: 1, Byte: len(file.Bytes)}}
	return value.NewString(string(file.Bytes)).At(&value.Site{Range: whole, Home: f.fileHome(), Verbatim: true})
}

func (f files) fileHome() *value.Home {
	return f.newHome(f.home.Module, true)
}

func (f files) FileExists(name string) value.Truth {
	if located, inside := f.locate(name); inside && f.tree.Exists(located) {
		return value.Yes
	}
	// An absent file may be generated or ignored by git.
	return value.Maybe
}

func (f files) Spend(steps int) bool { return f.spend(steps) }

func (f files) Glob(dir, pattern string) ([]string, bool) {
	located, inside := f.locate(dir)
	if !inside || !f.spend(len(f.tree.Paths())/nodesPerStep) {
		return nil, false
	}
	return f.tree.Glob(located, pattern)
}

func (f files) Render(template, vars value.Value) value.Value {
	inner := Scope{run: f.run, setting: &setting{home: f.fileHome(), names: func(name string) (value.Value, bool) {
		v := vars.Get(name)
		return v, v.Site() == nil || v.Site().Gap == nil || v.Site().Gap.In.Identity() != vars.Identity()
	}}}
	text, known := template.Text()
	if !known {
		return value.Computed("template", template, vars)
	}
	var expr hclsyntax.Expression
	if origin := template.Origin(); origin != nil && origin.Verbatim && origin.Range.Start.Byte == 0 {
		expr, _ = f.tree.Template(origin.Range.Filename)
	} else if f.spend(len(text)) {
		expr, _ = terraform.ParseTemplate([]byte(text), "")
		inner.anchor = template.Site().Derived()
	}
	if expr == nil || inner.anchor == nil && expr.Range().Filename == "" {
		return value.Fresh("a template that cannot be read", template, vars)
	}
	return inner.Eval(expr)
}
