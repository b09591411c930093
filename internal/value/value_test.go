package value

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
)

type cluster struct{}

func (cluster) Address() string { return "cluster" }

func (c cluster) Attribute(path []string) Value { return Reference(Ref{c, path}) }

var (
	x      = Computed("var.x")
	y      = Computed("var.y")
	issuer = Prefixed(Ref{cluster{}, []string{"issuer"}}, "https://", ":")
)

// template joins literal text, with x for each ? and y for each !.
func template(s string) Value {
	var parts []Value
	for _, r := range s {
		switch r {
		case '?':
			parts = append(parts, x)
		case '!':
			parts = append(parts, y)
		default:
			parts = append(parts, NewString(string(r)))
		}
	}
	return Concat(parts...)
}

func entry(key string, v Value) Entry { return Entry{template(key), v} }

func TestQuestions(t *testing.T) {
	for name, c := range map[string]struct{ got, want Truth }{
		"same text":              {Equal(template("a?b"), template("a?b")), Yes},
		"other hole":             {Equal(template("a?b"), template("a!b")), Maybe},
		"other start":            {Equal(template("a?"), template("b!")), No},
		"same hole, other end":   {Equal(template("?:sub"), template("?:aud")), No},
		"fits":                   {template("a?b?c").Is("a-b-c"), Maybe},
		"middle is missing":      {template("a?b?c").Is("a-c"), No},
		"ends overlap":           {template("ab?ba").Is("aba"), No},
		"hole is not empty":      {issuer.Is("https://"), No},
		"hole lacks a character": {issuer.Is("https://a:b"), No},
		"number and text":        {Equal(NewInt(1), NewString("1")), Yes},
		"null and unknown":       {Equal(Value{}, x), Maybe},
		"null and text":          {Equal(Value{}, issuer), No},
		"errors":                 {Equal(Errorf("a"), Errorf("a")), Maybe},
		"lists of other lengths": {Equal(NewList(x), NewList(x, y)), No},
		"loose list":             {Equal(NewList(x, y).Loosen(), NewList(x)), Maybe},
		"has prefix":             {issuer.HasPrefix("https"), Yes},
		"may have prefix":        {issuer.HasPrefix("https://a"), Maybe},
		"lacks suffix":           {template("?:sub").HasSuffix(":aud"), No},
		"may contain":            {template("a?").Contains("b"), Maybe},
		"cannot contain":         {issuer.Pieces()[1].Contains(":"), No},
		"has a member":           {NewList(x, NewString("a")).Has("a"), Yes},
		"unknown list":           {x.Has("a"), Maybe},
		"unknown may be empty":   {x.IsEmpty(), Maybe},
		"text as a condition":    {NewString("true").Truth(), Yes},
		"all of nothing":         {All(nil, Value.IsSet), Yes},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", name, c.got, c.want)
		}
	}
}

func TestValues(t *testing.T) {
	one, two := NewInt(1), NewInt(2)
	object := &Type{Kind: Map, Fixed: true, Fields: []Field{{Name: "a", Type: StringType}, {Name: "b", Optional: true, Default: two}}}
	for name, c := range map[string]struct {
		got  Value
		want string
	}{
		"sets are sorted":      {NewSet(NewInt(10), two, two), "[2, 10]"},
		"the last key wins":    {NewMap(entry("b", one), entry("a", one), entry("b", two)), "{a = 1, b = 2}"},
		"a hole hides a key":   {NewMap(entry("a", one), entry("?", two)).Get("a"), "${…}"},
		"a hole that cannot":   {NewMap(entry("a", one), entry("?:b", two)).Get("a"), "1"},
		"an overwritten value": {NewMap(entry("a", one), entry("?", two)).Visit()[0].Value, "${…}"},
		"below an absent key":  {NewMap().Get("a", "b"), "null"},
		"below a reference":    {cluster{}.Attribute(nil).Get("a").Index(one), "${cluster.a.1}"},
		"a block in a list":    {NewMap(entry("a", NewList(NewMap(entry("b", one))))).Block("a").Get("b"), "1"},
		"optional attributes":  {NewMap(entry("a", one), entry("c", one)).Convert(object), "{a = 1, b = 2}"},
		"put together again":   {Concat(NewString("https://"), issuer.Pieces()[1]), "${cluster.issuer}"},
		"secret text":          {Concat(NewString("a"), one.MarkSensitive()), "(sensitive)"},
		"part of a secret":     {NewList(one).MarkSensitive().Index(NewInt(0)), "(sensitive)"},
		"long text":            {NewString("a" + strings.Repeat("é", 200)), "a" + strings.Repeat("é", 99) + "…"},
		"through cty":          {FromCty(NewMap(entry("a", NewList(one, Value{}))).Cty()), "{a = [1, null]}"},
	} {
		if got := c.got.String(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	for name, v := range map[string]Value{
		"absent key":         NewMap().Index(NewString("a")),
		"absent element":     NewList().Index(NewInt(0)),
		"element of a set":   NewSet(x).Index(NewInt(0)),
		"null in a template": Concat(NewString("a"), Value{}),
		"list as text":       NewList().Convert(StringType),
		"word as a number":   NewString("a").Convert(NumberType),
		"below an error":     Errorf("a").Get("b"),
	} {
		if v.Kind() != Error {
			t.Errorf("%s: got %s", name, v)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := func(step func(Value) Value) Value {
		v := NewString("a")
		for i := 0; i < 1000 && !v.Opaque(); i++ {
			v = step(v)
		}
		return v
	}
	for name, v := range map[string]Value{
		"wide":     repeat(func(v Value) Value { return NewList(v, v) }),
		"deep":     repeat(func(v Value) Value { return NewList(v) }),
		"long":     repeat(func(v Value) Value { return Concat(v, v) }),
		"exponent": NewNumber(new(big.Float).SetMantExp(big.NewFloat(1), 1<<20)),
	} {
		if _, exceeded := v.Exceeded(); !exceeded {
			t.Errorf("%s: got %s", name, v)
		}
	}
}

func TestIdentity(t *testing.T) {
	if !Same(Computed("f", x), Computed("f", x)) || !Same(template("ab"), NewString("ab")) {
		t.Error("equal values differ")
	}
	if Same(Computed("f", x), Computed("f", y)) || Same(Fresh("f"), Fresh("f")) || Same(x, x.Convert(&Type{Kind: Set})) {
		t.Error("values that may differ are the same")
	}
}

func TestLooseCollectionsAreNotKnown(t *testing.T) {
	set := NewSet(NewList(NewInt(2)), NewList(NewInt(1)))
	if _, counted := set.Len(); counted || set.Known() {
		t.Error("the order of a set of lists is taken as known")
	}
	if NewList().Loosen().Loose() {
		t.Error("an empty list is loose")
	}
}

func TestSitesSurvive(t *testing.T) {
	site := &Site{}
	written := NewInt(1).At(site)
	for name, v := range map[string]Value{
		"conversion": NewList(written).Convert(&Type{Kind: Set, Element: StringType}).Elements()[0],
		"template":   Concat(x, written).Parts()[1],
		"only part":  Concat(written).Parts()[0],
		"default":    Value{}.At(site).Or(NewInt(2)),
	} {
		if v.Site() != site {
			t.Errorf("%s loses the site", name)
		}
	}
	if gap := NewMap().At(site).Get("a"); gap.Written() || gap.Site().Gap.Key != "a" {
		t.Errorf("an absent key is at %+v", gap.Site())
	}
}

func TestEncodedRemembersItsInput(t *testing.T) {
	encoded := Encoded("base64encode", issuer, Fresh("base64encode"))
	if input, ok := encoded.Decoded("base64encode"); !ok || !Same(input, issuer) {
		t.Errorf("decoded to %s", input)
	}
	if _, ok := encoded.Decoded("jsonencode"); ok {
		t.Error("another decoder undoes it")
	}
	if got := fmt.Sprint(encoded.Mentions()); !strings.Contains(got, "cluster.issuer") {
		t.Errorf("mentions %s", got)
	}
}
