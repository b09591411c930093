package funcs_test

import (
	"testing"

	"github.com/ekscheck/ekscheck/internal/eval/evaltest"
	"github.com/ekscheck/ekscheck/internal/value"
)

// Partly known arguments are tested with the evaluator, against stock HCL.

func evaluate(t *testing.T, expr string) value.Value {
	t.Helper()
	return evaltest.Load(t, "locals {\nresult = "+expr+"\n}\n-- dir/a.txt --\n${a}\n").Root.Local("result")
}

func expectJSON(t *testing.T, expr, want string) {
	t.Helper()
	if got, _ := evaluate(t, "jsonencode("+expr+")").Text(); got != want {
		t.Errorf("%s\n  is %s\nwant %s", expr, got, want)
	}
}

// The wanted results are those of terraform console.
func TestKnownArguments(t *testing.T) {
	for _, c := range []struct{ expr, want string }{
		{
			`[abs(-1), ceil(1.2), floor(1.8), log(8, 2), max(1, "3"), min([2, 1]...), pow(2, 3), signum(-4), parseint("ff", 16), sum(["1", 2])]`,
			`[1,2,1,3,3,1,8,-1,255,3]`,
		},
		{
			`[chomp("a\r\n\n"), trimspace(" a\n"), trim("?a!", "!?"), trimprefix("aab", "a"), trimsuffix("abb", "b"), indent(1, "a\nb\n")]`,
			`["a","a","a","ab","ab","a\n b\n "]`,
		},
		{
			`[lower("É"), upper("é"), title("a b"), strrev("ab"), substr("héllo", 1, -1), length("hé"), urlencode("a b/")]`,
			`["é","É","A B","ba","éllo",2,"a+b%2F"]`,
		},
		{
			`[startswith("ab", "a"), endswith("ab", "a"), strcontains("ab", "")]`,
			`[true,false,true]`,
		},
		{
			`[format("%s %5.1f %q %v %%", 1, 2.25, "a", [1]), format("%[2]s%[1]s%s", "a", "b"), format("%-3s|%t|%x", "a", true, 255)]`,
			`["1   2.2 \"a\" [1] %","bab","a  |true|ff"]`,
		},
		{
			`[formatlist("%s%s", ["a", "b"], "c"), formatlist("%s", []), formatlist("%s", "a")]`,
			`[["ac","bc"],[],["a"]]`,
		},
		{
			`[join("-", ["a", 1], [true]), join("", []), split(",", ""), split("", "ab")]`,
			`["a-1-true","",[""],["a","b"]]`,
		},
		{
			`[replace("aaa", "aa", "b"), replace("ab", "", "-"), replace("", "", "-"), replace("a1", "/([a-z])(\\d)/", "$2$1"), replace("a/b", "/", "")]`,
			`["ba","-a-b-","-","1a","ab"]`,
		},
		{
			`[regex("\\d+", "a12"), regex("(a)(b)?", "a"), regex("(?P<x>.)", "a"), regexall("a", "aba"), regexall("c", "a")]`,
			`["12",["a",null],{"x":"a"},["a","a"],[]]`,
		},
		{
			`[formatdate("YYYY", "2020-01-02T00:00:00Z"), timeadd("2020-01-02T00:00:00Z", "1h")]`,
			`["2020","2020-01-02T01:00:00Z"]`,
		},
		{
			`[alltrue([]), alltrue(["true", null]), anytrue([null, true]), contains(["a"], "a"), index(["a", "b"], "b")]`,
			`[true,false,true,true,1]`,
		},
		{
			`[coalesce(null, "", "a"), coalesce(1, "a"), coalesce([], ["a"]), coalescelist([], ["a"]), compact(["", null, 1])]`,
			`["a","1",[],["a"],["1"]]`,
		},
		{
			`[concat(["a"], [], [1]), flatten([null, [["a"]], toset(["c", "b"])]), distinct([1, "1", 2]), reverse([1, 2]), sort([10, 9])]`,
			`[["a",1],[null,"a","b","c"],["1","2"],[2,1],["10","9"]]`,
		},
		{
			`[element(["a", "b"], 3), element(["a", "b"], -1), one([]), one(toset(["a"])), slice([1, 2, 3], 1, 3), range(1, 6, 2)]`,
			`["b","b",null,"a",[2,3],[1,3,5]]`,
		},
		{
			`[chunklist([1, 2, 3], 2), chunklist([1], 0), matchkeys(["a", "b"], [1, 2], ["2"])]`,
			`[[[1,2],[3]],[[1]],["b"]]`,
		},
		{
			`[keys({b = 1, a = 2}), values({b = 1, a = 2}), lookup({a = null}, "a", 1), lookup({}, "a", null), lookup({a = 1}, "a")]`,
			`[["a","b"],[2,1],null,null,1]`,
		},
		{
			`[merge(), merge({a = 1}, null, {a = 2}), zipmap([1, "a"], [2, 3]), transpose({a = ["x"], b = ["x", "y"]})]`,
			`[{},{"a":2},{"1":2,"a":3},{"x":["a","b"],"y":["b"]}]`,
		},
		{
			`[setunion(["b"], ["a", "b"]), setintersection([1, 2], ["2"]), setsubtract([10, 9, 8], [8]), setproduct(["a", "b"], [1]), setproduct([], ["a"])]`,
			`[["a","b"],["2"],[9,10],[["a",1],["b",1]],[]]`,
		},
		{
			`[tobool("true"), tonumber("01"), tostring(1.50), tostring(null), tolist([1, "a"]), toset([10, 9]), tomap({a = 1, b = "x"})]`,
			`[true,1,"1.5",null,["1","a"],[9,10],{"a":"1","b":"x"}]`,
		},
		{
			`[base64encode("é"), base64decode("w6k="), csvdecode("a,b\n1,2"), jsondecode("[1]"), yamldecode("a: on"), yamlencode({a = [1]})]`,
			`["w6k=","é",[{"a":"1","b":"2"}],[1],{"a":true},"\"a\":\n- 1\n"]`,
		},
		{
			`[jsonencode({b = "<\u2028>", a = toset([2, 1])}), jsonencode(null)]`,
			`["{\"a\":[1,2],\"b\":\"\\u003c\\u2028\\u003e\"}","null"]`,
		},
		{
			`[md5("a"), sha1("a"), substr(sha256("a"), 0, 8), substr(sha512("a"), 0, 8), base64sha256("a")]`,
			`["0cc175b9c0f1b6a831c399e269772661","86f7e437faa5a7fce15d1ddcb9eaeaea377667b8","ca978112","1f40fc92","ypeBEsobvcr6wjGzmiPcTaeG7/gUfE5yuYB3ha/uSLs="]`,
		},
		{
			`[basename("a/b.tf"), dirname("a/b.tf"), pathexpand("a")]`,
			`["b.tf","a","a"]`,
		},
		{
			`[cidrsubnet("10.0.0.0/16", 8, 2), cidrhost("10.0.0.0/24", -2), cidrnetmask("10.0.0.0/12"), cidrsubnets("10.0.0.0/16", 4, 8), cidrsubnet("fd00::/56", 8, 1)]`,
			`["10.0.2.0/24","10.0.0.254","255.240.0.0",["10.0.0.0/20","10.0.16.0/24"],"fd00:0:0:1::/64"]`,
		},
	} {
		expectJSON(t, c.expr, c.want)
	}
}

func TestInvalidArguments(t *testing.T) {
	for _, expr := range []string{
		`upper()`,
		`upper("a", "b")`,
		`upper(null)`,
		`upper([])`,
		`length(1)`,
		`concat(toset(["a"]), ["b"])`,
		`element([], 0)`,
		`element(toset(["a"]), 0)`,
		`one([1, 2])`,
		`slice([1], 0, 2)`,
		`index(["a"], "b")`,
		`coalesce("", null)`,
		`coalescelist([])`,
		`lookup({}, "a")`,
		`merge({}, "a")`,
		`zipmap(["a"], [])`,
		`join(",", ["a", null])`,
		`format("%s")`,
		`format("a", 1)`,
		`format("%d", "a")`,
		`format("%", 1)`,
		`formatlist("%s%s", [1], [1, 2])`,
		`regex("b", "a")`,
		`regex("(", "a")`,
		`sum([])`,
		`sort([null])`,
		`tonumber("a")`,
		`cidrsubnet("10.0.0.0/16", 8, 300)`,
		`jsondecode("{")`,
		`yamldecode("a\n---\nb")`,
		`base64decode("!")`,
	} {
		expectJSON(t, "can("+expr+")", "false")
	}
}

func TestRemovedFunctions(t *testing.T) {
	expectJSON(t, `[list("a", 1), map("a", 1, "b", 2)]`, `[["a","1"],{"a":1,"b":2}]`)
}

func TestFiles(t *testing.T) {
	expectJSON(t, `[file("dir/a.txt"), fileexists("dir/a.txt"), fileset("dir", "*.txt")]`, `["${a}\n",true,["a.txt"]]`)
	expectJSON(t, `[templatefile("dir/a.txt", {a = 1}), templatestring(file("dir/a.txt"), {a = 2})]`, `["1\n","2\n"]`)
	expectJSON(t, `[filemd5("dir/a.txt") == md5("$${a}\n"), filebase64("dir/a.txt")]`, `[true,"JHthfQo="]`)
}

func TestMovedElementsKeepTheirOrigins(t *testing.T) {
	for _, expr := range []string{
		`merge({a = 1}, {a = "x"}).a`, `concat([1], ["x"])[1]`, `flatten([[["x"]]])[0]`, `element(["x"], 1)`, `lookup({}, "a", "x")`,
		`keys({"x" = 1})[0]`, `values({a = "x"})[0]`, `zipmap(["a"], ["x"]).a`, `one(toset(["x"]))`, `coalesce("", "x")`,
		`compact(["", "x"])[0]`, `distinct(["x"])[0]`, `sort(["y", "x"])[0]`, `slice([1, "x"], 1, 2)[0]`, `join("", ["x"])`,
		`tostring("x")`, `trimprefix("x", "a")`, `jsondecode(jsonencode({a = "x"})).a`, `setproduct(["x"], [1])[0][0]`,
	} {
		if got := evaluate(t, expr).Origin().Source(); got != `"x"` {
			t.Errorf("%s comes from %s", expr, got)
		}
	}
}

func TestComputedResultsAreNotLiterals(t *testing.T) {
	for _, expr := range []string{`upper("x")`, `trimprefix("ax", "a")`, `replace("a", "a", "x")`, `format("%s", "x")`, `chomp("x\n")`} {
		if got := evaluate(t, expr).Origin().Source(); got != expr {
			t.Errorf("%s comes from %s", expr, got)
		}
	}
}
