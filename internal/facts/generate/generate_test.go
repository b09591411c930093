package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ekscheck/ekscheck/internal/facts"
)

// build makes a repository from the files NAME/TAG/PATH of an archive: one
// commit a tag, each on top of the one before.
func build(t *testing.T, archive *txtar.Archive, name string) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_COMMITTER_DATE", "2026-01-02T03:04:05Z")
	repo := repository{dir: t.TempDir()}
	git := func(args ...string) {
		if _, err := repo.git(append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...); err != nil {
			t.Fatal(err)
		}
	}
	git("init")
	for _, file := range archive.Files {
		rest, ok := strings.CutPrefix(file.Name, name+"/")
		if !ok {
			continue
		}
		tag, path, _ := strings.Cut(rest, "/")
		path = filepath.Join(repo.dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
		git("add", ".")
		git("commit", "-m", tag)
		git("tag", "--force", tag)
	}
	return repo.dir
}

func readArchive(t *testing.T) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/modules.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestGenerate(t *testing.T) {
	archive, out := readArchive(t), t.TempDir()
	if err := run(out, []string{facts.EKS + "=" + build(t, archive, "eks"), facts.KMS + "=" + build(t, archive, "kms")}); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(out, "terraform-aws-modules_eks_aws.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(archive.Files[len(archive.Files)-1].Data), string(got)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}

	root, _ := facts.ParseModule(facts.EKS, string(got)).Newest().At("")
	size := facts.Input{Name: "size", Type: "number", Default: "2"}
	want := []facts.Key{
		{Name: "name", Type: "string", Default: `"web"`},
		{Name: "size", Type: "number", Default: "2", PassedTo: size},
	}
	if diff := cmp.Diff(want, root.EntryKeys("eks_managed_node_groups")); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestErrorsNameTheCauseAndWriteNothing(t *testing.T) {
	archive := readArchive(t)
	kms := facts.KMS + "=" + build(t, archive, "kms")
	for want, args := range map[string][]string{
		"give at least one":          nil,
		"is not PACKAGE=GITDIR":      {"somewhere"},
		"is not in sources.yaml":     {"a/b/c=somewhere"},
		"give its git directory too": {facts.EKS + "=" + build(t, archive, "eks")},
		"v9.0.0: main.tf:1":          {kms, facts.EKS + "=" + build(t, archive, "broken")},
		"has no release tag":         {kms, facts.EKS + "=" + build(t, archive, "empty")},
	} {
		out := t.TempDir()
		if err := run(out, args); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if written, _ := os.ReadDir(out); len(written) > 0 {
			t.Errorf("%q: wrote %v", want, written)
		}
	}
}
