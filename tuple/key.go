package tuple

import (
	"math"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/polystorm/polystorm/topology"
	"github.com/polystorm/polystorm/tuple/scan"
)

// KeyGroups is the number of groups that keys are hashed into. Tasks own whole
// groups, so state filed by group survives a change of parallelism.
const KeyGroups = topology.KeyGroups

// A KeyHash identifies a key by its decoded value: "é" and "\u00e9" hash alike,
// as do 1 and 1.0, and objects whatever the order of their members.
//
// The function is frozen. Hosts must agree on it, and stored state depends on it.
type KeyHash uint64

// HashKey hashes the given values of a row of arity values.
func HashKey(row Row, fields []int, arity int) KeyHash {
	var h uint64
	for _, i := range fields {
		h = mix(h + hashValue(row.Value(i, arity)))
	}
	return KeyHash(h)
}

// Group returns the key's group.
func (h KeyHash) Group() int { return int(h % KeyGroups) }

// Owner returns which of so many tasks owns the key's group, from 0.
func (h KeyHash) Owner(tasks int) int { return h.Group() * tasks / KeyGroups }

// Seeds that keep values of different types apart.
const (
	integerSeed = 0x1f83d9abfb41bd6b
	floatSeed   = 0x5be0cd19137e2179
	arraySeed   = 0x510e527fade682d1
	objectSeed  = 0x3c6ef372fe94f82b
)

func hashValue(v []byte) uint64 {
	switch v[0] {
	case '"':
		return xxhash.Sum64(scan.Unquote(v, nil))
	case '[', '{':
		s := scan.New(v)
		return hashNested(&s)
	case 't', 'f', 'n', 'N':
		return mix(xxhash.Sum64(v))
	default:
		return hashNumber(v)
	}
}

func hashNested(s *scan.Scanner) (h uint64) {
	switch s.Peek() {
	case '[':
		h = arraySeed
		s.Elements(func() { h = mix(h + hashNested(s)) })
	case '{':
		h = objectSeed
		s.Members(func(key []byte) { h += mix(mix(hashValue(key)) + hashNested(s)) })
	default:
		h = hashValue(s.Value())
	}
	return h
}

func hashNumber(v []byte) uint64 {
	if isInteger(v) {
		if n, err := strconv.ParseInt(string(v), 10, 64); err == nil {
			return uint64(n) ^ integerSeed
		}
	}
	f, _ := strconv.ParseFloat(string(v), 64) // out of range gives an infinity, which hashes well enough
	if f == math.Trunc(f) && f >= math.MinInt64 && f < math.MaxInt64 {
		return uint64(int64(f)) ^ integerSeed
	}
	return math.Float64bits(f) ^ floatSeed
}

// isInteger spares floats the error that ParseInt would allocate.
func isInteger(number []byte) bool {
	for _, c := range number[1:] {
		if c-'0' >= 10 {
			return false
		}
	}
	return true
}

// mix is the SplitMix64 finalizer.
func mix(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
