package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ekscheck/ekscheck/internal/analysis"
	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/contract"
	"github.com/ekscheck/ekscheck/internal/value"
	"github.com/ekscheck/ekscheck/internal/versions"
)

// ifPossible returns nil for a fix that cannot be made as the code is written.
func ifPossible(fix *analysis.Fix) *analysis.Fix {
	if !edit.All(fix.Changes...).Possible() {
		return nil
	}
	return fix
}

// joined returns fixes as one, so that neighbouring lines are aligned once. It passes over those that are nil.
func joined(fixes []*analysis.Fix) *analysis.Fix {
	var titles, effects []string
	all := &analysis.Fix{}
	for _, fix := range fixes {
		if fix != nil {
			titles, effects = appendNew(titles, fix.Title), appendNew(effects, fix.Effect)
			all.Changes, all.Announces = append(all.Changes, fix.Changes...), append(all.Announces, fix.Announces...)
		}
	}
	all.Title, all.Effect = strings.Join(titles, "; "), strings.Join(effects, "; ")
	return all
}

func appendNew(texts []string, text string) []string {
	if text == "" || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

func pin(call contract.Call, release versions.Version) *analysis.Fix {
	return analysis.Safe(fmt.Sprintf("Pin the module to major %d", release.Major()), call.Pin(release))
}

// pinOlderMajor returns the fix that holds a call to the major it was written for, or nil.
func pinOlderMajor(call contract.Call) *analysis.Fix {
	older, drifted := call.WrittenFor()
	if !drifted || older.SuitsProviders() == value.No {
		return nil
	}
	fix := pin(call, older.Release.Version)
	if older.SuitsProviders() == value.Maybe {
		fix.Announces = []string{"module-provider-conflict"} // The provider needs an upper bound next.
	}
	return fix
}
