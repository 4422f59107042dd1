// Package bank holds the built-in comments and says which sites each may explain.
//
// The comments are model-written data, in comments/*.toml. docs/comments.md describes a record.
package bank

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"tensaku/model/english"
	"tensaku/model/locale"
)

//go:embed comments/*.toml words.toml
var files embed.FS

// Bank is a set of comments, with the word lists that they share.
type Bank struct {
	// Comments are sorted by ID.
	Comments []*Comment
	// Variants are the pairs of wordings that are both standard somewhere, and so are never marked.
	Variants []Pattern

	classes  map[string][]string
	meanings map[string]locale.Text
	// byRight and byAlways list the comments by their pattern's Right, and by each of its Always.
	byRight, byAlways [english.PrepositionCount][]*Comment
}

// Comment is one lesson.
type Comment struct {
	ID      string
	Pattern Pattern
	// Text has slots, which Fit fills.
	Text     locale.Text
	Examples []Example
}

// Conditional reports whether the writer's wording may be right with another meaning.
func (c *Comment) Conditional() bool { return strings.HasPrefix(c.Text.En, "If you mean") }

// Builtin returns the embedded bank, which it reads on first use.
func Builtin() *Bank { return builtin() }

var builtin = sync.OnceValue(func() *Bank {
	bank, err := read(files)
	if err != nil {
		panic(err) // The package's tests read the same files.
	}
	return bank
})

type record struct {
	Pattern, En, Ja string
	Examples        []string
}

func read(files fs.FS) (*Bank, error) {
	var words struct {
		Variants []string
		Classes  map[string]string
		Meanings map[string]locale.Text
	}
	if err := decode(files, "words.toml", &words); err != nil {
		return nil, err
	}
	b := &Bank{classes: map[string][]string{}, meanings: words.Meanings}
	for name, list := range words.Classes {
		b.classes[name] = strings.Fields(list)
	}
	for _, text := range words.Variants {
		pattern, err := b.parsePattern(text)
		if err != nil {
			return nil, fmt.Errorf("words.toml: %w", err)
		}
		b.Variants = append(b.Variants, pattern)
	}

	names, err := fs.Glob(files, "comments/*.toml")
	if err != nil {
		return nil, err
	}
	comments := map[string]*Comment{}
	for _, name := range names {
		var records map[string]record
		if err := decode(files, name, &records); err != nil {
			return nil, err
		}
		for id, record := range records {
			if comments[id] != nil {
				return nil, fmt.Errorf("%s: %s is defined twice", name, id)
			}
			if comments[id], err = b.parseComment(id, record); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", name, id, err)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(comments)) {
		comment := comments[id]
		b.Comments = append(b.Comments, comment)
		b.byRight[comment.Pattern.Right] = append(b.byRight[comment.Pattern.Right], comment)
		for _, wrong := range comment.Pattern.Always {
			b.byAlways[wrong] = append(b.byAlways[wrong], comment)
		}
	}
	return b, nil
}

func decode(files fs.FS, name string, into any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := toml.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (b *Bank) parseComment(id string, r record) (*Comment, error) {
	pattern, err := b.parsePattern(r.Pattern)
	if err != nil {
		return nil, err
	}
	comment := &Comment{ID: id, Pattern: pattern, Text: locale.Text{En: r.En, Ja: r.Ja}}
	for _, text := range r.Examples {
		example, err := ParseExample(text)
		if err != nil {
			return nil, err
		}
		comment.Examples = append(comment.Examples, example)
	}
	return comment, nil
}
