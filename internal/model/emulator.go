package model

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/facts"
	"github.com/ekscheck/ekscheck/internal/lazy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Emulator is a configuration of the AWS provider that talks to moto, LocalStack or the like.
type Emulator struct {
	Entity
	// Endpoints is the first endpoints block.
	Endpoints value.Value
	// ValidatesCredentials, RequestsAccountID and AssumesRole are the calls that the provider makes as it starts.
	ValidatesCredentials, RequestsAccountID, AssumesRole value.Truth

	model *Model
	// local holds the endpoints that point at the emulator, by their keys.
	local map[string]*url.URL
}

var (
	localHost      = lazy.Regexp(`^(localhost|127(\.\d+){3}|::1|host\.docker\.internal)$|localstack`)
	localStackHost = lazy.Regexp(`localstack`)
	motoHost       = lazy.Regexp(`(^|[^a-z])moto(server|aws|[^a-z]|$)`)
)

// Emulators returns the configurations of the AWS provider that are emulated.
func (m *Model) Emulators() []*Emulator {
	return collect(m, func(m *Model) []*Emulator {
		var emulators []*Emulator
		for _, o := range m.Config.Providers() {
			if o.Type != "provider.aws" {
				continue
			}
			// A local DynamoDB or S3 beside real credentials is a test of an application, on a real account.
			e := m.newEmulator(o)
			_, fakeKey := o.Args.Get("access_key").Text()
			if e.servesCore() || len(e.local) > 0 && fakeKey {
				emulators = append(emulators, e)
			}
		}
		return emulators
	})
}

func (m *Model) newEmulator(o *eval.Object) *Emulator {
	e := &Emulator{
		Entity:               *Block(o),
		Endpoints:            o.Args.Block("endpoints"),
		ValidatesCredentials: o.Args.Get("skip_credentials_validation").Truth().Not(),
		RequestsAccountID:    o.Args.Get("skip_requesting_account_id").Truth().Not(),
		AssumesRole:          o.Args.Block("assume_role").Get("role_arn").IsEmpty().Not(),
		model:                m,
		local:                map[string]*url.URL{},
	}
	for _, entry := range e.Endpoints.Entries() {
		key, _ := entry.Key.Text()
		if address := endpointURL(entry.Value); address != nil && (localHost().MatchString(address.Hostname()) || motoHost().MatchString(address.Hostname())) {
			e.local[key] = address
		}
	}
	return e
}

// endpointURL returns nil for what is not a URL. An unknown part reads as a port or a host that means nothing.
func endpointURL(endpoint value.Value) *url.URL {
	text := strings.ToLower(endpoint.Outline("0"))
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	address, _ := url.Parse(text)
	return address
}

// Emulated reports whether a part of a cluster may be sent to an emulator, which has no zones, assumes no roles and
// starts no nodes.
func (m *Model) Emulated(subject Subject) bool {
	o := subject.Declared().Object
	if provider := o.Provider("aws").Config; provider != nil && provider.Args.Block("endpoints").Get("eks").Opaque() {
		return true
	}
	return slices.ContainsFunc(m.Emulators(), func(e *Emulator) bool { return e.Serves("eks") && e.Manages(o) })
}

// Serves reports whether calls of a service, such as "ec2", go to the emulator.
func (e *Emulator) Serves(service string) bool {
	return slices.ContainsFunc(facts.ServiceKeys(service), func(key string) bool { return e.local[key] != nil })
}

// servesCore reports whether it is sent calls that only an emulator of all AWS answers.
func (e *Emulator) servesCore() bool {
	return slices.ContainsFunc([]string{"ec2", "eks", "iam", "sts"}, e.Serves)
}

// Omits says whether no endpoint is given for a service, so that its calls go to AWS.
func (e *Emulator) Omits(service string) value.Truth {
	return value.All(e.Args.Blocks("endpoints"), func(block value.Value) value.Truth {
		return value.All(facts.ServiceKeys(service), func(key string) value.Truth { return block.Get(key).IsEmpty() })
	})
}

// AddEndpoint gives a service the expression that all the others have. It cannot be made where they differ, or may
// stand for a server of one service, such as MinIO.
func (e *Emulator) AddEndpoint(service string) edit.Change {
	var codes []string
	for _, endpoint := range e.Endpoints.Elements() {
		codes = append(codes, endpoint.Site().Source())
	}
	if codes = slices.Compact(codes); len(codes) != 1 || !e.servesCore() && !e.isLocalStack() && !e.IsMoto() {
		return edit.Change{}
	}
	return edit.Set(e.Endpoints.Get(service), codes[0]).In(e.Object.Module)
}

// IsMoto reports whether the emulator is moto, going by its address and else by the repository's pin.
func (e *Emulator) IsMoto() bool {
	return !e.isLocalStack() && (e.isAt("5000", motoHost()) || len(e.model.motoPins().pins) > 0)
}

func (e *Emulator) isLocalStack() bool { return e.isAt("4566", localStackHost()) }

// isAt reports whether an endpoint has a port, or a host that matches.
func (e *Emulator) isAt(port string, host *regexp.Regexp) bool {
	for _, address := range e.local {
		if address.Port() == port || host.MatchString(address.Hostname()) {
			return true
		}
	}
	return false
}

// Manages reports whether a resource, data source or module call certainly exists and uses this configuration.
func (e *Emulator) Manages(o *eval.Object) bool {
	return o.Exists == value.Yes && o.Provider("aws").Config == e.Object
}

func (e *Emulator) objects(types ...string) []*eval.Object {
	return where(e.model.Config.Objects(types...), e.Manages)
}
