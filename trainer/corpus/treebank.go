package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// node is a word of a dependency tree. Nodes count from 1, and head 0 is the root.
type node struct {
	form, relation string
	tag            english.Tag
	head           int
	spaceAfter     bool
}

type tree []node

// ReadTreebank reads CoNLL-U into correct sentences with Syntax.
func ReadTreebank(path string) (sentences []Sentence, err error) {
	t, joinedUntil := tree{{}}, 0
	flush := func() error {
		if slices.ContainsFunc(t, func(n node) bool { return n.head < 0 || n.head >= len(t) }) {
			return errors.New("a head lies outside the sentence that ends here")
		}
		if len(t) > 1 {
			sentences = append(sentences, t.sentence())
		}
		t, joinedUntil = tree{{}}, 0
		return nil
	}
	err = Lines(path, func(line string) (err error) {
		fields := strings.Split(line, "\t")
		switch _, last, multiword := strings.Cut(fields[0], "-"); {
		case strings.TrimSpace(line) == "":
			return flush()
		case line[0] == '#' || strings.Contains(fields[0], "."):
			return nil
		case len(fields) != 10:
			return fmt.Errorf("a word has 10 columns, not %d", len(fields))
		case multiword:
			joinedUntil, err = strconv.Atoi(last)
			return err
		}
		n := node{form: fields[1], relation: fields[7], spaceAfter: len(t) >= joinedUntil && !strings.Contains(fields[9], "SpaceAfter=No")}
		var known bool
		if n.tag, known = english.TagOf(fields[3]); !known {
			return fmt.Errorf("%q is not a universal part of speech", fields[3])
		}
		n.head, err = strconv.Atoi(fields[6])
		t = append(t, n)
		return err
	})
	if err == nil {
		if err = flush(); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}
	return sentences, err
}

// sentence splits the text as the detector does. A word of several nodes takes the syntax of the one that heads the others.
func (t tree) sentence() Sentence {
	var text strings.Builder
	starts := make([]int, len(t))
	for i, n := range t[1:] {
		starts[i+1] = text.Len()
		text.WriteString(n.form)
		if n.spaceAfter {
			text.WriteByte(' ')
		}
	}
	s, ids := Correct(text.String()), make([]int, len(t))
	for i := 1; i < len(t); i++ {
		ids[i] = 1 + slices.IndexFunc(s, func(token Token) bool { return token.End > starts[i] })
	}
	for i := range s {
		s[i].Syntax = &Syntax{Tag: english.OtherTag, ID: i + 1}
	}
	for i := len(t) - 1; i > 0; i-- {
		if ids[i] == 0 {
			continue
		}
		syntax := s[ids[i]-1].Syntax
		if syntax.Tag == english.OtherTag || ids[t[i].head] != ids[i] || t[i].tag == english.Auxiliary || t[i].tag == english.Pronoun {
			syntax.Tag = t[i].tag
		}
		governor, object := t.attachment(i)
		syntax.Kind, syntax.Governor, syntax.Object = t.kind(i), ids[governor], ids[object]
	}
	return s
}

func (t tree) kind(i int) detect.Kind {
	switch n := t[i]; {
	case english.PrepositionOf(n.form) == english.None:
		return detect.Other
	case n.relation == "compound:prt":
		return detect.Particle
	case n.tag == english.Particle:
		return detect.Infinitive
	case n.tag == english.Adposition, n.relation == "mark" && strings.HasSuffix(t[n.head].form, "ing") && !t.hasSubject(n.head):
		return detect.Preposition
	}
	return detect.Other
}

func (t tree) hasSubject(verb int) bool {
	return slices.ContainsFunc(t, func(n node) bool { return n.head == verb && strings.HasPrefix(n.relation, "nsubj") })
}

// attachment returns the governor and object of a preposition, or of one that would stand before the word.
func (t tree) attachment(i int) (governor, object int) {
	n := t[i]
	if n.relation == "fixed" && n.head > 0 {
		n = t[n.head]
	}
	switch {
	case n.relation == "case" || n.relation == "mark":
		object = n.head
	case english.PrepositionOf(n.form) != english.None:
		return n.head, 0
	default:
		// Climb to the largest noun phrase or clause that begins here.
		for object = i; t[object].head > object && modifies(t[object].relation) && t.leftmost(t[object].head, i); {
			object = t[object].head
		}
	}
	// In "she is in Nara" the phrase is itself the predicate, so it belongs to the copula.
	if copula := slices.IndexFunc(t[:i], func(n node) bool { return n.head == object && n.relation == "cop" }); copula > 0 {
		return copula, object
	}
	phrase := object
	if t[phrase].relation == "conj" {
		phrase = t[phrase].head
	}
	return t[phrase].head, object
}

func modifies(relation string) bool {
	kind, _, _ := strings.Cut(relation, ":")
	return slices.Contains([]string{"det", "amod", "compound", "nummod", "advmod"}, kind) || relation == "nmod:poss"
}

// leftmost reports whether nothing that modifies head comes before word.
func (t tree) leftmost(head, word int) bool {
	return !slices.ContainsFunc(t[:word], func(n node) bool {
		return n.head == head && (modifies(n.relation) || strings.HasPrefix(n.relation, "nsubj"))
	})
}
