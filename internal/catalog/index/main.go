// Command index prints docs/rules.md. It is run from the top of the repository.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"strings"

	"github.com/ekscheck/ekscheck/internal/catalog"
	"github.com/ekscheck/ekscheck/rules"
)

const header = `# Rules

<!-- Written by make generate. -->

There are %d. Each page gives the symptom, the cause, a before and after, and when the rule is silent;
` + "`ekscheck explain RULE`" + ` prints it. The severity is the rule's usual one, which the [settings](settings.md) can change.
`

func main() {
	pages, err := fs.Glob(os.DirFS("."), "rules/*/*.md")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf(header, len(rules.All()))
	area := ""
	for _, page := range pages {
		found, err := catalog.Find(strings.TrimSuffix(path.Base(page), ".md"))
		if err != nil {
			log.Fatalf("%s: %v", page, err)
		}
		if dir := path.Dir(page); dir != area {
			area = dir
			fmt.Printf("\n## %s\n\n| Rule | Severity | Finds |\n| --- | --- | --- |\n", path.Base(dir))
		}
		rule := found[0]
		fmt.Printf("| [%s](../%s) | %s | %s |\n", rule.ID, page, rule.Severity, strings.ReplaceAll(rule.Summary(), "|", `\|`))
	}
}
