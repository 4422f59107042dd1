package paraphrase

import (
	"testing"

	"pgregory.net/rapid"
)

func TestCompareIgnoresForm(t *testing.T) {
	for _, c := range [][2]string{
		{"私は毎朝部屋を掃除します。", "まいあさへやをそうじする。"},
		{"私は学生ではありません。", "学生じゃないよ。"},
		{"お金がない。", "お金がありません。"},
		{"母は私に本をくれた。", "母は本を私にくれました。"},
		{"行かなければならない。", "行かなきゃ。"},
		{"英語を話すことができる。", "英語が話せます。"},
		{"彼は怒った。", "彼は腹を立てた。"},
		{"先生は本を読んだ。", "先生は本をお読みになりました。"},
		{"窓を開けてください。", "窓を開けてもらえますか。"},
		{"りんごを二十三個買った。", "リンゴを23個買いました。"},
		{"何をしていますか。", "何してるの？"},
	} {
		if got := Compare(c[0], c[1]); len(got) > 0 {
			t.Errorf("%s against %s: %v", c[1], c[0], got)
		}
	}
}

func TestCompareNamesTheDifference(t *testing.T) {
	for _, c := range []struct {
		reference, candidate string
		want                 Kind
	}{
		{"バスに乗っている。", "バスに乗りている。", IllFormed},
		{"肉を食べる。", "肉を食べません。", Polarity},
		{"雨が降ったが、出かけなかった。", "雨が降らなかったが、出かけた。", Polarity},
		{"肉を食べた。", "肉を食べます。", Tense},
		{"彼は叱った。", "彼は叱られた。", Voice},
		{"水を飲みたい。", "水を飲む。", Mood},
		{"彼は来ます。", "彼は来ますか。", Mood},
		{"犬が猫を追いかけた。", "犬を猫が追いかけた。", Roles},
		{"彼は先生だ。", "彼女は先生だ。", Roles},
		{"本を三冊買った。", "本を4冊買った。", Number},
		{"京都に住んでいる。", "大阪に住んでいる。", Name},
		{"赤い車を買った。", "車を買った。", MissingWord},
		{"車を買った。", "赤い車を買った。", AddedWord},
		{"橋を作った。", "箸を作った。", OtherWord},
		{"本を貸した。", "本を借りた。", OtherWord},
	} {
		got := Compare(c.reference, c.candidate)
		if len(got) == 0 || got[0].Kind != c.want || got[0].Weight < 0.6 || got[0].Message.En == "" || got[0].Message.Ja == "" {
			t.Errorf("%s against %s: got %v, want %s", c.candidate, c.reference, got, c.want)
		}
	}
}

func TestSlips(t *testing.T) {
	for text, want := range map[string]bool{
		"家にいるです。": true, "本を読みた。": true, "高いでした。": true, "これは高いだ。": true, "好きくない。": true, "本をを読む。": true,
		"資料を拝見してください。": true, "ご確認してください。": true, "肉を食べるない。": true,
		"家にいるんです。": false, "家にいないです。": false, "行くでしょう。": false, "駅で降りた。": false, "高かったです。": false, "夢みたいだ。": false,
	} {
		if got := Slips(text); (len(got) > 0) != want {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func TestCompareIsBoundedAndReflexive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anySentence().Draw(t, "a"), anySentence().Draw(t, "b")
		if got := Compare(a, a); len(got) > 0 {
			t.Fatalf("differs from itself: %v", got)
		}
		for _, d := range Compare(a, b) {
			if d.Weight < noticeable || d.Weight > 1 || d.Message.En == "" {
				t.Fatalf("%+v", d)
			}
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	for b.Loop() {
		Compare("私はそこで古い友達に会って驚いた。", "そこでふるい友人にあってびっくりしました。")
	}
}
