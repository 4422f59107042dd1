package detect

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"unsafe"

	"tensaku/model/english"
)

// ErrMalformed occurs when bytes are not an Analysis.
var ErrMalformed = errors.New("malformed analysis")

// A reading is stored as five enumerations, two vector lengths, two indexes, its probabilities and its vectors.
const readingBytes = 5 + 2 + 2*2 + 6*4

func (r *Reading) probabilities() [6]*float32 {
	return [6]*float32{&r.GovernorProbability, &r.Swap.Probability, &r.Swap.Keep, &r.Insert.Probability, &r.Insert.Keep, &r.FormProbability}
}

func convert[To, From int8 | byte](values []From) []To {
	if len(values) == 0 {
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&values[0])), len(values))
}

// AppendBinary appends a's encoding.
func (a Analysis) AppendBinary(out []byte) ([]byte, error) {
	for _, r := range a {
		out = append(out, byte(r.Tag), byte(r.Kind), byte(r.Form), byte(r.Swap.Preposition), byte(r.Insert.Preposition),
			byte(len(r.Comment)), byte(len(r.Sense)))
		out = binary.LittleEndian.AppendUint16(out, uint16(r.Governor))
		out = binary.LittleEndian.AppendUint16(out, uint16(r.Object))
		for _, p := range r.probabilities() {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(*p))
		}
		out = append(append(out, convert[byte](r.Comment)...), convert[byte](r.Sense)...)
	}
	return out, nil
}

// UnmarshalBinary sets a from what AppendBinary gave.
func (a *Analysis) UnmarshalBinary(data []byte) error {
	readings := Analysis{}
	for data = slices.Clone(data); len(data) > 0; {
		if len(data) < readingBytes || len(data) < readingBytes+int(data[5])+int(data[6]) {
			return ErrMalformed
		}
		r := Reading{
			Tag: english.Tag(data[0]), Kind: Kind(data[1]), Form: Form(data[2]),
			Swap: Choice{Preposition: english.Preposition(data[3])}, Insert: Choice{Preposition: english.Preposition(data[4])},
			Governor: int16(binary.LittleEndian.Uint16(data[7:])), Object: int16(binary.LittleEndian.Uint16(data[9:])),
		}
		for i, p := range r.probabilities() {
			*p = math.Float32frombits(binary.LittleEndian.Uint32(data[11+4*i:]))
		}
		comment := readingBytes + int(data[5])
		sense := comment + int(data[6])
		r.Comment, r.Sense = convert[int8](data[readingBytes:comment]), convert[int8](data[comment:sense])
		readings, data = append(readings, r), data[sense:]
	}
	if slices.ContainsFunc(readings, func(r Reading) bool { return !r.valid(len(readings)) }) {
		return ErrMalformed
	}
	*a = readings
	return nil
}

func (r *Reading) valid(words int) bool {
	return int(r.Tag) < english.TagCount && r.Kind < kindCount && r.Form < formCount &&
		int(max(r.Swap.Preposition, r.Insert.Preposition)) < english.PrepositionCount &&
		min(r.Governor, r.Object) >= NoWord && int(max(r.Governor, r.Object)) < words
}
