package tuple

import (
	"fmt"
	"testing"
)

func hashOf(value string) KeyHash { return HashKey(Row(value+","), []int{0}, 1) }

func TestKeysHashByDecodedValue(t *testing.T) {
	classes := [][]string{
		{`"é"`, `"\u00e9"`, `"\u00E9"`},
		{`"😀/"`, `"\ud83d\ude00\/"`},
		{`1`, `1.0`, `1e0`, `10E-1`},
		{`0`, `-0`, `0.0`, `-0.0`},
		{`1e-07`, `1.0E-7`, `0.0000001`},
		{`100000000000000000000`, `1e20`},
		{`9007199254740992`}, {`9007199254740993`},
		{`{"a":1,"é":[2]}`, `{"\u00e9":[2.0],"a":1}`},
		{`{"a":[2],"é":1}`}, {`[1,2]`}, {`[2,1]`}, {`[]`}, {`{}`},
		{`"1"`}, {`true`}, {`"true"`}, {`null`}, {`NaN`}, {`Infinity`}, {`-Infinity`},
	}
	owners := map[KeyHash]string{}
	for _, class := range classes {
		for _, value := range class {
			if hashOf(value) != hashOf(class[0]) {
				t.Errorf("%s and %s hash differently", value, class[0])
			}
		}
		if other, taken := owners[hashOf(class[0])]; taken {
			t.Errorf("%s and %s hash alike", other, class[0])
		}
		owners[hashOf(class[0])] = class[0]
	}
}

// Hosts must agree on these, and state is filed by them.
func TestKeyHashIsFrozen(t *testing.T) {
	got := fmt.Sprintf("%x", []KeyHash{
		hashOf(`"oak"`), hashOf(`42`), hashOf(`2.5`), hashOf(`null`), hashOf(`{"a":[1]}`),
		HashKey(Row(`"x","oak",7,`), []int{2, 1}, 3),
	})
	if want := "[a14d36040201744d fb299e2e322e5612 d1dd00459056d5d 92f2e1c6735a0902 5659090afd3841f2 c9a0b79c0b00e7bc]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestKeysSpreadEvenly(t *testing.T) {
	for _, format := range []string{`%d`, `%d000`, `"user-%d"`, `%d.5`} {
		var counts [4]int
		for i := range 40_000 {
			counts[hashOf(fmt.Sprintf(format, i+1)).Owner(len(counts))]++
		}
		for _, n := range counts {
			if n < 9500 || n > 10_500 {
				t.Errorf("keys like %s spread as %v", format, counts)
			}
		}
	}
}
