package english

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSentences(t *testing.T) {
	// A bar marks each boundary.
	for _, marked := range []string{
		"It rains. |We stay in.",
		"it rains. |we stay in",
		"I like it.|It is good!|Do you?",
		"Dr. Sato met Mrs. J. K. Smith at 5 p.m. on Friday. |They talked.",
		"He lives in the U.S. |The rest live in the U.S. Virgin Islands.",
		"Ito et al. showed it in Fig. 3, e.g. for cats. |So did I. |Ken did not.",
		"See Eq. \uFFFC for 3.14 and notes.txt. |I said no. |Ken left.",
		`"Why?" she asked. |"Go home." |He went.`,
		"Well... maybe. |I waited... |Nobody came.",
		"I don't. |Ken does.",
		"雨です。|I arrived to Nara.|寒い。",
		"「行こう。」と言った。|３．５キロ歩いた．|本当？|はい",
		"I came，and I saw．|It was 寿司．",
		"Dear Ken,\n|How are you?\r\n\r\n|fine",
	} {
		text := strings.ReplaceAll(marked, "|", "")
		var got, want []string
		for _, span := range Sentences(text) {
			got = append(got, text[span.Start:span.End])
		}
		for sentence := range strings.SplitSeq(marked, "|") {
			want = append(want, strings.TrimSpace(sentence))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSentencesLoseOnlySpace(t *testing.T) {
	pieces := []string{"a", "It", "Mr", ".", "?", " ", "\n", "。", "雨", "\"", "」", "3", "．", "\xe3", Placeholder}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		at := 0
		for _, span := range append(Sentences(text), Span{len(text), len(text) + 1}) {
			if span.Start < at || span.End <= span.Start || strings.TrimSpace(text[at:span.Start]) != "" {
				t.Fatalf("span %v after %d in %q", span, at, text)
			}
			at = span.End
		}
		IsEnglish(text)
	})
}

func TestIsEnglish(t *testing.T) {
	for want, sentences := range map[bool][]string{
		true: {
			"I agree it.", "depends of luck", "Listen music!", "my frend arived to scool", "IT DEPENDS OF YOU.",
			"We arrived to La Paz.", "α depends of β.", "I went café.", "I arrived to とうきょう yesterday.", "I am interested about 生け花．",
			"Ｉｔ ｄｅｐｅｎｄｓ ｏｆ ｙｏｕ.", "It is the de facto standard.", "Listen to \uFFFC.",
		},
		false: {
			"", "123", "\uFFFC", "Il a un chat à la maison.", "On a parlé de ce plan.", "Ich war gestern in Berlin.",
			"Voy a la escuela.", "Sono in ritardo per la cena.", "Ik woon in een klein huis.", "我们讨论了这个计划。",
			"Я живу в Москве.", "これはGoのtestです。", "Gone with the Wind を読んだ。", "watashi wa gakusei desu",
			"Huomenna menemme kaikki yhdessä uimaan järvelle ennen aamiaista.",
		},
	} {
		for _, sentence := range sentences {
			if IsEnglish(sentence) != want {
				t.Errorf("IsEnglish(%q) = %v", sentence, !want)
			}
		}
	}
}

func BenchmarkSentences(b *testing.B) {
	text := strings.Repeat("Dr. Sato walked to the station with her neighbour, and they talked about the weather all morning. ", 600)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Sentences(text)
	}
}

func BenchmarkIsEnglish(b *testing.B) {
	for b.Loop() {
		IsEnglish("Dr. Sato walked to the station with her neighbour, and they talked about the weather all morning.")
	}
}
