package worktree

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/ekscheck/ekscheck/internal/autofix"
)

// Write makes the changes. Each file keeps its mode and owner, and none is replaced until all have been written out
// beside it.
func (t *Tree) Write(changes []autofix.Change) error {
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

func (t *Tree) stage(c autofix.Change, temporary string) error {
	info, err := t.replaceable(c)
	if err != nil {
		return err
	}
	file, err := t.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	keepOwner(file, info)
	_, err = file.Write(c.After)
	return errors.Join(err, file.Chmod(info.Mode()), file.Sync(), file.Close())
}

// replaceable opens the file for writing, since a rename would replace one that is read-only too.
func (t *Tree) replaceable(c autofix.Change) (fs.FileInfo, error) {
	file, err := t.root.OpenFile(c.Path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	current, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(current, c.Before) {
		return nil, errors.New("it has changed since it was checked")
	}
	return file.Stat()
}
