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
	return edit.Set(d.cloudInit.Args.Get("gzip"), "false")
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

// GenerateUserData makes the eks module write the step that joins the cluster, for the system of the group's image
// where that is known.
func (t *Template) GenerateUserData() edit.Change {
	if !t.Built {
		return edit.Change{}
	}
	enable := t.group.setOwn("enable_bootstrap_user_data", on)
	if system := imageSystem(t.Image()); system != "" && system != t.group.flavour() {
		return edit.All(enable, t.FollowImage())
	}
	return enable
}

// StopGeneratingUserData undoes GenerateUserData.
func (t *Template) StopGeneratingUserData() edit.Change {
	const name = "enable_bootstrap_user_data"
	c := t.group
	inherited := c.input(name)
	for _, other := range c.model.ManagedGroups() {
		// A group with an image needs the setting that it shares with this one.
		if samePlace(other.input(name).Site(), inherited.Site()) && other.Template().HasImage() != value.No {
			return c.setOwn(name, off)
		}
	}
	return edit.First(edit.Remove(inherited), c.setOwn(name, off))
}

// FollowImage makes the eks module write user data for the image that the group is given.
func (t *Template) FollowImage() edit.Change {
	if !t.Built || t.group.Call.Release.Below("20.9") {
		return edit.Change{}
	}
	return t.group.setOwn("ami_type", value.NewString(amiTypeOf(t.Image())))
}
