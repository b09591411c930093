package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/value"
)

const (
	certificateAttr   = "certificate_authority.0.data"
	certificateOutput = "cluster_certificate_authority_data"
	// ExecVersion is the API version in which the AWS CLI hands out tokens.
	ExecVersion = "client.authentication.k8s.io/v1beta1"
)

// attribute returns one of the cluster's attributes, by its name on the resource: "name", "endpoint" or
// certificateAttr. It reports false for any other.
func (c *Cluster) attribute(name string) (value.Value, bool) {
	output, ok := map[string]string{"name": "cluster_name", "endpoint": "cluster_endpoint", certificateAttr: certificateOutput}[name]
	if !ok || c.Call == nil {
		return c.Object.Attr(name), ok
	}
	if !c.Call.Interface.HasOutput(output) {
		output = "cluster_id" // The name, in releases that have no output for it.
	}
	return c.Call.Attr(output), true
}

// Connect points the client at a cluster, and has it fetch tokens with the AWS CLI.
func (c *Client) Connect(cluster *Cluster) edit.Change {
	module := c.model.Config.Root
	if c.Config != nil {
		module = c.Config.Module
	}
	var code []string
	for _, name := range []string{"endpoint", certificateAttr, "name"} {
		attribute, _ := cluster.attribute(name)
		reference, ok := ReferenceTo(attribute, module)
		if !ok && (name == "name" || c.Host.Unset()) {
			return edit.Change{}
		}
		code = append(code, reference)
	}
	exec := fmt.Sprintf("api_version = %q\ncommand = \"aws\"\nargs = [\"eks\", \"get-token\", \"--cluster-name\", %s]", ExecVersion, code[2])
	if !c.Host.Unset() {
		return c.addExec(c.connection, exec).In(module)
	}
	certificate := "base64decode(" + code[1] + ")"
	if c.Config != nil {
		connection := c.connection
		if c.takesObjects() {
			connection = c.Config.Args.Get("kubernetes")
		}
		return edit.All(edit.Set(connection.Get("host"), code[0]), edit.Set(connection.Get("cluster_ca_certificate"), certificate), c.addExec(connection, exec)).In(module)
	}
	return c.addBlock(fmt.Sprintf("host = %s\ncluster_ca_certificate = %s\n\n%s", code[0], certificate, c.nested("exec", exec)))
}

// takesObjects reports whether nested settings are written as arguments, as they are from Helm provider 3.
func (c *Client) takesObjects() bool {
	return c.Type == "helm" && c.model.ProviderVersion(c.Type).Versions().Reaches("3")
}

func (c *Client) nested(name, body string) string {
	if c.takesObjects() {
		name += " ="
	}
	return name + " {\n" + body + "\n}"
}

func (c *Client) addExec(connection value.Value, body string) edit.Change {
	if c.takesObjects() {
		return edit.Set(connection.Get("exec"), "{\n"+body+"\n}")
	}
	return edit.AddBlock(connection, c.nested("exec", body))
}

// addBlock writes the provider block, next to its first user where it can, unless an alias hints that another was meant.
func (c *Client) addBlock(connection string) edit.Change {
	config := c.model.Config
	aliased := slices.ContainsFunc(config.Providers(), func(o *eval.Object) bool { return o.Label() == c.Type })
	if aliased || strings.Contains(c.Name, ".") {
		return edit.Change{}
	}
	switch c.Type {
	case "helm":
		connection = c.nested("kubernetes", connection)
	case "kubectl":
		connection = "load_config_file = false\n" + connection
	}
	block := fmt.Sprintf("provider %q {\n%s\n}", c.Type, connection)
	user := c.Users[0].Declared().Object
	for user.Module != config.Root {
		user = user.Module.Call
	}
	return edit.First(edit.AddAfter(user.Args, block), edit.AddToModule(config.Root, block))
}
