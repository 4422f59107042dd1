package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

func supported() []instructionSet {
	neon := instructionSet{name: "neon", vectorFuncs: &vectorNEON, float32Tile: tileFloat32NEON, int8Tile: tileInt8NEON, quantize: quantizeNEON}
	// Every Apple processor has the dot product, though not every release of package cpu says so.
	if !cpu.ARM64.HasASIMDDP && runtime.GOOS != "darwin" {
		neon.name, neon.int8Tile = "neon without dot products", tileInt8Portable
	}
	return []instructionSet{neon}
}
