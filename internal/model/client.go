package model

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Client is a configuration of the kubernetes, helm or kubectl provider that something uses. It may have no block.
type Client struct {
	eval.Provider
	Target
	Users []Subject

	Host, Certificate value.Value
	// ExecVersion is the API version of the command that fetches a token.
	ExecVersion value.Value

	connection value.Value
	model      *Model
}

// Clients returns the provider configurations through which the root talks to a Kubernetes API.
func (m *Model) Clients() []*Client {
	return once(m, func(m *Model) []*Client {
		var clients []*Client
		use := func(provider eval.Provider, user Subject) {
			i := slices.IndexFunc(clients, func(c *Client) bool { return c.Provider == provider })
			if i < 0 {
				i, clients = len(clients), append(clients, m.newClient(provider))
			}
			clients[i].Users = append(clients[i].Users, user)
		}
		for _, o := range m.KubeObjects() {
			use(o.Provider, o)
		}
		for _, release := range m.Releases() {
			use(release.Provider, release)
		}
		for _, auth := range m.AWSAuths() {
			if auth.InModule() {
				use(auth.Provider, auth)
			}
		}
		return clients
	})
}

func (m *Model) newClient(provider eval.Provider) *Client {
	connection := Connection(provider)
	return &Client{
		Provider: provider, Target: m.TargetOf(provider),
		Host: connection.Get("host"), Certificate: connection.Get("cluster_ca_certificate"),
		ExecVersion: connection.Block("exec").Get("api_version"),
		connection:  connection, model: m,
	}
}

// Address names the configuration.
func (c *Client) Address() string { return "provider." + c.Name }

// InUse reports whether something that certainly exists uses the client.
func (c *Client) InUse() bool {
	return slices.ContainsFunc(c.Users, func(user Subject) bool { return user.Declared().Exists == value.Yes })
}

// Located says whether the client is told where its cluster is. Before version 2 it finds the kubeconfig by itself.
func (c *Client) Located() value.Truth {
	// An instance of a provider with for_each, which OpenTofu allows, is not followed to its block.
	unresolved := c.Config == nil && strings.Count(c.Name, ".") > 1
	if !c.model.ProviderVersion(c.Type).Versions().Reaches("2") || c.Type == "kubectl" || unresolved {
		return value.Maybe
	}
	return c.sets("host", "config_path", "config_paths", "load_config_file")
}

// LeftOnKubeconfig reports whether it is a kubectl provider with no block, which reads the user's kubeconfig, although
// the root connects another provider to the cluster itself and runs nothing that could write a kubeconfig.
func (c *Client) LeftOnKubeconfig() bool {
	connected := func(o *eval.Object) bool {
		return c.model.ClusterIn(Connection(eval.Provider{Type: o.Label(), Config: o}).Get("host")) == c.Cluster
	}
	return c.Type == "kubectl" && c.Config == nil && c.Cluster != nil && slices.ContainsFunc(c.model.Config.Providers(), connected) &&
		len(c.model.Provisioners()) == 0 && c.model.ToolingMentions("update-kubeconfig") == value.No
}

// Authenticated says whether the client is given credentials of any kind.
func (c *Client) Authenticated() value.Truth {
	return c.sets("token", "exec", "client_certificate", "username", "config_path", "config_paths", "load_config_file")
}

func (c *Client) sets(arguments ...string) value.Truth {
	return value.Any(arguments, func(argument string) value.Truth { return c.connection.Get(argument).IsSet() })
}

// CertificateEncoded reports whether the CA certificate is still in the base64 that EKS hands out.
func (c *Client) CertificateEncoded() bool {
	source, _ := eval.Referent(c.Certificate, func(o *eval.Object, attribute string) bool {
		return strings.HasSuffix(o.Type, "aws_eks_cluster") && attribute == certificateAttr ||
			o.Source.Package == facts.EKS && attribute == certificateOutput
	})
	// "-----" in base64.
	return source != nil || c.Certificate.HasPrefix("LS0tLS1") == value.Yes
}

var environmentComment = lazy.Regexp(`(?i)(#|//|/\*).*(in.cluster|env|KUBE_)`)

// ConfiguredElsewhere reports whether there is a sign that the client gets its settings from outside the root's code.
func (c *Client) ConfiguredElsewhere() bool {
	config := c.model.Config
	if block := c.Config; block != nil {
		whole := block.Block.Range()
		if environmentComment().Match(whole.SliceBytes(block.Args.Site().Home.Read(whole.Filename))) {
			return true
		}
	}
	deployed := config.Root.Code.HasBackend() ||
		slices.ContainsFunc(config.Providers(), func(o *eval.Object) bool { return o.Label() == "aws" })
	generated := config.Inputs.Generated || slices.ContainsFunc(config.Tree().Paths(), func(path string) bool {
		return strings.HasSuffix(path, ".tm.hcl") || strings.HasSuffix(path, ".tm")
	})
	return !deployed || generated || config.Incomplete() || c.model.ToolingMentions("KUBE_CONFIG_PATH", "KUBE_HOST", "KUBE_TOKEN") != value.No
}

// PointsAt reports whether a provider's host is certainly the cluster's endpoint.
func (m *Model) PointsAt(provider eval.Provider, c *Cluster) bool {
	return !Connection(provider).Get("host").Unset() && m.TargetOf(provider).Cluster == c
}

// FirstAPIUser returns something that the root creates through the cluster's Kubernetes API, or nil.
func (m *Model) FirstAPIUser(c *Cluster) Subject {
	for _, client := range m.Clients() {
		if m.PointsAt(client.Provider, c) {
			return client.Users[0]
		}
	}
	return nil
}
