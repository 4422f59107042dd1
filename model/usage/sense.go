package usage

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"tensaku/model/english"
	"tensaku/model/locale"
)

//go:embed senses/*.toml classes.toml
var files embed.FS

// sense is one record of senses/. It is one of three things:
// a general sense of a word, a pattern (it has After), or a set phrase (it has Match).
type sense struct {
	ID   string
	Word string
	Kind Kind
	// En and Ja define it. Where the gloss says it all, Ja is empty.
	En, Ja, Gloss        string
	Example, Translation string

	// More are further examples of a general sense. In them and in Example, brackets mark the word.
	More []string
	// Governors and Objects are cues: words that suggest a general sense.
	Governors, Objects string
	// Time marks a sense that goes with any governor, so that its objects outrank other senses' governors.
	Time bool
	// Narrow marks a sense that is rare away from its cues, and Broad one that stays true where another is nearly as likely.
	Narrow, Broad bool

	// After lists a pattern's governors, and Parent names the general sense that it narrows, if any does.
	After, Parent string

	// Match is a phrase's words: "a/b" is either, "a?" is optional, and "to:infinitive" asks for that kind.
	Match string

	governors, objects cues
	phrase             phrase
}

// entry is everything recorded of one word.
type entry struct{ general, patterns, phrases []*sense }

type dictionary struct {
	all     []*sense
	entries [english.PrepositionCount]entry
}

// builtIn panics on a malformed record, which no build that passes the tests holds.
var builtIn = sync.OnceValue(func() *dictionary {
	var classes map[string]string
	decode("classes.toml", &classes)
	d := &dictionary{}
	paths, _ := fs.Glob(files, "senses/*.toml")
	for _, path := range paths {
		var file struct{ Sense []*sense }
		decode(path, &file)
		d.all = append(d.all, file.Sense...)
	}
	byID := make(map[string]*sense, len(d.all))
	for _, s := range d.all {
		byID[s.ID] = s
		s.governors, s.objects = parseCues(s.Governors+" "+s.After, classes), parseCues(s.Objects, classes)
		d.index(s)
	}
	for _, s := range d.all {
		if parent := byID[s.Parent]; parent != nil {
			parent.governors = append(parent.governors, s.governors...)
		}
	}
	return d
})

func decode(path string, into any) {
	data, err := files.ReadFile(path)
	if err == nil {
		err = toml.Unmarshal(data, into)
	}
	if err != nil {
		panic(fmt.Errorf("%s: %w", path, err))
	}
}

func (d *dictionary) index(s *sense) {
	entry := &d.entries[english.PrepositionOf(s.Word)]
	switch {
	case s.Match != "":
		s.phrase = parsePhrase(s.Match)
		for _, preposition := range s.phrase.prepositions() {
			d.entries[preposition].phrases = append(d.entries[preposition].phrases, s)
		}
	case s.After != "":
		entry.patterns = append(entry.patterns, s)
	default:
		entry.general = append(entry.general, s)
	}
}

// meaning words the sense for a reader. A pattern is headed by its governor.
func (s *sense) meaning(governor string, language locale.Language) Meaning {
	m := Meaning{ID: s.ID, Phrase: s.Word, Definition: s.En, Gloss: s.Gloss, Example: unmarked(s.Example)}
	if s.After != "" {
		m.Phrase = governor + " " + s.Word
	}
	if language == locale.Japanese {
		m.Definition, m.Translation = s.Ja, s.Translation
	}
	return m
}

func unmarked(example string) string {
	return strings.Replace(strings.Replace(example, "[", "", 1), "]", "", 1)
}
