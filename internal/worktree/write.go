package worktree

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path"
)

// Change is the new content of a file. Path holds no symbolic link.
type Change struct {
	Path          string
	Before, After []byte
}

// Write makes the changes. Each file keeps its mode, and none is replaced until all have been written out beside it.
func (t *Tree) Write(changes []Change) error {
	var staged []string
	defer func() {
		for _, name := range staged {
			_ = t.root.Remove(name) // It is gone already if it was renamed.
		}
	}()
	for _, c := range changes {
		temporary := path.Join(path.Dir(c.Path), ".ekscheck-"+rand.Text())
		staged = append(staged, temporary)
		if err := t.stage(c, temporary); err != nil {
			return fmt.Errorf("writing %s: %w; no file was changed", c.Path, err)
		}
	}
	for i, c := range changes {
		if err := t.root.Rename(staged[i], c.Path); err != nil {
			return fmt.Errorf("replacing %s: %w", c.Path, err)
		}
	}
	return nil
}

func (t *Tree) stage(c Change, temporary string) error {
	current, err := t.root.ReadFile(c.Path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, c.Before) {
		return errors.New("it has changed since it was checked")
	}
	info, err := t.root.Stat(c.Path)
	if err != nil {
		return err
	}
	file, err := t.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(c.After)
	return errors.Join(err, file.Chmod(info.Mode()), file.Sync(), file.Close())
}
