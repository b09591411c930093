//go:build integration

// Package app tests the App against programs and descriptions that others publish. .ci/run installs them.
package app

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/internal/bot/bottest"
)

const top = "../.."

// tool finds a program below .tools, or else on PATH.
func tool(t *testing.T, name string) string {
	t.Helper()
	if found, _ := filepath.Glob(filepath.Join(top, ".tools", "*", "bin", name)); len(found) > 0 {
		name, _ = filepath.Abs(found[0])
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; .ci/run installs it", err)
	}
	return path
}

// published reads a file of one of GitHub's npm packages.
func published(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(top, ".tools", "octokit", "node_modules", "@octokit", path))
	if err != nil {
		t.Fatalf("%v; .ci/run installs it", err)
	}
	return data
}

// build builds one of our programs for this machine.
func build(t *testing.T, pkg string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), filepath.Base(pkg))
	if out, err := exec.Command("go", "build", "-tags", "lambda.norpc", "-o", path, filepath.Join(top, pkg)).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// start runs a program with no variables but env, until the test ends. It returns the program's output.
func start(t *testing.T, env []string, path string, args ...string) (*exec.Cmd, *bottest.Log) {
	t.Helper()
	output := &bottest.Log{}
	cmd := exec.Command(path, args...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "AWS_EC2_METADATA_DISABLED=true"}, env...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = output, output, time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if cmd.ProcessState == nil {
			_ = cmd.Process.Signal(syscall.SIGTERM) // The runtime emulator then stops its function.
			kill := time.AfterFunc(5*time.Second, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) })
			_ = cmd.Wait()
			kill.Stop()
		}
		if t.Failed() {
			t.Logf("%s:\n%s", filepath.Base(path), output)
		}
	})
	return cmd, output
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

func awaitPort(t *testing.T, address string) {
	t.Helper()
	eventually(t, fmt.Sprint("a listener on ", address), func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}
