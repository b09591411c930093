package contract

import (
	"bytes"

	"github.com/ekscheck/ekscheck/internal/edit"
	"github.com/ekscheck/ekscheck/internal/model/usage"
	"github.com/ekscheck/ekscheck/internal/value"
)

// GoneOutput is a read, on which Terraform can fail, of an output that only earlier releases had.
type GoneOutput struct {
	usage.OutputRead
	// Successor is empty when nothing replaces it.
	Successor string
	// Elsewhere is true when the read is in another module, which is handed the whole call.
	Elsewhere bool
}

// Rename has the code read the successor.
func (g GoneOutput) Rename() edit.Change { return renameStep(g.Step, g.Output, g.Successor) }

// GoneOutputs returns the reads of the outputs that the release has dropped.
func (c Call) GoneOutputs(outputs *usage.Outputs) []GoneOutput {
	var gone []GoneOutput
	for _, read := range outputs.Reads(c.Object, c.hasDropped) {
		if read.Fails() != value.No {
			successor, _ := c.Interface.OutputSuccessor(read.Output)
			gone = append(gone, GoneOutput{read, successor, c.isElsewhere(read.Step)})
		}
	}
	return gone
}

func (c Call) isElsewhere(site *value.Site) bool {
	return site.Home != nil && site.Home.Module != c.Module.Address()
}

func (c Call) hasDropped(output string) bool {
	return !c.Interface.HasOutput(output) && c.historyIn(c.Release.Module().EverOutput, output).Removed
}

// renameStep replaces the last mention of a name in the code at a site.
func renameStep(site *value.Site, from, to string) edit.Change {
	r, src := site.Range, site.Home.Read(site.Range.Filename)
	i := bytes.LastIndex(r.SliceBytes(src), []byte(from))
	if i < 0 {
		return edit.Change{}
	}
	r.Start.Byte += i
	r.End.Byte = r.Start.Byte + len(from)
	return edit.Bytes(src, r, to)
}
