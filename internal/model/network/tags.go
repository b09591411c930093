package network

import (
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/eval"
	"github.com/ekscheck/ekscheck/internal/model/policy"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Tags are the maps that are merged into the tags of one thing. The last that has a key decides it.
type Tags []value.Value

// Tag returns a map of one tag.
func Tag(key, v value.Value) value.Value { return value.NewMap(value.Entry{Key: key, Value: v}) }

// Get returns a tag's value, which is null when there is no such tag.
func (t Tags) Get(key value.Value) value.Value {
	for _, layer := range slices.Backward(t) {
		if layer.Opaque() {
			return value.Fresh("a tag", layer)
		}
		if found := layer.Index(key); found.Kind() != value.Error {
			return found
		}
	}
	return value.Value{}
}

// Match says whether the tags pass an EC2 filter: a map from keys to patterns, in which * and ? are wildcards.
func (t Tags) Match(filter value.Value) value.Truth {
	return value.All(filter.Entries(), func(e value.Entry) value.Truth {
		if !e.Key.Known() || HasWildcard(e.Key) {
			return value.Maybe
		}
		return matches(e.Value, t.Get(e.Key))
	})
}

// HasWildcard reports whether the known part of a pattern has a wildcard.
func HasWildcard(pattern value.Value) bool { return strings.ContainsAny(pattern.Outline(""), "*?") }

func matches(pattern, tag value.Value) value.Truth {
	switch {
	case tag.Unset():
		return value.No
	case value.Same(pattern, tag):
		return value.Yes
	case pattern.Known() && tag.Known():
		return value.TruthOf(policy.Like(pattern.Outline(""), tag.Outline("")))
	}
	start := pattern.Prefix()
	if i := strings.IndexAny(start, "*?"); i >= 0 {
		start = start[:i]
	}
	return value.TruthOf(strings.HasPrefix(start, tag.Prefix()) || strings.HasPrefix(tag.Prefix(), start)).And(value.Maybe)
}

// Tags returns the subnet's tags.
func (s *Subnet) Tags() Tags {
	own := Tags{s.OwnTags}
	if s.tier != "" {
		own = s.moduleTags()
	}
	if s.Object.Ignores("tags") {
		own = append(Tags{value.Fresh("tags that are added elsewhere")}, own...)
	}
	separate := s.network.readSeparateTags()
	return slices.Concat(s.network.defaultTags(s.Object), own, separate.onSubnet[s], separate.anywhere)
}

// TagsOn returns the tags of anything but a subnet: the provider's defaults, own, and each aws_ec2_tag on one of the
// attributes that hold its id.
func (n *Network) TagsOn(o *eval.Object, own Tags, ids ...string) Tags {
	separate := n.readSeparateTags()
	tags := slices.Concat(n.defaultTags(o), own)
	for _, id := range ids {
		tags = append(tags, separate.onAttribute[attribute{o, id}]...)
	}
	return append(tags, separate.anywhere...)
}

func (n *Network) defaultTags(o *eval.Object) Tags {
	if provider := o.Provider("aws").Config; provider != nil {
		if n.providerTags[provider] == nil {
			n.providerTags[provider] = append(ignoredTags(provider.Args.Block("ignore_tags")), provider.Args.Block("default_tags").Get("tags"))
		}
		return n.providerTags[provider]
	}
	if n.config.Inputs.Generated {
		return Tags{value.Fresh("the default tags of a generated provider")}
	}
	return nil
}

// ignoredTags returns the tags that a provider is told to leave alone, since something else sets them.
func ignoredTags(ignore value.Value) Tags {
	var tags Tags
	for _, key := range ignore.Get("keys").Elements() {
		tags = append(tags, Tag(key, value.Fresh("a tag that is added elsewhere")))
	}
	for _, prefix := range ignore.Get("key_prefixes").Elements() {
		tags = append(tags, Tag(value.Concat(prefix, value.Fresh("the rest of a key")), value.Fresh("a tag that is added elsewhere")))
	}
	return tags
}

type attribute struct {
	object *eval.Object
	path   string
}

// separateTags holds the aws_ec2_tag resources by what they tag.
type separateTags struct {
	onSubnet    map[*Subnet]Tags
	onAttribute map[attribute]Tags
	anywhere    Tags
}

func (n *Network) readSeparateTags() *separateTags {
	if n.separateTags == nil {
		n.separateTags = &separateTags{onSubnet: map[*Subnet]Tags{}, onAttribute: map[attribute]Tags{}}
		for _, o := range n.config.Objects("aws_ec2_tag") {
			n.addSeparateTag(o)
		}
	}
	return n.separateTags
}

func (n *Network) addSeparateTag(o *eval.Object) {
	all, id := n.separateTags, o.Args.Get("resource_id")
	possible := Tag(o.Args.Get("key"), value.Fresh("a tag that may be set"))
	tag := possible
	if o.Exists == value.Yes {
		tag = Tag(o.Args.Get("key"), o.Args.Get("value"))
	}
	subnets, sure, stray := aim(id, n.subnetsAt)
	if !sure && len(subnets) > 0 {
		tag = possible
	}
	for _, s := range subnets {
		all.onSubnet[s] = append(all.onSubnet[s], tag)
	}
	for _, ref := range id.Refs() {
		at := attribute{placeOf(ref).object, ref.Attr()}
		all.onAttribute[at] = append(all.onAttribute[at], tag)
		// What is looked up may be anything, but a resource or an understood module's output is only itself.
		stray = stray && (at.object.Block.Type == "data" || slices.Contains(n.opaque, at.object))
	}
	if stray {
		all.anywhere = append(all.anywhere, possible)
	}
}
