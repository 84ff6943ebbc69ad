package script

import (
	"errors"
	"path/filepath"
	"strconv"

	"github.com/valyala/fastjson"

	"github.com/polystorm/polystorm/topology"
)

// A document is a description rewritten as YAML, with each component on a line
// of its own, so that a line of it stands for a place in the user's code.
type document struct {
	text []byte
	// origins holds the place that each line stands for.
	origins []topology.Pos

	script string
	places *fastjson.Value
}

func newDocument(script string, description []byte) (*document, error) {
	root, err := fastjson.ParseBytes(description)
	if err != nil {
		return nil, err
	}
	top := root.GetObject("topology")
	if top == nil {
		return nil, errors.New(`it has no object called "topology"`)
	}
	d := &document{script: script, places: root.Get("places")}
	whole := d.position(root.Get("place"))
	d.origins = append(d.origins, whole)
	d.writeObject(top, func(string) { d.startLine(whole) }, func(key string, value *fastjson.Value) {
		if components := value.GetObject(); components != nil && (key == "spouts" || key == "bolts") {
			d.writeObject(components, func(name string) { d.startLine(d.position(d.places.Get(name))) }, d.writeMember)
		} else {
			d.write(value)
		}
	})
	return d, nil
}

// locate returns the place that a line of the text stands for.
func (d *document) locate(line int) topology.Pos { return d.origins[line-1] }

// position names a file as the user would: by way of the path given for the script.
func (d *document) position(place *fastjson.Value) topology.Pos {
	file, dir := string(place.GetStringBytes("file")), filepath.Dir(d.script)
	switch {
	case file == "":
		file = d.script
	case !filepath.IsAbs(file):
		file = filepath.Join(dir, file)
	default:
		if inner, err := filepath.Rel(physical(dir), file); err == nil && filepath.IsLocal(inner) {
			file = filepath.Join(dir, inner)
		}
	}
	return topology.Pos{File: file, Line: place.GetInt("line")}
}

// physical returns dir as a process that runs in it sees it, or "" if that is unknown.
func physical(dir string) string {
	dir, _ = filepath.Abs(dir)
	dir, _ = filepath.EvalSymlinks(dir)
	return dir
}

func (d *document) startLine(origin topology.Pos) {
	d.text = append(d.text, "\n "...)
	d.origins = append(d.origins, origin)
}

func (d *document) write(value *fastjson.Value) {
	switch value.Type() {
	case fastjson.TypeObject:
		d.writeObject(value.GetObject(), func(string) {}, d.writeMember)
	case fastjson.TypeArray:
		d.text = append(d.text, '[')
		for _, item := range value.GetArray() {
			d.write(item)
			d.text = append(d.text, ", "...)
		}
		d.text = append(d.text, ']')
	case fastjson.TypeString:
		d.writeText(string(value.GetStringBytes()))
	default:
		d.text = value.MarshalTo(d.text)
	}
}

func (d *document) writeMember(_ string, value *fastjson.Value) { d.write(value) }

func (d *document) writeObject(object *fastjson.Object, beforeKey func(string), writeValue func(string, *fastjson.Value)) {
	d.text = append(d.text, '{')
	object.Visit(func(name []byte, value *fastjson.Value) {
		key := string(name)
		beforeKey(key)
		d.writeText(key)
		d.text = append(d.text, ": "...)
		writeValue(key, value)
		d.text = append(d.text, ", "...)
	})
	d.text = append(d.text, '}')
}

// writeText uses Go's escapes, which YAML shares. JSON's surrogate pairs it does not.
func (d *document) writeText(text string) { d.text = strconv.AppendQuoteToASCII(d.text, text) }
