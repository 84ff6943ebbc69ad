package scan

import (
	"unicode/utf16"
	"unicode/utf8"
)

// unescaped maps the letter after a backslash to the byte it stands for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// escaped maps a byte that must be escaped to its letter, if it has one.
var escaped = [256]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// AppendQuoted appends text to dst as a JSON string. The result is valid only
// if text is valid UTF-8.
func AppendQuoted(dst, text []byte) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	for {
		end := plainEnd(text, 0)
		dst = append(dst, text[:end]...)
		if end == len(text) {
			return append(dst, '"')
		}
		if c := text[end]; escaped[c] != 0 {
			dst = append(dst, '\\', escaped[c])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
		text = text[end+1:]
	}
}

// Unquote returns the text of a valid JSON string. The result is part of quoted
// if that has no escapes, and is otherwise built in scratch, which may be nil.
// A lone surrogate becomes U+FFFD.
func Unquote(quoted, scratch []byte) []byte {
	rest := quoted[1:]
	end := plainEnd(rest, 0)
	if rest[end] == '"' {
		return rest[:end:end]
	}
	text := scratch[:0]
	for ; rest[end] != '"'; end = plainEnd(rest, 0) {
		r, size := decodeEscape(rest[end:])
		text = utf8.AppendRune(append(text, rest[:end]...), r)
		rest = rest[end+size:]
	}
	return append(text, rest[:end]...)
}

func decodeEscape(text []byte) (r rune, size int) {
	if text[1] != 'u' {
		return rune(unescaped[text[1]]), 2
	}
	r = hex4(text[2:])
	if utf16.IsSurrogate(r) && text[6] == '\\' && text[7] == 'u' {
		if pair := utf16.DecodeRune(r, hex4(text[8:])); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

// hex4 decodes four hexadecimal digits, or returns -1.
func hex4(text []byte) rune {
	var r rune
	for _, c := range text[:4] {
		switch lower := c | 0x20; {
		case c-'0' < 10:
			r = r<<4 | rune(c-'0')
		case lower-'a' < 6:
			r = r<<4 | rune(lower-'a'+10)
		default:
			return -1
		}
	}
	return r
}
