//go:build integration

// Package programs finds and runs the programs that .ci/run installs, for tests in the folders of integration/.
package programs

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/ekscheck/ekscheck/internal/bot/bottest"
)

// Installed gives the absolute paths below .tools that match a pattern.
func Installed(pattern string) []string {
	tools, _ := filepath.Abs("../../.tools")
	found, _ := filepath.Glob(filepath.Join(tools, pattern))
	return found
}

// Find finds a program below .tools, or else on PATH.
func Find(t *testing.T, name string) string {
	t.Helper()
	if found := Installed("*/bin/" + name); len(found) > 0 {
		name = found[0]
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; .ci/run installs it", err)
	}
	return path
}

// Command prepares a program to run with no variables but env, so that it finds no one's credentials.
func Command(t *testing.T, env []string, path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "AWS_EC2_METADATA_DISABLED=true"}, env...)
	return cmd
}

// Start runs a Command until the test ends. It returns the program's output.
func Start(t *testing.T, env []string, path string, args ...string) (*exec.Cmd, *bottest.Log) {
	t.Helper()
	output := &bottest.Log{}
	cmd := Command(t, env, path, args...)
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

// FreeAddress is a loopback address on which nothing listens.
func FreeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// Eventually waits until done is true.
func Eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

// AwaitPort waits for a listener.
func AwaitPort(t *testing.T, address string) {
	t.Helper()
	Eventually(t, "a listener on "+address, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}
