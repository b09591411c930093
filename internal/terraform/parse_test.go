package terraform

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestHostileFilesAreSkipped(t *testing.T) {
	times := strings.Repeat
	for name, test := range map[string]struct {
		content string
		want    limitError
	}{
		"large.tf":          {times("#", maxFileBytes+1), errFileTooLarge},
		"brackets.tf":       {"a = " + times("[", 100_000), errTooDeep},
		"just-too-deep.tf":  {"a = " + times("[", 201) + times("]", 201), errTooDeep},
		"wrong-closers.tf":  {"a = " + times("[)", 50_000), errTooDeep},
		"hidden-depth.tf":   {"a = " + times(`["]",`, 20_000), errTooDeep},
		"passed-closers.tf": {times("a{\nb}\n", 40_000), errLateBraces},
		"blocks.tf":         {times("a{}\n", 40_000), errManyBrackets},
		"override.tf":       {times("locals {}\n", 19_000), errManyOverrides},
		"interpolations.tf": {"a = " + times(`"${`, 30_000), errTooDeep},
		"negations.tf":      {"a = " + times("!", 1_000_000), errTooDense},
		"few-negations.tf":  {"a = " + times("!", 100_000), errTooManyOps},
		"splats.tf":         {"a = b" + times("[*]", 333_000), errTooDense},
		"few-splats.tf":     {"a = b" + times("[*]", 30_000), errTooManyOps},
		"indexes.tf":        {"a = b" + times("[c]", 30_000), errTooManyOps},
		"sum.tf":            {"a = 1" + times("+1", 500_000), errTooDense},
		"conditions.tf":     {"a = " + times("b?c:", 30_000) + "d", errTooManyOps},
		"directives.tf":     {`a = "` + times("%{if b}", 30_000) + `"`, errTooManyOps},
		"heredoc.tf":        {"a = <<E\n" + times("x\n", 80_000) + "E\n", errLongTemplate},
		"heredocs.tf":       {"a = [" + times("<<E\n"+times("x\n", 4_900)+"E\n,", 20) + "]", errLongTemplate},
		"dollars.tf":        {`a = "` + times("$x", 40_000) + `"`, errLongTemplate},
		"digits.tf":         {"a = " + times("9", 100_000), errLongNumber},
		"comments.tf":       {times("/* ", 50_000), errOpenComments},
		"brackets.tf.json":  {times("[", 1_000_000), errTooDense},
		"nested.tf.json":    {times("[", 8_000) + times("]", 8_000), errTooDeep},
		"template.tf.json":  {`{"locals":{"a":"${` + times("(", 50_000) + `"}}`, errTooDeep},
		"lines.tf.json":     {`{"locals":{"a":"${b}` + times(`\n`, 80_000) + `"}}`, errLongTemplate},
	} {
		t.Run(name, func(t *testing.T) {
			tree := files{name: test.content, "fine.tf": `variable "x" {}`}.open(t)
			m := tree.Module(".")
			equal(t, "incomplete, with the other file read", m.Incomplete && len(m.Variables) == 1, true)
			equal(t, "skipped", tree.Skipped(), []Skip{{name, string(test.want)}})
		})
	}
}

func TestHostileTemplateIsSkipped(t *testing.T) {
	tree := files{"long.tpl": strings.Repeat("x\n", 80_000), "broken.tpl": "${", "fine.tpl": "${x}"}.open(t)
	for name, want := range map[string]bool{"long.tpl": false, "broken.tpl": false, "fine.tpl": true} {
		_, ok := tree.Template(name)
		equal(t, name, ok, want)
	}
	equal(t, "skipped", tree.Skipped(), []Skip{{"long.tpl", string(errLongTemplate)}})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, content := range map[string]string{
		"bom.tf":            "\ufeffvariable \"x\" {}\n",
		"crlf.tf":           "variable \"x\" {\r\n  default = <<E\r\na\r\nE\r\n}\r\n",
		"unended.tf":        `variable "x" {}`,
		"größe.tf":          "# 日本語\nvariable \"x\" {}\n",
		"latin1-comment.tf": "# gr\xf6\xdfe\nvariable \"x\" {}\n",
		"busy-strings.tf":   `variable "x" { default = "` + strings.Repeat("[-(", 20_000) + `" }`,
		"deepest.tf":        `variable "x" { default = ` + strings.Repeat("[", 199) + strings.Repeat("]", 199) + ` }`,
		"bom.tf.json":       "\ufeff{\r\n\"variable\": {\"x\": {}}}",
	} {
		m := files{name: content}.open(t).Module(".")
		equal(t, name, !m.Incomplete && m.Variables["x"] != nil, true)
	}
}

func TestSyntaxErrorsNameTheirCause(t *testing.T) {
	for name, test := range map[string]struct {
		content, message string
		line             int
	}{
		"utf16.tf":      {"\xff\xfea\x00=\x001\x00", "UTF-16", 1},
		"utf16-bare.tf": {"\x00a\x00=\x001", "UTF-16", 1},
		"latin1.tf":     {"a = 1\nb = \"gr\xf6\xdf\"\n", "not UTF-8", 2},
		"conflict.tf":   {"a = 1\r\n<<<<<<< HEAD\r\nb = 1\r\n=======\r\nb = 2\r\n>>>>>>> main\r\n", "merge conflict", 2},
		"unclosed.tf":   {"\nlocals {\n", "Unclosed configuration block", 2},
		"comma.tf.json": {"{\n\"locals\": {},\n}", "Invalid JSON", 3},
		"extra.tf.json": {"{}\n{}", "Invalid JSON", 2},
		"empty.tf.json": {"", "Invalid JSON", 1},
		"shape.tf.json": {"{\n\"resource\": 3}", "expects an object", 2},
		"hole.tf.json":  {"{\"locals\":\n{\"a\": \"\\n\\n${\"}}", "Missing expression", 2},
	} {
		file, _ := files{name: test.content}.open(t).Parsed(name)
		if file.Body != nil || file.Error == nil || !strings.Contains(file.Error.Message, test.message) || file.Error.Range.Start.Line != test.line {
			t.Errorf("%s: got %#v, want %q on line %d", name, file.Error, test.message, test.line)
		}
	}
}

// FuzzParse checks that any bytes end as a body with true ranges, an error or a skip.
func FuzzParse(f *testing.F) {
	f.Add("resource \"a\" \"b\" {\n  c = [for d in e : \"${d}%{if f}g%{endif}\"]\n  h = <<-E\n  i\n  E\n}\n")
	f.Add("terraform {\n  backend {}\n  required_providers {\n    a = { version = 1 }\n  }\n}\nmodule \"m\" {}\n")
	f.Add(jsonModule)
	f.Fuzz(func(t *testing.T, content string) {
		if strings.HasPrefix(content, "-> ") {
			t.Skip()
		}
		tree := files{"a.tf": content, "b.tf.json": content, "override.tf": content, "override.tf.json": content}.open(t)
		m := tree.Module(".")
		m.BackendKey()
		for _, file := range m.Files {
			if file.Body == nil {
				equal(t, "an error or a skip", file.Error != nil || len(tree.Skipped()) > 0, true)
				continue
			}
			_ = hclsyntax.VisitAll(file.Body, func(node hclsyntax.Node) hcl.Diagnostics {
				if expr, ok := node.(hclsyntax.Expression); ok && expr.Range().End.Byte > len(content) {
					t.Errorf("%s: %v is beyond the end", file.Path, expr.Range())
				}
				return nil
			})
		}
		expr, err := ParseTemplate([]byte(content), "t")
		_, limited := errors.AsType[limitError](err)
		_, faulty := errors.AsType[*SyntaxError](err)
		equal(t, "a template or its error", expr != nil || limited || faulty, true)
	})
}

func TestEncryptedFileIsNoSyntaxError(t *testing.T) {
	tree := files{"terraform.tfvars": "\x00GITCRYPT\x00\x9f\x01"}.open(t)
	_, ok := tree.Parsed("terraform.tfvars")
	equal(t, "read", ok, false)
	equal(t, "noted as encrypted", tree.Skipped()[0].Encrypted(), true)
}
