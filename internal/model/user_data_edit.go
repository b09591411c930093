package model

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Unzip stops a cloudinit_config from compressing the user data.
func (d UserData) Unzip() edit.Change {
	if d.cloudInit == nil {
		return edit.Change{}
	}
	gzip := d.cloudInit.Args.Get("gzip")
	return edit.Set(gzip, "false")
}

const (
	mimeBoundary = "==USERDATA=="
	scriptHead   = mimeHeader + `Content-Type: multipart/mixed; boundary="` + mimeBoundary + "\"\n\n--" + mimeBoundary + "\nContent-Type: text/x-shellscript\n\n"
	scriptTail   = "\n--" + mimeBoundary + "--\n"
)

// WrapScript makes a script that is written in the code, as a heredoc or in quotes, the one part of a MIME document.
func (d UserData) WrapScript() edit.Change {
	origin := d.Text.Origin()
	if d.Gzipped || origin == nil || d.Text.HasPrefix("#!") != value.Yes || strings.Contains(knownText(d.Text), mimeBoundary) {
		return edit.Change{}
	}
	if _, inline := origin.Expr.(*hclsyntax.TemplateExpr); !inline {
		return edit.Change{}
	}
	return edit.Surround(origin, scriptHead, scriptTail)
}
