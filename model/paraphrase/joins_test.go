package paraphrase

import (
	"slices"
	"strings"
	"testing"
)

func TestBrokenJoinsAreSlips(t *testing.T) {
	for text, want := range map[string][2]string{
		"昨日は飲まないかった。":   {"飲まないかった"},
		"写真を撮らないください。":  {"撮らないください"},
		"名前を書くください。":    {"書くください", "書いてください"},
		"歩くながら話す。":      {"歩くながら", "歩きながら"},
		"本を買うに行く。":      {"買うに", "買いに"},
		"ここに座りください。":    {"座りください"},
		"薬を飲みなければならない。": {"飲みなけれ", "飲まなけれ"},
		"漢字が書けられる。":     {"書けられる"},
		"時間があらない。":      {"あらない", "ない"},
		"父は医者ます。":       {"医者ます"},
		"今日は暑います。":      {"暑います"},
		"旅行は楽しいじゃなかった。": {"楽しいじゃなかった"},
		"字を大きい書きます。":    {"大きい書き", "大きく書き"},
		"外が暗いになった。":     {"暗いになっ", "暗くなっ"},
		"空は青くでした。":      {"青くでした"},
		"今日は休日だので、寝る。":  {"休日だので", "休日なので"},
		"彼は有名なりました。":    {"有名なり", "有名になり"},
		"難しいだと思う。":      {"難しいだと", "難しいと"},
		"疲れただから、寝る。":    {"疲れただから", "疲れたから"},
		"これを辞書です。":      {"これを辞書です"},
		"時間をあります。":      {"時間をあります"},
	} {
		if got := Slips(text); len(got) != 1 || got[0].Candidate != want[0] || got[0].Reference != want[1] {
			t.Errorf("%s gave %v, want %q", text, got, want)
		}
	}
}

func TestLookalikesOfBrokenJoinsAreNoSlips(t *testing.T) {
	for text := range strings.FieldsSeq(`面白いじゃない。 いいじゃありませんか。 夢みたいじゃなかった。 お待ちください。 お気を付けください。 すごい疲れた。 凄い疲れた。
		速い走りを見せた。 駅は近くでした。 昨日花見ました。 雨がますます強い。 休みなく働いた。 体を休められる。 何をお探しですか。 それを自分でしなさい。
		行くだと？ 食べるの大好き。 それをある人に聞いた。 皮を剥いだ。 包丁を研いだ。 父をご存知ですか。 これを独りでする。 よういではなかった。 私ににこっと笑った。 言いたりない。
		毎日はをみがく。 あるていどわかる。 じかんをできるだけりようした。 この次いつ会える？`) {
		if got := Slips(text); len(got) > 0 {
			t.Errorf("%s gave %v", text, got)
		}
	}
}

func TestTheReferenceShowsABrokenForm(t *testing.T) {
	for _, c := range [][2]string{
		{"この本は高くない。", "この本は高いじゃない。"},
		{"酒は飲まなかった。", "酒は飲みなかった。"},
		{"刺身が食べられます。", "刺身が食べできます。"},
		{"きれいな花です。", "きれい花です。"},
		{"親切な人です。", "親切の人です。"},
		{"便利だから使う。", "便利から使う。"},
	} {
		if got := Compare(c[0], c[1]); !slices.ContainsFunc(got, func(d Difference) bool { return d.Kind == IllFormed }) {
			t.Errorf("%s against %s: %v", c[1], c[0], got)
		}
	}
}

func TestConfusions(t *testing.T) {
	for c, want := range map[[2]string]bool{
		{"庭に犬がいる。", "庭に犬がある。"}:         true,
		{"お茶が熱い。", "お茶が暑い。"}:           true,
		{"靴をはいた。", "靴を着た。"}:            true,
		{"安かったら買う。", "安くても買う。"}:        true,
		{"雨なので行く。", "雨なのに行く。"}:         true,
		{"食べる前に手を洗う。", "手を洗う前に食べる。"}:   true,
		{"食べる前に手を洗う。", "食べた前に手を洗う。"}:   true,
		{"食べる前に手を洗う。", "手を洗ってから食べる。"}:  false,
		{"食べる前に手を洗う。", "手は食べる前に洗います。"}: false,
		{"帽子をかぶった。", "帽子を被った。"}:        false,
		{"安かったら買う。", "安ければ買う。"}:        false,
		{"先生は部屋にいる。", "先生は部屋にいらっしゃる。"}: false,
	} {
		if got := Compare(c[0], c[1]); slices.ContainsFunc(got, func(d Difference) bool { return d.Confused }) != want {
			t.Errorf("%s against %s: %v", c[1], c[0], got)
		}
	}
}

func TestDifferencesQuoteWhatWasWritten(t *testing.T) {
	for _, c := range [][4]string{
		{"友達が来ます。", "友達が行きます。", "来る", "行く"},
		{"友達が来ます。", "友達がいきます。", "来る", "いく"},
		{"友達が行きます。", "友達が来ます。", "行く", "来る"},
		{"水を飲みます。", "水を飲みます？", "飲みます", "飲みます？"},
		{"水を飲みます？", "水を飲みます。", "飲みます？", "飲みます"},
	} {
		if got := Compare(c[0], c[1]); len(got) != 1 || got[0].Reference != c[2] || got[0].Candidate != c[3] {
			t.Errorf("%s against %s: %v", c[1], c[0], got)
		}
	}
}
