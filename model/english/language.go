package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsEnglish reports whether a sentence is English. Short or misspelt text in Latin letters gets the
// benefit of the doubt, and so does English that holds a term in another script.
func IsEnglish(sentence string) bool {
	var (
		votes  tally
		buffer [24]byte
	)
	for at := 0; at < len(sentence); {
		if sentence[at] == ' ' {
			at++
			continue
		}
		word, end, accented := latinWord(buffer[:0], sentence, at)
		if end > at {
			votes.word(word, accented)
			at = end
			continue
		}
		end = skip(sentence, at, isOtherScript)
		if end > at {
			votes.otherScript(sentence[at:end])
			at = end
			continue
		}
		_, size := utf8.DecodeRuneInString(sentence[at:])
		at += size
	}
	return votes.isEnglish()
}

// latinWord reads the Latin letters at an offset into buffer, as far as it has room, in half width.
func latinWord(buffer []byte, text string, at int) (word []byte, end int, accented bool) {
	for at < len(text) {
		c, size := text[at], 1
		if c >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(text[at:])
			if !unicode.Is(unicode.Latin, r) {
				break
			}
			if c = byte(plain(r)); plain(r) >= utf8.RuneSelf {
				c, accented = '~', true
			}
		} else if !isASCIILetter(c) {
			break
		}
		if len(buffer) < cap(buffer) {
			buffer = append(buffer, c)
		}
		at += size
	}
	return buffer, at, accented
}

func isOtherScript(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r)
}

// tally is the evidence about a sentence's language.
type tally struct {
	words, lowerCase int // words in Latin letters
	english, foreign int // votes
	runs, characters int // of other scripts
	// predicate tells that the last thing read was a Japanese particle and verb, as in "Gone with the Wind を読んだ".
	predicate bool
}

func (t *tally) word(word []byte, accented bool) {
	capital := word[0] < 'a'
	name := capital && t.words > 0 && len(word) > 1 && word[1] >= 'a'
	t.words++
	t.predicate = false
	if !capital {
		t.lowerCase++
	}
	for i := range word {
		word[i] |= 0x20
	}
	if votes := englishVotes(word); votes > 0 {
		t.english += votes
		return
	}
	switch {
	case name:
	case isForeignWord(word):
		t.foreign += 2
	case accented:
		t.foreign++
	case looksEnglish(word):
		t.english++
	}
}

func (t *tally) otherScript(run string) {
	first, size := utf8.DecodeRuneInString(run)
	if size == len(run) && unicode.Is(unicode.Greek, first) {
		return // a variable
	}
	t.runs++
	t.characters += utf8.RuneCountInString(run)
	last, _ := utf8.DecodeLastRuneInString(run)
	t.predicate = strings.ContainsRune("をはがにとでもの", first) && unicode.Is(unicode.Hiragana, last) &&
		(strings.HasSuffix(run, "です") || strings.ContainsFunc(run, func(r rune) bool { return unicode.Is(unicode.Han, r) }))
}

func (t *tally) isEnglish() bool {
	if t.words == 0 {
		return false
	}
	if t.runs > 0 && (t.english == 0 || t.predicate || t.words < 2*t.runs || t.characters > 4*t.words) {
		return false
	}
	// English cannot run long without its own small words; this refuses languages that no list here knows.
	return t.english >= t.foreign && t.english >= t.lowerCase/7
}

// englishVotes gives 2 to a common word that is English alone, and 1 to one that a neighbour shares.
func englishVotes(word []byte) int {
	switch string(word) {
	case "the", "and", "of", "you", "that", "it", "with", "this", "are", "have", "not", "they", "she", "his", "from", "but",
		"were", "there", "their", "what", "which", "when", "who", "how", "would", "can", "could", "should", "about", "your",
		"our", "very", "because", "if", "been", "has", "had", "does", "did", "like", "go", "went", "get", "some", "many",
		"people", "them", "him", "than", "into", "out", "up", "its", "one", "good", "time", "know", "think", "use", "at", "is":
		return 2
	case "a", "i", "in", "on", "to", "me", "no", "was", "an", "so", "as", "do", "for", "her", "we", "he", "be", "by", "my", "am",
		"will", "all", "or", "us", "also", "want", "don", "over", "after", "day", "new", "see", "more", "must", "may":
		return 1
	}
	return 0
}

func looksEnglish(word []byte) bool {
	if len(word) < 4 {
		return false
	}
	switch string(word[len(word)-2:]) {
	case "ed", "ly", "ty", "ry", "th", "ay", "ow", "ds", "ks":
		return true
	}
	return string(word[len(word)-3:]) == "ing" || string(word[:2]) == "wh" || string(word[:2]) == "th"
}

// isForeignWord knows the commonest words of other languages in Latin letters. "~" stands for an accented letter.
func isForeignWord(word []byte) bool {
	switch string(word) {
	case "le", "la", "les", "de", "des", "du", "un", "une", "est", "je", "il", "elle", "nous", "vous", "ils", "ne", "pas", "que", "qui",
		"qu", "dans", "sur", "avec", "ce", "cette", "au", "aux", "sont", "suis", "mais", "ou", "mon", "tu", "tr~s", "~", "ai", "sa", "moi",
		"der", "das", "und", "ist", "ich", "nicht", "ein", "eine", "einen", "einem", "zu", "mit", "auf", "dem", "den", "sie", "wir",
		"es", "er", "von", "f~r", "sich", "sind", "auch", "ihr", "mein", "meine", "habe", "haben", "wie", "nach", "aus", "bei", "wird",
		"sehr", "mir", "mich", "dass", "noch", "heute", "kann", "zum", "zur", "uns", "wenn",
		"el", "los", "las", "en", "una", "por", "para", "con", "del", "se", "su", "lo", "yo", "muy", "pero", "como", "est~", "esta",
		"m~s", "mi", "te", "qu~", "gusta", "voy", "tengo", "estoy", "este",
		"di", "che", "non", "sono", "della", "gli", "nel", "questo", "molto", "ho", "ha", "si", "ci", "alla",
		"n~o", "uma", "um", "em", "eu", "da", "dos", "voc~", "ele", "ela", "muito", "na",
		"het", "een", "ik", "niet", "van", "op", "zijn", "voor", "dat", "naar", "hij", "ook", "wij",
		"och", "att", "det", "jag", "jeg", "og", "ikke", "inte", "p~", "~r", "som", "har", "av",
		"nie", "si~", "jsem", "ja", "ei", "bir", "bu", "yang", "dan", "ini", "itu", "tidak", "saya", "ang", "ng", "mga",
		"wa", "ga", "wo", "ni", "desu", "watashi", "kara":
		return true
	}
	return false
}
