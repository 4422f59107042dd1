package bundle

import (
	"encoding/json"
	"fmt"
	"unsafe"
)

// Number is what a section can be an array of. Files are little-endian, as every supported processor is.
type Number interface {
	~uint8 | ~int8 | ~uint16 | ~int16 | ~uint32 | ~int32 | ~float32
}

// Has reports whether there is a section of this name.
func (b *Bundle) Has(name string) bool { return b.sections[name] != nil }

// Put sets a section to values, which it does not copy.
func Put[T Number](b *Bundle, name string, values []T) {
	b.sections[name] = []byte{}
	if len(values) > 0 {
		b.sections[name] = bytesOf(values)
	}
}

// Get returns a section's values, which must not be written to. It copies only what is not aligned.
func Get[T Number](b *Bundle, name string) ([]T, error) {
	data, size := b.sections[name], int(unsafe.Sizeof(T(0)))
	if data == nil || len(data)%size != 0 {
		return nil, fmt.Errorf("%w: it has no proper section %q", ErrDamaged, name)
	}
	first := unsafe.Pointer(unsafe.SliceData(data))
	if len(data) > 0 && uintptr(first)%uintptr(size) == 0 {
		return unsafe.Slice((*T)(first), len(data)/size), nil
	}
	values := make([]T, len(data)/size)
	copy(bytesOf(values), data)
	return values, nil
}

func bytesOf[T Number](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}

// PutJSON sets a section to the JSON of value.
func (b *Bundle) PutJSON(name string, value any) (err error) {
	b.sections[name], err = json.Marshal(value)
	return err
}

// JSON decodes a section into value.
func (b *Bundle) JSON(name string, value any) error {
	if err := json.Unmarshal(b.sections[name], value); err != nil {
		return fmt.Errorf("%w: section %q: %w", ErrDamaged, name, err)
	}
	return nil
}
