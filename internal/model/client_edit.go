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

// Connect gives the client what it lacks of a cluster's host, its certificate and a command that fetches tokens.
func (c *Client) Connect(cluster *Cluster) edit.Change {
	module := c.model.Config.Root
	if c.Config != nil {
		module = c.Config.Module
	}
	refer := func(name string) (string, bool) {
		attribute, _ := cluster.attribute(name)
		return ReferenceTo(attribute, module)
	}
	host, hasHost := refer("endpoint")
	certificate, hasCertificate := refer(certificateAttr)
	name, hasName := refer("name")
	exec, hasExec := tokenCommand(cluster, name, module)
	if !hasName || !hasExec || c.Host.Unset() && (!hasHost || !hasCertificate) {
		return edit.Change{}
	}
	certificate = "base64decode(" + certificate + ")"
	if c.Config == nil {
		return c.addBlock(fmt.Sprintf("host = %s\ncluster_ca_certificate = %s\n\n%s", host, certificate, c.nested("exec", exec)))
	}
	return c.complete(host, certificate, exec).In(module)
}

// complete adds to the provider's block, and keeps the settings that it has.
func (c *Client) complete(host, certificate, exec string) edit.Change {
	connection := c.connection
	if c.takesObjects() && connection.Unset() {
		connection = c.Config.Args.Get("kubernetes")
	}
	var changes []edit.Change
	if c.Host.Unset() {
		changes = append(changes, edit.Set(connection.Get("host"), host))
	}
	if c.Host.Unset() && c.Certificate.Unset() {
		changes = append(changes, edit.Set(connection.Get("cluster_ca_certificate"), certificate))
	}
	if c.Authenticated() == value.No {
		changes = append(changes, c.addExec(connection, exec))
	}
	return edit.All(changes...)
}

// tokenCommand returns the body of an exec block that signs in as the identity with which the cluster is created.
func tokenCommand(cluster *Cluster, name string, module *eval.Module) (string, bool) {
	args, writable := []string{`"eks"`, `"get-token"`, `"--cluster-name"`, name}, true
	option := func(flag string, v value.Value) {
		if v.IsEmpty() == value.Yes {
			return
		}
		code, ok := edit.CodeOf(v, module)
		args, writable = append(args, edit.Quote(flag), code), writable && ok
	}
	if provider := cluster.Object.Provider("aws").Config; provider != nil {
		option("--profile", provider.Args.Get("profile"))
	}
	option("--role-arn", assumedRole(cluster.Object))
	return fmt.Sprintf("api_version = %q\ncommand = \"aws\"\nargs = [%s]", ExecVersion, strings.Join(args, ", ")), writable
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
	if c.takesObjects() && !hasBlock(c.Config.Block, "kubernetes") {
		return edit.Set(connection.Get("exec"), "{\n"+body+"\n}")
	}
	return edit.AddBlock(connection, "exec {\n"+body+"\n}")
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
