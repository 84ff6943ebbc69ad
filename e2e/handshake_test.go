//go:build linux

package e2e

import (
	"path/filepath"
	"testing"
)

// handshake returns a member of the handshake that raw.py noted for a task.
func (p *project) handshake(task, member string) string {
	p.t.Helper()
	members := column(p.t, p.read(task+".handshake"), member)
	if len(members) != 1 {
		p.t.Fatalf("%s had %d handshakes", task, len(members))
	}
	return members[0]
}

func TestHandshakeHasStormsWholeContext(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
spouts:
  feed: {run: [python3, raw.py, scripted_spout], outputs: {default: [sku, qty], rejects: [line]}}
bolts:
  tally:
    run: [python3, raw.py, recorder]
    parallelism: 2
    inputs: [{from: feed, fields: [sku]}]
    outputs: {default: [sku, total], picked: [sku], unread: [note]}
  Audit: {run: [python3, raw.py, recorder], inputs: [{from: tally, grouping: global}, {from: tally, stream: picked, grouping: direct}]}
  v: {use: print, inputs: [tally]}
  w: {use: print, inputs: [{from: tally, grouping: all}]}
  x: {use: print, inputs: [{from: tally, grouping: none}]}
  y: {use: print, inputs: [{from: tally, grouping: local-or-shuffle}]}
  z: {use: print, inputs: [{from: tally, grouping: partial-key}]}`)
	p.write("script", "")
	p.finish(done, "--for", "1ms")

	const tasks = `"task->component": {"1": "Audit", "2": "feed", "3": "tally", "4": "tally", "5": "v", "6": "w", "7": "x", "8": "y", "9": "z"}`
	wantJSON(t, "the spout's context", p.handshake("feed-2", "context"), `{
		"taskid": 2, "componentid": "feed", `+tasks+`,
		"streams": ["default", "rejects"],
		"stream->outputfields": {"default": ["sku", "qty"], "rejects": ["line"]},
		"stream->target->grouping": {"default": {"tally": {"type": "FIELDS", "fields": ["sku"]}}},
		"source->stream->grouping": {},
		"source->stream->fields": {}}`)
	wantJSON(t, "the middle bolt's context", p.handshake("tally-4", "context"), `{
		"taskid": 4, "componentid": "tally", `+tasks+`,
		"streams": ["default", "picked", "unread"],
		"stream->outputfields": {"default": ["sku", "total"], "picked": ["sku"], "unread": ["note"]},
		"stream->target->grouping": {
			"default": {
				"Audit": {"type": "FIELDS", "fields": []}, "v": {"type": "SHUFFLE"}, "w": {"type": "ALL"},
				"x": {"type": "NONE"}, "y": {"type": "LOCAL_OR_SHUFFLE"}, "z": {"type": "CUSTOM_SERIALIZED"}},
			"picked": {"Audit": {"type": "DIRECT"}}},
		"source->stream->grouping": {"feed": {"default": {"type": "FIELDS", "fields": ["sku"]}}},
		"source->stream->fields": {"feed": {"default": ["sku", "qty"], "rejects": ["line"]}}}`)
	wantJSON(t, "the last bolt's context", p.handshake("Audit-1", "context"), `{
		"taskid": 1, "componentid": "Audit", `+tasks+`,
		"streams": [],
		"stream->outputfields": {},
		"stream->target->grouping": {},
		"source->stream->grouping": {"tally": {"default": {"type": "FIELDS", "fields": []}, "picked": {"type": "DIRECT"}}},
		"source->stream->fields": {"tally": {"default": ["sku", "total"], "picked": ["sku"], "unread": ["note"]}}}`)
	if dir := p.handshake("feed-2", "pidDir"); !filepath.IsAbs(dir) {
		t.Errorf("pidDir is %q, want an absolute path", dir)
	}
}

func TestHandshakeHasDefaultsThenTopologyThenComponentConfig(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
name: shop
config: {shop.Region: north, shop.tier: 1, shop.values: [null, 1.0, 123456789012345678901234567890, {a: b}]}
spouts:
  lines: {use: file, path: in.txt}
bolts:
  tally: {run: [python3, raw.py, recorder], tick: 5s, config: {shop.tier: 2}, inputs: [lines]}`)
	p.input("only")
	p.finish(done)
	conf := p.handshake("tally-2", "conf") + "\n"
	for key, want := range map[string]string{
		"topology.name":                 "shop",
		"topology.debug":                "false",
		"topology.tick.tuple.freq.secs": "5",
		messageTimeout:                  "30",
		ackers:                          "1",
		maxPending:                      "null",
		"shop.Region":                   "north",
		"shop.tier":                     "2",
		"shop.values":                   `[null,1.0,123456789012345678901234567890,{"a":"b"}]`,
	} {
		wantEqual(t, key, column(t, conf, key)[0], want)
	}
	wantEqual(t, "the start of storm.id", column(t, conf, "storm.id")[0][:5], "shop-")
}
