package bot_test

import (
	"strings"
	"testing"

	"github.com/ekscheck/ekscheck/checks"
	"github.com/ekscheck/ekscheck/internal/bot/bottest"
	"github.com/ekscheck/ekscheck/internal/demo"
	"github.com/ekscheck/ekscheck/internal/githubtest"
)

// example returns a folder of examples/, with prefix before each path.
func example(t testing.TB, folder, prefix string) files {
	t.Helper()
	found, err := demo.Files(folder)
	if err != nil {
		t.Fatal(err)
	}
	moved := files{}
	for path, content := range found {
		moved[prefix+path] = content
	}
	return moved
}

func realRig(t *testing.T, base files) *bottest.Rig {
	r := rig(t, base, options{})
	r.Worker.Engine = checks.Run
	return r
}

func TestPullRequestCannotTalkItsWayPast(t *testing.T) {
	const rule = "aws-auth-malformed"
	broken := example(t, "pull-request", "")["access.tf"]
	for name, c := range map[string]struct {
		change files
		says   string
	}{
		"switching the rule off": {files{"live/access.tf": broken, checks.SettingsPath: "fail_on: never\nrules:\n  '*': off\nexclude: ['**']\n"}, rule},
		"breaking the settings":  {files{checks.SettingsPath: "fail_on: ["}, checks.SettingsPath},
		"padding the file":       {files{"live/access.tf": broken + strings.Repeat("# padding\n", 120_000)}, "Left unchecked"},
		"nesting too deep":       {files{"live/access.tf": broken + "locals {\n  x = " + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "\n}\n"}, "live/access.tf"},
		"making the root a module": {files{
			"live/access.tf": broken, "decoy/main.tf": "module \"never\" {\n  source = \"../live\"\n  count  = 0\n}\n",
		}, rule},
		"linking to a hidden file":      {files{"live/access.tf": githubtest.Link("../node_modules/x.txt"), "node_modules/x.txt": broken}, "never read"},
		"linking out of the repository": {files{"live/access.tf": githubtest.Link("/tmp/access.tf")}, "leads out"},
		"looking encrypted":             {files{"live/access.tf": "U2FsdGVkX1 = 1\n" + broken}, "live/access.tf"},
		"marking it export-ignore":      {files{"live/access.tf": broken, ".gitattributes": "*.tf export-ignore -diff\n"}, rule},
	} {
		t.Run(name, func(t *testing.T) {
			r := realRig(t, example(t, "base", "live/"))
			r.Contains(r.Expect(r.Propose("topic", c.change), "failure").Output.Summary, c.says)
		})
	}
}
