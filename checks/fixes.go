package checks

import (
	"context"
	"fmt"

	"github.com/ekscheck/ekscheck/internal/inspect"
	"github.com/ekscheck/ekscheck/internal/verify"
)

const maxFixes = 100

// addFixes gives each finding its fix, if that works, or else the reason why it has none.
func (r *run) addFixes(ctx context.Context, entries []*entry) {
	var proposals []*verify.Proposal
	var owners []*entry
	for _, e := range entries {
		switch p := verify.Propose(e.faults); {
		case p == nil:
		case len(p.Edits) == 0:
			e.FixRefused = "the code is not written in a way that the fix can edit"
		case len(proposals) == maxFixes && !r.AllFixes:
			e.FixRefused = fmt.Sprintf("a run verifies only its first %d fixes", maxFixes)
		default:
			proposals, owners = append(proposals, p), append(owners, e)
		}
	}
	verifier := &verify.Verifier{Inspector: r.inspector, Head: r.head, Layout: r.headLayout, Readers: r.readers, Results: r.results}
	verdicts := inspect.Parallel(proposals, func(p *verify.Proposal) verify.Verdict { return verifier.Verify(ctx, p) })
	declared := verify.Declared{}
	for i, verdict := range verdicts {
		if verdict.Refusal == nil {
			verdict.Refusal = declared.Claim(proposals[i], verdict.Declares)
		}
		if verdict.Refusal != nil {
			owners[i].FixRefused = verdict.Refusal.Error()
		} else {
			owners[i].Fix = fixOf(proposals[i], verdict.Uncovers)
		}
	}
}

func fixOf(p *verify.Proposal, uncovers []string) *Fix {
	fix := &Fix{Title: p.Title, Safe: p.Effect == "", Effect: p.Effect, Uncovers: uncovers}
	for _, e := range p.Edits {
		fix.Edits = append(fix.Edits, Edit{Path: e.Path, StartByte: e.Start, EndByte: e.End, Text: e.Text})
	}
	return fix
}
