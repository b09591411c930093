package model

import (
	"slices"

	"github.com/ekscheck/ekscheck/internal/value"
)

// MayTagByCommand reports whether a provisioner may put tags on subnets or security groups.
func (m *Model) MayTagByCommand() bool { return m.mayRun("create-tags") }

// MayResizeByCommand reports whether a provisioner may change the desired size of a managed group.
func (m *Model) MayResizeByCommand() bool { return m.mayRun("update-nodegroup-config") }

func (m *Model) mayRun(subcommand string) bool {
	return slices.ContainsFunc(m.Provisioners(), func(p Provisioner) bool {
		return p.Command.Opaque() || p.Command.Contains(subcommand) == value.Yes
	})
}
