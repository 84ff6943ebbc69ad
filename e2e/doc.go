// Package e2e tests polystorm from outside: every test runs the real binary, with
// real child processes, and looks only at what a user could see.
//
//	go test -race ./e2e                        # the binary is built with -race too
//	POLYSTORM_TEST_LONG=1 go test ./e2e        # heavy tests at full size
//
// A test makes a project, which is a temporary folder with a topology and a copy
// of testdata, and starts a run in it. Components tell the test what they saw by
// writing files there, and the test steers them the same way. Tests wait for such
// signs, and do not sleep.
//
// The components in testdata/bolts.py and spouts.py run on both our SDK and the
// published pystorm, and so cover batch frames and Storm's dialect alike. Those in
// raw.py use no library, and can break the protocol.
//
// The tests need Linux, for /proc, prlimit and pseudo-terminals.
package e2e
