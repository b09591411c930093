package model

import (
	"strings"

	"github.com/ekscheck/ekscheck/internal/value"
)

// settings are the arguments of something that a registry module makes: a submodule call, or an entry of a map input.
type settings interface {
	// Input returns a setting with its default filled in, given the names that it has had in different releases.
	Input(names ...string) value.Value
}

// entry is one entry of a map input, such as one node group.
type entry struct {
	call  *Call
	input string
	value.Entry
	// defaults is the input that holds the defaults of all entries, if the code sets one.
	defaults value.Value
}

// entries returns the entries of a map input. An unknown input has one, with an unknown key.
func (c *Call) entries(names ...string) []entry {
	given := c.Input(names...).Entries()
	if len(given) == 0 {
		return nil
	}
	input := c.inputName(names...)
	entries, defaults := make([]entry, len(given)), c.defaultsOf(input)
	for i, e := range given {
		entries[i] = entry{c, input, e, defaults}
	}
	return entries
}

func (c *Call) defaultsOf(input string) value.Value {
	for _, name := range []string{strings.TrimSuffix(input, "s") + "_defaults", input + "_defaults"} {
		if defaults, given := c.Args.Given(name); given && c.Takes(name) {
			return defaults
		}
	}
	return value.Value{}
}

// keyOf returns a key of an object input, with the release's default filled in.
func (c *Call) keyOf(input, key string) value.Value {
	return entry{call: c, input: input, Entry: value.Entry{Value: c.Args.Get(input)}}.Input(key)
}

// entity returns what the entry makes. In address, KEY stands for the entry's key.
func (e entry) entity(address string, in stage) Entity {
	before, after, _ := strings.Cut(address, "[KEY]")
	made := e.call.entity(keyed(before, e.Key)+after, in)
	made.Args = e.Value
	if !e.Key.Known() {
		made.Exists = made.Exists.And(value.Maybe)
	}
	return made
}

// Input returns a key of the entry, else of the module's defaults for such entries, else the module's own default.
// A key that the release does not read is null, whatever the code says.
func (e entry) Input(names ...string) value.Value {
	for _, name := range names {
		key, read := e.call.Interface.EntryKey(e.input, name)
		if !read && e.call.Interface.HasEntryKeys(e.input) {
			continue
		}
		own := e.Value.Get(name)
		if own.Written() && key.Type == "any" && key.PassedTo.Nullable {
			return own // An untyped map passes an explicit null on.
		}
		if !own.Unset() {
			return own
		}
		return own.Or(e.shared(name), fromJSON(key.Default))
	}
	return value.Value{}
}

func (e entry) shared(name string) value.Value {
	if name == "name" || name == "create" {
		return value.Value{}
	}
	return e.defaults.Get(name)
}
