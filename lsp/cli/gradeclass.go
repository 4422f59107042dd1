package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/lsp/classroom"
	"tensaku/lsp/sheet"
	"tensaku/model/paraphrase/grade"
	"tensaku/model/shipped"
)

// gradeClass writes the gradebook for a sheet of answers, and returns its path.
func (d *desk) gradeClass(path string, options gradeOptions) (string, error) {
	class, err := d.readClass(path, options.key)
	if err != nil {
		return "", err
	}
	for _, exercise := range class.Exercises {
		options.require(&exercise.Exercise)
	}
	out, err := d.destination("-graded.xlsx", path, class.KeyPath)
	if err != nil {
		return "", err
	}
	decisions, err := readDecisions(options.verdicts, out)
	if err != nil {
		return "", err
	}
	grader, err := shipped.Grader()
	if err != nil {
		return "", err
	}
	bar := newProgress(d.cmd.ErrOrStderr(), []input{{size: int64(len(class.Exercises))}})
	book := classroom.Grade(class, decisions, grader, func() { bar.add(1, 0) })
	bar.clear()
	data, err := book.Encode(out, d.language)
	if err != nil {
		return "", err
	}
	// Verdicts and notes carry over, but anything else that the teacher added would be lost.
	if old, err := os.ReadFile(out); err == nil {
		if err := save(beside(out, ".previous.xlsx"), old); err != nil {
			return "", err
		}
	}
	if err := save(out, data); err != nil {
		return "", err
	}
	for _, warning := range class.Warnings {
		d.warn(warning.In(d.language))
	}
	if options.format == "json" {
		return out, d.printAnswers(book)
	}
	d.summarise(book, out)
	return out, nil
}

func (d *desk) readClass(path, keyPath string) (*classroom.Class, error) {
	sheets, err := d.read(path)
	if err != nil {
		return nil, err
	}
	if classroom.IsGradebook(sheets) {
		return nil, sheet.Errorf(path, 0, "this is a gradebook, and its totals already follow your verdicts; to grade again, give the sheet of answers",
			"これは採点結果です。集計には先生の判定がすでに反映されています。再採点するには、解答のファイルを指定してください")
	}
	if keyPath != "" {
		key, err := d.readKey(keyPath)
		if err != nil {
			return nil, err
		}
		return classroom.ParseClass(sheets, key, d.layout)
	}
	class, err := classroom.ParseClass(sheets, nil, d.layout)
	if err == nil && class.KeyPath != "" || path == standardInput {
		return class, err
	}
	// Someone who drops a sheet on the program cannot name a key, so the keys beside it are tried.
	var best []*classroom.Class
	most := 1
	for _, candidate := range keysBeside(path) {
		key, keyErr := d.readKey(candidate)
		if keyErr != nil {
			d.warn(d.in("not used as the key: ", "正答表として使えません: ") + d.reword(keyErr).Error())
			continue
		}
		if with, err := classroom.ParseClass(sheets, key, d.layout); err == nil && with.Keyed() >= most {
			if with.Keyed() > most {
				best, most = nil, with.Keyed()
			}
			best = append(best, with)
		}
	}
	switch len(best) {
	case 0:
		return class, err
	case 1:
		return best[0], nil
	}
	return nil, sheet.Errorf(path, 0, "both %s and %s could be its key: name one with --key, or drop it together with the answers",
		"正答表の候補が複数あります（%s と %s）。--key で指定するか、解答と一緒にドロップしてください", filepath.Base(best[0].KeyPath), filepath.Base(best[1].KeyPath))
}

// keysBeside returns the sheets in the same folder that are named as keys, or only NAME-key.xlsx if there is one.
func keysBeside(path string) (keys []string) {
	if own := beside(path, keyEnding); exists(own) {
		return []string{own}
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // an unlisted folder just offers no key
	for _, entry := range entries {
		name := entry.Name()
		words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
		named := slices.Contains(words, "key") || strings.Contains(name, "正答") || strings.Contains(name, "模範解答")
		if named && sheet.IsSheet(name) && !isPassedOver(name) && name != filepath.Base(path) {
			keys = append(keys, filepath.Join(filepath.Dir(path), name))
		}
	}
	return keys
}

func (d *desk) readKey(path string) (*classroom.Key, error) {
	sheets, err := d.read(path)
	if err != nil {
		return nil, err
	}
	return classroom.ParseKey(sheets)
}

// readDecisions reads other gradebooks, and last the one about to be replaced.
// It fails on whatever it cannot read there, since writing would destroy it.
func readDecisions(others []string, out string) (all []classroom.Decision, err error) {
	if exists(out) {
		others = append(slices.Clip(others), out)
	}
	for _, path := range others {
		sheets, err := sheet.Read(path, "")
		switch {
		case err != nil:
			return nil, err
		case classroom.IsGradebook(sheets):
		case path == out:
			return nil, errInTheWay(path)
		default:
			return nil, sheet.Errorf(path, 0, "this is not a gradebook, so it holds no verdicts", "採点結果のファイルではないので、先生の判定を読めません")
		}
		decisions, err := classroom.ParseDecisions(sheets)
		if err != nil {
			return nil, err
		}
		all = append(all, decisions...)
	}
	return all, nil
}

func (d *desk) printAnswers(book *classroom.Gradebook) error {
	var lines []byte
	for _, submission := range book.Submissions {
		for _, exercise := range book.Exercises {
			result := grade.Result{Score: grade.Undecided, Reasons: []grade.Reason{grade.NoAnswer}}
			group := book.GroupOf(submission, exercise)
			if group != nil {
				result = group.Result
			}
			result.Verdict = group.Verdict()
			lines = append(lines, gradedJSON{Learner: submission.Name(), Exercise: exercise.ID, Answer: submission.Answers[exercise]}.with(result, d.language)...)
		}
	}
	_, err := d.cmd.OutOrStdout().Write(lines)
	return err
}

func (d *desk) summarise(book *classroom.Gradebook, out string) {
	d.say("Columns:", "列の読み取り方:")
	for _, use := range book.Uses {
		d.print("  " + use.In(d.language))
	}
	if book.KeyPath != "" {
		d.say("Key: %s", "正答表: %s", book.KeyPath)
	}
	decisions := len(book.Unmatched)
	for _, group := range book.Groups {
		if group.Decision != (classroom.Decision{}) {
			decisions++
		}
	}
	if decisions > 0 {
		d.say("Your verdicts and notes kept: %d", "引き継いだ先生の判定とメモ: %d 件", decisions)
	}
	total := map[grade.Verdict]int{}
	for _, submission := range book.Submissions {
		for verdict, count := range book.Tally(submission) {
			total[verdict] += count
		}
		if flag := submission.Flag.In(d.language); flag != "" {
			d.print(strings.TrimPrefix(submission.Name()+": "+flag, ": "))
		}
	}
	d.say("Submissions: %d. Exercises: %d. Answers: %d right, %d wrong, %d unsure, %d blank.\nWrote %s",
		"提出 %d 件、問題 %d 問。正解 %d、不正解 %d、要確認 %d、無解答 %d。\n%s に保存しました。",
		len(book.Submissions), len(book.Exercises), total[grade.Right], total[grade.Wrong], total[grade.Unsure], total[grade.Blank], out)
	if total[grade.Unsure] > 0 {
		d.say("The unsure answers come first on its Review tab: settle them under “Your verdict”.", "要確認の解答は「確認」シートの先頭にあります。「先生の判定」の列で判定してください。")
	}
}
