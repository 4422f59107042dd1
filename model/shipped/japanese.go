package shipped

import (
	_ "embed"
	"sync"

	"tensaku/model/bundle"
	"tensaku/model/seq2seq/translator"
)

//go:embed japanese.tsk
var japaneseFile string

var loadTranslator = sync.OnceValues(func() (*translator.Translator, error) {
	file, err := bundle.Embedded(japaneseFile)
	if err != nil {
		return nil, err
	}
	return translator.Load(file)
})

// Translator returns the English and Japanese translator. Nothing of it is read before the first call.
func Translator() (*translator.Translator, error) { return loadTranslator() }
