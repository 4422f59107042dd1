package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

func (s *sentence) questions() []ending {
	p := s.predicate
	wonders := oneOf(p.Particles, "かな かしら") || p.Guesses
	if !oneOf("."+p.Particles, ". .か .かい .かな .かしら") {
		return s.statements()
	}
	if p.Guesses && p.Particles == "" && !s.hasQuestionWord() || p.Explains && p.Style == japanese.Plain && !p.Bare && !s.hasQuestionWord() {
		return nil // だろう？ and んだ？ ask for agreement
	}
	if p.Negative && p.Word.Class == japanese.Fixed && p.Particles == "か" && p.Style == japanese.Plain || p.Particles == "か" && s.has("もの もん") {
		return nil // rhetorical
	}
	polite := styled(p, japanese.Polite, p.Explains)
	polite.Guesses = wonders
	options := forms("polite", polite, "か")
	invites := p.Negative && !p.Past && p.Word.IsVerb() && !p.Explains || oneOf(p.Word.Base, "くれる もらえる いただける 頂ける")
	if invites {
		options = options[:1]
	}
	// Without の, a question in the negative would turn into an invitation.
	needsNo := p.Negative && !p.Past
	if p.Explains && !wonders && !needsNo {
		options = append(options, forms("unexplained", styled(p, japanese.Polite, false), "か")[0])
	}
	if p.Word.Class == japanese.Fixed && !wonders && !p.Negative && !p.Past && !p.Explains {
		polite.Guesses = true
		options = append(options, forms("guessing", polite, "か")...)
	}
	if !s.everyday() {
		return s.withoutChat(options)
	}
	clause := p.Clause()
	if rest, ok := strings.CutPrefix(clause, "では"); ok && p.Word.Class == japanese.Fixed {
		clause = "じゃ" + rest
	}
	explained := clause + "の"
	if clause == "" {
		explained = "なの"
	}
	if wonders {
		stem := clause
		if p.Explains {
			stem = explained
		}
		return append(options, ending{name: "かな", text: stem + "かな"}, ending{name: "だろうか", text: stem + "だろうか"})
	}
	if !p.Explains || !needsNo {
		options = append(options, ending{"bare", clause, true})
	}
	// の asks for an explanation, which a request, an offer or a question of permission does not.
	if p.Explains || !invites && !oneOf(p.Word.Base, "いい よい 良い ある") && s.at(p.Head-1).Surface != "どう" && (s.hasQuestionWord() || !p.Word.IsVerb() || p.Past || oneOf(p.Word.Base, "いる てる できる 分かる わかる") || potentialOf(s.at(p.Head)) != "") {
		options = append(options, ending{"の", explained, true}, forms("explained", styled(p, japanese.Polite, true), "か")[0])
	}
	return options
}

func (s *sentence) appeals() []ending {
	p := s.predicate
	if p.Mood == japanese.Proposal {
		if s.asks() && p.Particles != "か" || s.at(p.Head).Base == "ある" || oneOf(p.Word.Base, "なる れる られる できる") {
			return nil
		}
		particles := softened(p.Particles)
		if s.asks() {
			particles = "か"
		}
		options := forms("let's-polite", styled(p, japanese.Polite, false), particles)
		if s.deference() == "" && !s.businesslike() && (s.everyday() || particles == "") {
			options = append(options, forms("let's", styled(p, japanese.Plain, false), particles)...)
		}
		if s.everyday() && particles == "" && (s.has("一緒 さあ みんな") || s.hints("let") && s.hints("s")) {
			options = append(options, forms("let's", styled(p, japanese.Plain, false), "よ")...)
		}
		return options
	}
	if s.asks() {
		return nil
	}
	request, command := p, p
	request.Mood, command.Mood = japanese.Request, japanese.Command
	options := forms("please", styled(request, japanese.Polite, false), "")
	if !s.everyday() {
		return options
	}
	if !s.has("どうぞ どうか ご") {
		options = append(options, forms("request", styled(request, japanese.Plain, false), "")...)
		options = append(options, forms("request", styled(request, japanese.Plain, false), "ね")[0], forms("request", styled(request, japanese.Plain, false), "よ")[0])
	}
	if p.Negative && p.Mood == japanese.Command {
		must := p.Word.In(japanese.Te) + "はいけ"
		options = append(options, ending{name: "てはいけない", text: must + "ない"}, ending{name: "てはいけません", text: must + "ません"})
		options = append(options, forms("command", command, "よ")...)
	}
	// A request is no order, unless the exercise is a bare imperative, which stands for either.
	imperative := s.setting.english != "" && !s.setting.pivoted && !s.hints("please") && !s.hints("you") && !s.has("どうぞ どうか お ご")
	if p.Mood == japanese.Command || imperative {
		options = append(options, forms("command", command, "")[:1+btoi(p.Mood == japanese.Command && !p.Negative)]...)
	}
	return options
}
