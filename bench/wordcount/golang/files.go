package main

import (
	"encoding/json"
	"os"
)

// The files through which a job and the harness talk.
const (
	corpusFile = "sentences.txt"
	planFile   = "plan.json"
	reportFile = "spout.json"
	countsFile = "counts.json"
)

func readJSON(name string, into any) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// publish writes JSON so that a reader sees all of it or none.
func publish(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.WriteFile(name+".part", text, 0o600); err != nil {
		return err
	}
	return os.Rename(name+".part", name)
}
