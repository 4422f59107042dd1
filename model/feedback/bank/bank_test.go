package bank

import "testing"

func TestBuiltinReads(t *testing.T) {
	b, err := read(files)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(len(b.Comments), "comments")
}
