package kernel

import "golang.org/x/sys/cpu"

func supported() []instructionSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := instructionSet{
		name: "avx2", vectorFuncs: &vectorAVX2, transpose: transposeAVX2,
		float32Tile: tileFloat32AVX2, int8Tile: tileInt8AVX2, quantize: quantizeAVX2,
	}
	if !cpu.X86.HasAVX512VNNI || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return []instructionSet{avx2}
	}
	avx512 := instructionSet{
		name: "avx512", vectorFuncs: &vectorAVX512, transpose: transposeAVX2,
		float32Tile: tileFloat32AVX512, int8Tile: tileInt8AVX512, quantize: quantizeAVX512, int8Zero: 128,
	}
	if cpu.X86.HasAVX512BF16 {
		avx512.bfloat16Tile = tileBfloat16AVX512
	}
	return []instructionSet{avx512, avx2}
}
