package japanese

import "strings"

// settleHomographs corrects the verbs that the dictionary confuses because two of them share a form:
// 行って (行く, 行う), 降ります (降る, 降りる), 過ぎる (すぎる, よぎる) and おります (おる, おりる).
func settleHomographs(morphemes []Morpheme) {
	object, weather := false, false
	for i := range morphemes {
		m := &morphemes[i]
		previous := ""
		if i > 0 {
			previous = morphemes[i-1].Surface
		}
		switch {
		case m.POS != Verb:
			object = object || m.Surface == "を"
			weather = weather || strings.ContainsAny(m.Surface, "雨雪雹") && m.POS == Noun
			continue
		case m.Surface == "行っ" && (previous == "に" || previous == "へ") && !object, m.Surface == "行っ" && !object && !afterAction(morphemes[:i]):
			m.Base, m.Class, m.Reading = "行く", "五段・カ行促音便", "いっ"
		case m.Surface == "降り" && weather && !object:
			m.Base, m.Class, m.Reading, m.Form = "降る", "五段・ラ行", "ふり", "連用形"
		case m.Base == "過ぎる" && m.Surface != "過ぎっ":
			m.Class = "一段"
		case m.Surface == "おり" && !object && previous != "で" && previous != "から":
			m.Base, m.Class = "おる", "五段・ラ行"
		}
		object = false
	}
}

// afterAction reports whether an action is the topic, as in 調査は昨年行った.
func afterAction(before []Morpheme) bool {
	for i := 1; i < len(before); i++ {
		switch before[i].Surface {
		case "に", "へ", "まで":
			return false
		case "は", "も":
			if before[i-1].Kind == "サ変接続" {
				return true
			}
		}
	}
	return false
}
