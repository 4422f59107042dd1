package translator

import (
	"errors"
	"fmt"
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
)

// Kind is what a translator's model card calls it.
const Kind = "translator"

var vocabularySections = [2]string{English: "vocabulary.en", Japanese: "vocabulary.ja"}

// Save puts a network in int8 and its vocabularies into a model file, with narrow ranges of α until they are measured.
func Save(out *bundle.Bundle, store *nn.Store, config seq2seq.Config, codec Codec) error {
	out.Card.Kind = Kind
	store.Save(out, func(string) bool { return true })
	for language, section := range vocabularySections {
		bundle.Put(out, section, []byte(strings.Join(codec.Vocabularies[language].Tokens(), "\n")))
	}
	return errors.Join(out.PutJSON("network", config), SaveRanges(out, [2]Range{seq2seq.Add: {-0.5, 0.5}, seq2seq.Mul: {0.1, 2}}))
}

// SaveRanges replaces a model file's ranges of α.
func SaveRanges(out *bundle.Bundle, ranges [2]Range) error { return out.PutJSON("ranges", ranges) }

// Load reads what Save put.
func Load(file *bundle.Bundle) (*Translator, error) {
	if file.Card.Kind != Kind {
		return nil, fmt.Errorf("the model is of kind %q, not %q", file.Card.Kind, Kind)
	}
	var config seq2seq.Config
	t := new(Translator)
	if err := errors.Join(file.JSON("network", &config), file.JSON("ranges", &t.Ranges)); err != nil {
		return nil, err
	}
	network, err := seq2seq.New(nn.Load(file), config)
	if err != nil {
		return nil, err
	}
	t.Network = network
	for language, section := range vocabularySections {
		tokens, err := bundle.Get[byte](file, section)
		v := seq2seq.NewVocabulary(strings.Split(string(tokens), "\n"))
		if err != nil || len(config.Vocabularies) != len(vocabularySections) || v.Size() != config.Vocabularies[language] || v.Has("") {
			return nil, errors.Join(fmt.Errorf("%w: %q does not fit the network", bundle.ErrDamaged, section), err)
		}
		t.Codec.Vocabularies[language] = v
	}
	return t, nil
}
