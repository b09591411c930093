package model

import (
	"github.com/ekscheck/ekscheck/internal/decode"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

// UserData is what a launch template gives an instance to run.
type UserData struct {
	// Text is the user data, decoded and unzipped. Of what a module or a cloudinit_config puts around the code's own
	// text, it holds only the lines that say what kind of document it is and how the node joins.
	Text value.Value
	// At is the setting to which a fault of the user data goes back.
	At      value.Value
	Gzipped bool
	// Generated is the system for which the eks module adds the step that joins the cluster. It is empty without one.
	Generated System
	// Unread are the module's settings that are given, but that it reads only for another system than Flavour.
	Unread  []Setting
	Flavour System

	// cloudInit is the cloudinit_config that renders it, or nil.
	cloudInit *eval.Object
}

const mimeHeader = "MIME-Version: 1.0\n"

// UserData returns the template's user data.
func (t *Template) UserData() UserData {
	if t.Built {
		return t.group.moduleUserData()
	}
	encoded := t.args.Get("user_data")
	data := UserData{At: encoded}
	if data.Text, data.Gzipped = encoded.Decoded("base64gzip"); !data.Gzipped && !encoded.Unset() {
		data.Text = decode.Base64(encoded)
	}
	for _, v := range []value.Value{encoded, data.Text} {
		o, _ := eval.Referent(v, func(o *eval.Object, attribute string) bool {
			return attribute == "rendered" && (o.Type == "data.cloudinit_config" || o.Type == "cloudinit_config" || o.Type == "data.template_cloudinit_config")
		})
		if o != nil {
			data.Text, data.cloudInit = multipart(contents(o.Args.Blocks("part"))...), o
			data.Gzipped = data.Gzipped || o.Args.Get("gzip").Or(on).Truth() == value.Yes
		}
	}
	return data
}

func contents(parts []value.Value) []value.Value {
	texts := make([]value.Value, len(parts))
	for i, part := range parts {
		texts[i] = part.Get("content")
	}
	return texts
}

// lines joins the texts that are not empty.
func lines(texts ...value.Value) value.Value {
	var parts []value.Value
	for _, text := range texts {
		if text.IsEmpty() != value.Yes {
			parts = append(parts, text, value.NewString("\n"))
		}
	}
	return value.Concat(parts...)
}

func multipart(texts ...value.Value) value.Value {
	if body := lines(texts...); body.IsEmpty() != value.Yes {
		return value.Concat(value.NewString(mimeHeader), body)
	}
	return value.Value{}
}

// joinSteps stands for what the eks module writes to join a node of each system.
var joinSteps = map[System]string{
	AL2: "/etc/eks/bootstrap.sh", AL2023: "kind: NodeConfig", Bottlerocket: "[settings.kubernetes]", Windows: "Start-EKSBootstrap.ps1",
}

// flavour returns the system for which the module writes user data.
func (c *Compute) flavour() System {
	if amiType := c.AMIType(); c.Call.Release.AtLeast("20.9") && (SystemOf(amiType) != "" || !amiType.Known()) {
		return SystemOf(amiType)
	}
	platform, _ := c.input("platform").Text()
	return map[string]System{"linux": AL2, "al2023": AL2023, "bottlerocket": Bottlerocket, "windows": Windows}[platform]
}

func (c *Compute) moduleUserData() UserData {
	enabled := c.input("enable_bootstrap_user_data")
	if c.Kind == SelfManagedGroup {
		enabled = on
	}
	data := UserData{Text: value.Fresh("the module's user data"), At: enabled}
	if c.input("user_data_template_path").IsEmpty() != value.Yes {
		return data
	}
	data.Flavour = c.flavour()
	data.Unread = c.unreadUserData(data.Flavour)
	switch {
	case enabled.Truth() == value.No:
		data.Text = c.extraUserData(data.Flavour)
	case enabled.Truth() == value.Yes && data.Flavour != "":
		data.Text, data.Generated = c.joiningUserData(data.Flavour), data.Flavour
	}
	return data
}

// extraUserData is what the module writes when EKS is left to join the node.
func (c *Compute) extraUserData(flavour System) value.Value {
	switch flavour {
	case AL2:
		return multipart(c.input("pre_bootstrap_user_data"))
	case AL2023:
		return multipart(contents(c.input("cloudinit_pre_nodeadm").Elements())...)
	}
	return lines(c.input("pre_bootstrap_user_data"), c.input("bootstrap_extra_args"))
}

func (c *Compute) joiningUserData(flavour System) value.Value {
	join := value.NewString(joinSteps[flavour])
	switch flavour {
	case AL2:
		return lines(value.NewString("#!/bin/bash"), c.input("pre_bootstrap_user_data"), join, c.input("post_bootstrap_user_data"))
	case AL2023:
		before, after := contents(c.input("cloudinit_pre_nodeadm").Elements()), contents(c.input("cloudinit_post_nodeadm").Elements())
		return multipart(lines(before...), join, lines(after...))
	}
	return join
}

func (c *Compute) unreadUserData(flavour System) []Setting {
	if flavour != AL2023 {
		return []Setting{{"cloudinit_pre_nodeadm", lines(contents(c.input("cloudinit_pre_nodeadm").Elements())...)}}
	}
	var unread []Setting
	for _, name := range []string{"bootstrap_extra_args", "pre_bootstrap_user_data", "post_bootstrap_user_data"} {
		unread = append(unread, Setting{name, c.input(name)})
	}
	return unread
}
