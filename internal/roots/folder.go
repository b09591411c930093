package roots

import (
	"slices"
	"sync"
)

// folder says what a module or a root reads. Every fix that is verified asks again, so each answer is kept.
type folder struct {
	// reach gives the folder and all that it calls, directly or not.
	reach func() []string
	// fileReads gives the calls by which the module itself reads files.
	fileReads func() []fileRead
	// inputRoutes gives the paths and links that bear on the root's environments.
	inputRoutes func() []string
	// readsWorkspace says whether any code in reach may ask for the workspace's name.
	readsWorkspace func() bool
}

func (l *Layout) newFolder(dir string) *folder {
	reach := sync.OnceValue(func() []string { return l.reach(dir) })
	return &folder{
		reach: reach,
		readsWorkspace: sync.OnceValue(func() bool {
			return slices.ContainsFunc(reach(), func(module string) bool { return l.tree.Mentions(module, "terraform.workspace") })
		}),
		fileReads:   sync.OnceValue(func() []fileRead { return fileReads(l.tree, dir) }),
		inputRoutes: sync.OnceValue(func() []string { return l.routesToInputs(dir) }),
	}
}

// readsOf returns nothing for a called folder that holds no module.
func (l *Layout) readsOf(dir string) []fileRead {
	if f := l.folders[dir]; f != nil {
		return f.fileReads()
	}
	return nil
}
