package paraphrase

import (
	"context"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/japanese"
	"tensaku/model/locale"
)

func offered(t testing.TB, engine *Engine, request Request) []string {
	t.Helper()
	result, err := engine.Alternatives(context.Background(), request)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, alternative := range result.Alternatives {
		texts = append(texts, alternative.Text)
	}
	return texts
}

func TestRulesOffer(t *testing.T) {
	for _, c := range [][2]string{
		{"雨が降りました。", "雨が降った。"},
		{"これは高くない。", "これは高くありません。"},
		{"どこへ行きますか。", "どこへ行くの？"},
		{"薬を飲まなければならない。", "薬を飲まないといけない。"},
		{"漢字を読むことができます。", "漢字を読めます。"},
		{"私は猫が好きです。", "猫が好きです。"},
		{"私は昨日映画を見た。", "昨日私は映画を見た。"},
		{"その話に驚いた。", "その話にびっくりした。"},
		{"資料を見てください。", "資料をご確認ください。"},
		{"明日、見積書を送ります。", "明日、見積書をお送りします。"},
		{"先生は何を食べましたか。", "先生は何を召し上がりましたか。"},
		{"私は三時に来ます。", "私は三時に参ります。"},
		{"了解しました。", "承知しました。"},
		{"佐藤さん", "佐藤様"},
		{"明日は行かないからね。", "明日は行きませんからね。"},
		{"気温は三十度に達する。", "気温は三十度に達します。"},
		{"ご連絡ありがとうございます。", "ご連絡いただき、ありがとうございます。"},
		{"当日は欠席させていただきます。", "当日は欠席いたします。"},
		{"お名前をご記入いただけますか。", "お名前をご記入いただけませんか。"},
		{"ピアノが弾けます。", "ピアノを弾けます。"},
		{"たくさんの本を読んだ。", "本をたくさん読んだ。"},
		{"鍵をなくした。", "鍵をなくしてしまった。"},
		{"どこに住んでいるのか知らない。", "どこに住んでいるか知らない。"},
		{"ここに座っていい？", "ここに座ってもいい？"},
		{"弟は二十歳です。", "弟は20歳です。"},
		{"すぐに出発するべきだ。", "すぐに出発すべきだ。"},
		{"日程が決まり次第、お知らせします。", "日程が決まり次第、お知らせいたします。"},
		{"結果は後日ご連絡いたします。", "結果は後日ご連絡します。"},
		{"来週、御社に行きます。", "来週、御社に伺います。"},
		{"fix(cli): 終了コードを修正 (#12)", "fix(cli): 終了コードの修正 (#12)"},
		{"この関数は\uFFFCを受け取り，失敗した場合はエラーを返すが，ログには何も出力しない．", "この関数は\uFFFCを受け取り，失敗した場合はエラーを返しますが，ログには何も出力しません．"},
	} {
		if got := offered(t, New(nil, Judge{}), Request{Japanese: c[0], Limit: 40}); !slices.Contains(got, c[1]) {
			t.Errorf("%s gave %q, without %s", c[0], got, c[1])
		}
	}
}

func TestRulesNeverOffer(t *testing.T) {
	for _, c := range [][2]string{
		{"母に資料を送ります。", "お送り"},
		{"父は明日来ます。", "いらっしゃ"},
		{"先生は明日来ます。", "参り"},
		{"私は資料を見ます。", "ご覧"},
		{"このコマンドはファイルを送ります。", "お送り"},
		{"資料を添付しました。", "添付した"},
		{"混雑を避けるため、早く出た。", "避けるので"},
		{"部屋をそうじします。", "そうじす。"},
		{"私先生見私は", "僕先生見私"},
		{"俺は行く。", "俺は行きます"},
		{"彼は「私は行く」と言った。", "僕"},
		{"- 不要なログを削除", "です"},
		{"そこにいたんだよね？", "いたみ"},
		{"遠慮なく資料を見てください。", "いただけ"},
		{"古いAPIを置き換える", "ます"},
		{"決着をつけようじゃないの。", "ありません"},
		{"私はテニスをします。", "いたし"},
		{"手を洗ってからね。", "ますから"},
		{"弱気になるな。", "なります"},
		{"窓を開けてください。", "なさい"},
		{"この本は面白い。", "本書"},
		{"今日は寒いです。", "本日"},
		{"話はうまくいった。", "上手に"},
		{"二三年かかる。", "23"},
		{"質問することがあれば、来てください。", "ことあれば、来てください"},
		{"詳細はドキュメントを参照してください。", "してね"},
		{"依存ライブラリを更新する", "します"},
	} {
		for _, text := range offered(t, New(nil, Judge{}), Request{Japanese: c[0], Limit: 80}) {
			if strings.Contains(text, c[1]) {
				t.Errorf("%s gave %s", c[0], text)
			}
		}
	}
}

func TestReasons(t *testing.T) {
	for request, want := range map[Request]string{
		{Japanese: " "}:                              "empty",
		{Japanese: "This is English."}:               "not Japanese",
		{Japanese: "我是学生。"}:                          "not Japanese",
		{English: "雨です。"}:                            "not English",
		{Japanese: strings.Repeat("あ", MaxLength+1)}: "longer than",
		{Japanese: "\x82\xa0です"}:                     "UTF-8",
		{Japanese: "バスに乗りている。"}:                      "「乗りて」 should be 「乗って」",
	} {
		result, err := New(nil, Judge{}).Alternatives(context.Background(), request)
		if err != nil || result.Alternatives != nil || !strings.Contains(result.Reason.En, want) || result.Reason.Ja == "" {
			t.Errorf("%.40v gave %v, %v; want a reason with %q", request, result, err, want)
		}
	}
}

func TestParticlesSpelledByEarAndCutOffEndings(t *testing.T) {
	for text, want := range map[string][2]string{
		"私わ学生です。":   {"私わ", "私は"},
		"ご飯お食べます。":  {"ご飯お", "ご飯を"},
		"公園え行きました。": {"公園え", "公園へ"},
		"映画を見まし。":   {"見まし"},
		"彼は先生でし。":   {"先生でし"},
		"まだ読んでいま":   {"読んでいま"},
		"駅に行っ。":     {"に行っ"},
	} {
		if got := Slips(text); len(got) != 1 || got[0].Candidate != want[0] || got[0].Reference != want[1] {
			t.Errorf("%s gave %v, want %q", text, got, want)
		}
	}
	for _, text := range []string{"私わからない。", "それは私の本だわ。", "毎日お待ちしています。", "先生お帰りですか。", "こっちの方がまし。", "いらっしゃいませ。", "うわ、寒っ。", "駅に行っ…"} {
		if got := Slips(text); len(got) > 0 {
			t.Errorf("%s gave %v", text, got)
		}
	}
}

func TestNotesSayWhatChanged(t *testing.T) {
	for _, c := range [][3]string{
		{"私はそこで彼に会って驚いた。", "そこで彼に会って驚いた。", "pronoun left out"},
		{"これから出かける。", "これから出掛ける。", "another spelling"},
		{"佐藤さん", "佐藤様", "another title"},
		{"座ってください。", "座りなさい。", "an order"},
		{"座りなさい。", "座ってください。", "a request, not an order"},
		{"確認してください。", "ご確認ください。", "more formal"},
		{"申し訳ありませんが、休みます。", "申し訳ございませんが、休みます。", "more formal"},
		{"お送りします。", "お送りいたします。", "more formal (humble)"},
		{"お送りいたします。", "お送りします。", "less formal"},
		{"そうだといいね。", "そうだと良いね。", "another wording"},
	} {
		if got := note(analyse(c[0], setting{}), analyse(c[1], setting{})).En; got != c[2] {
			t.Errorf("%s → %s: %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestConversions(t *testing.T) {
	for _, c := range [][2]string{
		{"本がない。", "本がありません。"},
		{"学生ではなかった。", "学生ではありませんでした。"},
		{"雨だが、行こう。", "雨ですが、行きましょう。"},
		{"- 明日は晴れるだろう", "- 明日は晴れるでしょう"},
		{"彼は「行きます」と言った。", "彼は「行きます」と言いました。"},
		{"実験を行った。", "実験を行いました。"},
	} {
		if got := MakePolite(c[0]); got != (Conversion{Text: c[1]}) {
			t.Errorf("MakePolite(%s) = %v", c[0], got)
		}
		if got := MakePlain(c[1]); got != (Conversion{Text: c[0]}) {
			t.Errorf("MakePlain(%s) = %v", c[1], got)
		}
		if MakePlain(c[0]) != (Conversion{Text: c[0]}) || MakePolite(c[1]) != (Conversion{Text: c[1]}) {
			t.Errorf("%s or %s was converted to its own register", c[0], c[1])
		}
	}
	for text, convert := range map[string]func(string) Conversion{
		"設定の追加": MakePolite, "バスに乗りている。": MakePolite, "よろしくお願いします。": MakePlain, "私が参ります。": MakePlain, "見てください。": MakePlain,
	} {
		if got := convert(text); got.Text != text || got.Unchanged.En == "" || got.Unchanged.Ja == "" {
			t.Errorf("%s became %v", text, got)
		}
	}
}

func TestRegisterOf(t *testing.T) {
	for text, want := range map[string]Register{
		"行くよ。": Casual, "行く。": Plain, "事実である。": Written, "行きます。": Polite, "ご覧ください。": Honorific,
		"先生がお読みになりました。": Honorific, "お送りします。": Humble, "お願いします。": Polite,
	} {
		if got := RegisterOf(text); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestTitleKeepsAVerbsEnding(t *testing.T) {
	if got := Title("本を使いました。", Alternative{Text: "本を用いました。"}, locale.English); !strings.HasPrefix(got, "使いました → 用いました") {
		t.Errorf("got %s", got)
	}
}

func TestTitleLeadsWithTheChange(t *testing.T) {
	const original = "資料を見てください。"
	alternative := describe(analyse(original, setting{}), analyse("資料をご確認ください。", setting{}), unit{}, 1)
	if got := Title(original, alternative, locale.English); got != "見て → ご確認: more formal" {
		t.Error(got)
	}
}

func TestEveryConjugatingEntryConjugates(t *testing.T) {
	for text, groups := range lexicon() {
		if place := groups[0].place; (place == "verb" || place == "adjective") && wordOf(text).Class == japanese.Fixed {
			t.Errorf("%s does not conjugate", text)
		}
	}
	if got := wordOf("する").In(japanese.Stem); got != "し" {
		t.Errorf("the stem of する is %s", got)
	}
}

// anySentence strings words together, grammatically or not.
func anySentence() *rapid.Generator[string] {
	pieces := strings.Fields("私 は 先生 が 資料 を 見 て ください ます た ない です 読む 読ん で なければ なら こと できる 、 。 ？ 「 」 とても 高い ご 確認 し の だ よ か 三 人 fix: - 😀 ので 行っ \uFFFC")
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 14), func(parts []string) string { return strings.Join(parts, "") })
}

func TestAlternativesKeepMarkupAndFitAMenu(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anySentence().Draw(t, "text")
		result, _ := New(nil, Judge{}).Alternatives(context.Background(), Request{Japanese: text})
		if (result.Alternatives == nil) == (result.Reason.En == "") {
			t.Fatalf("got %v", result)
		}
		for _, a := range append(result.Alternatives, Alternative{Text: MakePolite(text).Text}, Alternative{Text: MakePlain(text).Text}) {
			if !utf8.ValidString(a.Text) || strings.Count(a.Text, english.Placeholder) != strings.Count(text, english.Placeholder) {
				t.Fatalf("became %q", a.Text)
			}
			if title := Title(text, a, locale.Japanese); uniseg.StringWidth(title) > titleColumns {
				t.Fatalf("the title is %s", title)
			}
		}
	})
}

func BenchmarkRules(b *testing.B) {
	engine := New(nil, Judge{})
	for name, text := range map[string]string{
		"short": "私は昨日とても面白い本を読みました。",
		"long":  strings.Repeat("設定を変更するとすぐに反映されますが、", 20) + "注意しなければなりません。",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				offered(b, engine, Request{Japanese: text})
			}
		})
	}
}
