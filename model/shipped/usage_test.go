//go:build !commercial

package shipped

import (
	"strings"
	"testing"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
	"tensaku/model/usage"
)

func analyze(t testing.TB, sentences ...string) []detect.Analysis {
	t.Helper()
	detector, err := Detector()
	if err != nil {
		t.Fatal(err)
	}
	return detector.Analyze(sentences)
}

func TestSenseVectorsAreFresh(t *testing.T) {
	vectors, err := usage.ParseVectors(senseVectors)
	encoder, encoderErr := Encoder()
	if err != nil || encoderErr != nil {
		t.Fatal(err, encoderErr)
	}
	if vectors.Stale(encoder.EncoderVersion()) || analyze(t, "Sit on it.")[0][1].Sense == nil {
		t.Fatal("the encoder or the senses have changed: run tensaku-train retrieval")
	}
}

func TestNativeFrames(t *testing.T) {
	for governor, want := range map[string]string{"depend/v": "on", "interested/a": "in", "listen/v": "to", "discuss/v": ""} {
		if uses := Frames().Uses(governor); len(uses) == 0 || uses[0].Preposition.String() != want {
			t.Errorf("%s mostly takes %q, but its counts are %v", governor, want, uses)
		}
	}
}

// These are scored as a set, so that no model is pinned to each.
func TestPlainSenses(t *testing.T) {
	cases := map[string]string{
		"She handed it [in] to the teacher.":          "hand-in.phrasal",
		"She handed it in [to] the teacher.":          "to.recipient",
		"We hope [to] win the cup.":                   "to.complement",
		"He saved money [to] buy a guitar.":           "to.purpose",
		"They drove [to] Hakone.":                     "to.destination",
		"It all depends heavily [on] luck.":           "depend-on",
		"A spider sat [on] my pillow.":                "on.surface",
		"The library is closed [on] Tuesdays.":        "on.day",
		"We waited [for] the doctor.":                 "wait-for",
		"We waited [for] twenty minutes.":             "for.duration",
		"He opened the can [with] a screwdriver.":     "with.tool",
		"I went skiing [with] my classmates.":         "with.company",
		"The window was broken [by] a crow.":          "by.agent",
		"Return the books [by] Thursday.":             "by.deadline",
		"We went to the island [by] ferry.":           "by.means",
		"Bears live [in] these woods.":                "in.place",
		"The cherries bloom [in] March.":              "in.time",
		"Three [of] the eggs were broken.":            "of.selection",
		"The game was stopped because [of] the snow.": "because-of",
		"I [like] your shoes.":                        "like.verb",
	}
	var missed []string
	for marked, want := range cases {
		sentence := strings.NewReplacer("[", "", "]", "").Replace(marked)
		x, _ := Usage().Explain(sentence, analyze(t, sentence)[0], strings.Index(marked, "["), usage.Options{})
		if x.Sense == nil || x.Sense.ID != want {
			missed = append(missed, marked+"\n"+x.Text())
		}
	}
	if len(missed) > len(cases)/10 {
		t.Errorf("%d of %d are missed:\n%s", len(missed), len(cases), strings.Join(missed, "\n"))
	}
}

func BenchmarkHover(b *testing.B) {
	const sentence = "In the long run, the success of a small shop depends on the people who work in it."
	analysis, words, explainer := analyze(b, sentence)[0], english.Words(sentence), Usage()
	for b.Loop() {
		x, _ := explainer.Explain(sentence, analysis, words[12].Start, usage.Options{Language: locale.Japanese})
		x.Markdown()
	}
}
