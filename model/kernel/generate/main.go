// Command generate writes the kernel package's assembly. Run it with "go generate".
package main

import (
	"errors"
	"log"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	for _, x := range []x86{{"AVX512", 16}, {"AVX2", 8}} {
		for _, f := range formulas() {
			x.formula(f)
		}
		x.quantize()
		x.tiles(float32s)
		x.tiles(int8s)
		if x.wide() {
			x.tiles(bfloat16s)
		}
	}
	transpose()
	build.Generate()
	if err := errors.Join(writeTable("table_amd64.go", "", "AVX512", "AVX2"), writeNEON()); err != nil {
		log.Fatal(err)
	}
}
