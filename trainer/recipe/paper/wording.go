package paper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
)

// The comments below are model-written, apart from the default's bank. They keep the shared task's conventions:
// <term> is a grammar term, <<word>> quotes the learner, and 'word' is the preposition that is advised.
// They tend to begin with the learner's word and end with the advice, because retrieval knows a comment only by
// the language models' last states: a shared opening and ending would make all comments look alike to it.

// comment prefers a general rule, then the word that demands the preposition, then the preposition's own meaning.
func (m mistake) comment() string {
	if m.right == english.None {
		return m.onSurplus()
	}
	fault := fmt.Sprintf("<<%v>> does not fit here.", m.wrong)
	if m.wrong == english.None {
		fault = "A <preposition> is missing here."
	}
	if m.right.String() == "to" && m.is(m.next(), english.Verb, english.Auxiliary) {
		return m.onInfinitive()
	}
	for _, rule := range objectRules {
		if rule.right == m.right.String() && slices.Contains(strings.Fields(rule.objects), english.Lemma(m.object())) {
			return fault + " " + rule.text
		}
	}
	if class, word := m.governor(); class != "" {
		if m.wrong == english.None {
			return fmt.Sprintf("<<%s>> cannot be joined straight to what follows. In this sense the <%s> needs '%v'.", word, class, m.right)
		}
		return fmt.Sprintf("<<%s>> does not go with <<%v>> here. In this sense the <%s> takes '%v'.", word, m.wrong, class, m.right)
	}
	return fmt.Sprintf("%s The word %s is '%v'.", fault, cmp.Or(meanings[m.right.String()], "to link these words"), m.right)
}

// governor returns the word just before, if it is likely to be what demands the preposition.
func (m mistake) governor() (class, word string) {
	before := m.at - 1
	switch {
	case m.is(before, english.Verb):
		return "verb", english.Lemma(m.words[before].Lower())
	case m.is(before, english.Adjective):
		return "adjective", m.words[before].Lower()
	case m.is(before, english.Noun) && slices.Contains([]string{"of", "for", "to", "about", "between"}, m.right.String()):
		return "noun", m.words[before].Lower()
	}
	return "", ""
}

func (m mistake) onInfinitive() string {
	if m.wrong != english.None {
		return fmt.Sprintf("<<%v>> cannot introduce this <verb>. Make a <to-infinitive>: the <base form> after 'to'.", m.wrong)
	}
	if class, word := m.governor(); class != "" {
		return fmt.Sprintf("<<%s>> cannot have a <verb> straight after it. This <%s> takes a <to-infinitive>, with 'to'.", word, class)
	}
	return "This <verb> cannot stand alone here. Make it a <to-infinitive>, with 'to'."
}

func (m mistake) onSurplus() string {
	next := ""
	if m.next() < len(m.words) {
		next = m.words[m.next()].Lower()
	}
	class, word := m.governor()
	switch {
	case slices.Contains([]string{"home", "here", "there", "abroad", "outside", "somewhere", "anywhere", "everywhere"}, next):
		return fmt.Sprintf("<<%s>> works as an <adverb> of place here, so it takes no <preposition>. Remove <<%v>>.", next, m.wrong)
	case slices.Contains([]string{"last", "next", "every", "yesterday", "tomorrow", "today"}, next):
		return fmt.Sprintf("A time phrase that begins with <<%s>> needs no <preposition>. Remove <<%v>>.", next, m.wrong)
	case m.wrong.String() == "to" && m.is(m.next(), english.Verb, english.Auxiliary):
		return "This <verb> should not be a <to-infinitive>. Remove <<to>>, and check the form of the <verb>."
	case class == "verb":
		return fmt.Sprintf("<<%s>> is a <verb> that needs no <preposition> in this sense. Remove <<%v>>.", word, m.wrong)
	}
	return fmt.Sprintf("The words on either side are joined without a <preposition>. Remove <<%v>>.", m.wrong)
}

var objectRules = [...]struct{ right, objects, text string }{
	{"on", "monday tuesday wednesday thursday friday saturday sunday day birthday weekday date", "Days and dates take 'on'."},
	{"in", "january february march april may june july august september october november december year month summer winter spring autumn century future past",
		"Months, seasons, years and longer periods take 'in'."},
	{"in", "morning afternoon evening", "Parts of the day other than night take 'in'."},
	{"at", "night noon midnight o'clock am pm moment time weekend age beginning end", "A point in time takes 'at'."},
	{"on", "tv television internet radio website phone computer facebook screen", "Use 'on' for what appears in electronic media."},
	{"by", "car bus train plane bike bicycle taxi boat transport email", "A means of travel or communication takes 'by', with no <article>."},
	{"on", "bus train plane bike foot", "Use 'on' for riding a large vehicle or a bicycle, and for walking."},
	{"at", "school university college home work party concert station airport restaurant", "Use 'at' for a place or event seen as where an activity happens."},
	{"in", "city town country village world area room park", "Use 'in' for a place that surrounds you."},
	{"on", "street road floor beach island coast planet earth", "Use 'on' for a place seen as a surface or a line."},
	{"on", "holiday vacation trip", "Use 'on' for being away for a break or a journey."},
}

var meanings = map[string]string{
	"about": "to introduce a topic", "after": "for what comes later", "against": "for what is opposed",
	"among": "for a place within a group", "around": "for every side or part of a place", "as": "to name a role, or to compare equals",
	"at": "for a point in space or time", "before": "for what comes earlier", "between": "for what links or separates two things",
	"by": "for the doer or the means", "despite": "for a fact that did not stop something", "during": "for the period in which something happens",
	"for": "for a purpose, a person who benefits or a length of time", "from": "for a source or a starting point",
	"in": "for what is inside a space, a period or a field", "into": "for movement to the inside, or a change of state",
	"like": "for a resemblance", "of": "to show what something belongs to or consists of", "on": "for a surface, a subject or an occasion",
	"over": "for what is covered or spanned", "since": "for the start of a period that still goes on", "than": "after a <comparative>",
	"through": "for passing from one side to the other", "to": "for a destination or a receiver", "until": "for the time when something stops",
	"while": "before a <clause> that happens at the same time", "with": "for company, a tool or a feature", "within": "for the limit of a time or a space",
}
