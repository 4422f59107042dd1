package bank

import (
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Pattern is a change and the words around it, written as "depend rely [of! * > on]".
type Pattern struct {
	Before, After Side
	// Wrong lists the writer's choices that the comment covers; AnyWrong admits all others too.
	Wrong    []english.Preposition
	AnyWrong bool
	// Always lists those of Wrong that are an error beside these words nearly every time.
	Always []english.Preposition
	Right  english.Preposition
	Form   detect.Form
}

// Side is what must stand on one side of a change. The zero Side admits anything.
type Side struct {
	// One of Words (lemmas or phrases) or Shapes must be there, and none of Excluded.
	Words, Excluded []string
	Shapes          []Shape
	// Tags, if any, limit the word's part of speech.
	Tags []english.Tag
	// Apart lets other words come between this word and the change, as in "spend money on".
	// NeedsObject requires them.
	Apart, NeedsObject bool
}

// Anchored reports whether the side names words, and not only parts of speech.
func (s *Side) Anchored() bool { return len(s.Words)+len(s.Shapes) > 0 }

func (b *Bank) parsePattern(text string) (p Pattern, err error) {
	before, change, after, ok := cutBrackets(text)
	wrong, right, arrow := strings.Cut(change, ">")
	if !ok || !arrow {
		return p, fmt.Errorf("pattern %q has no [wrong > right]", text)
	}
	for token := range strings.FieldsSeq(wrong) {
		if token == "*" {
			p.AnyWrong = true
			continue
		}
		name, always := strings.CutSuffix(token, "!")
		preposition, err := parsePreposition(name)
		if err != nil {
			return p, err
		}
		p.Wrong = append(p.Wrong, preposition)
		if always {
			p.Always = append(p.Always, preposition)
		}
	}
	for token := range strings.FieldsSeq(right) {
		switch token {
		case "-ing":
			p.Form = detect.ToGerund
		case "-base":
			p.Form = detect.ToBase
		default:
			if p.Right, err = parsePreposition(token); err != nil {
				return p, err
			}
		}
	}
	if p.Before, err = b.parseSide(before, beforeShapes); err != nil {
		return p, err
	}
	p.After, err = b.parseSide(after, afterShapes)
	return p, err
}

func parsePreposition(name string) (english.Preposition, error) {
	preposition := english.PrepositionOf(name)
	if preposition == english.None && name != "_" {
		return preposition, fmt.Errorf("%q is no preposition", name)
	}
	return preposition, nil
}

func (b *Bank) parseSide(text string, shapes []Shape) (side Side, err error) {
	for token := range strings.FieldsSeq(text) {
		token, excluded := strings.CutPrefix(token, "~")
		list := &side.Words
		if excluded {
			list = &side.Excluded
		}
		class, isClass := strings.CutPrefix(token, "@")
		tag, isTag := english.TagOf(token)
		switch {
		case token == "...", token == "+":
			side.Apart, side.NeedsObject = true, token == "+"
		case isTag:
			side.Tags = append(side.Tags, tag)
		case !isClass:
			*list = append(*list, token)
		case b.classes[class] != nil:
			*list = append(*list, b.classes[class]...)
		case slices.Contains(shapes, Shape(class)) && !excluded:
			side.Shapes = append(side.Shapes, Shape(class))
		default:
			return side, fmt.Errorf("unknown class %q", token)
		}
	}
	return side, nil
}
