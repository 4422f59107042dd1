// Package classroom reads a class's work from the sheets that teachers have, and writes answer keys and gradebooks.
package classroom

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"tensaku/lsp/sheet"
)

// role is what a column holds, as far as its heading says.
type role int

const (
	unknownRole role = iota
	groupRole        // the learner's class or year
	studentIDRole
	serialRole // a bare "ID" or "No.": the learner's, the exercise's, or a form's own counter
	nameRole
	emailRole
	bookkeepingRole // times, points and feedback that a form adds
	exerciseRole
	englishRole
	modelRole
	answerRole
	registerRole
	wordRole
)

// roleOfHeading maps folded headings to their roles.
var roleOfHeading = sync.OnceValue(func() map[string]role {
	roles := map[string]role{}
	for role, headings := range map[role]string{
		groupRole:       "class group section year クラス 組 学年 学級 年",
		studentIDRole:   "studentid learnerid studentno studentnumber studentidnumber idnumber userid rollno rollnumber 学籍番号 学生番号 出席番号 生徒番号 学生id 生徒id 学習者id 受講者番号",
		serialRole:      "id no number 番号",
		nameRole:        "name learner student pupil author fullname yourname studentname learnername firstname lastname surname familyname givenname 名前 お名前 なまえ 氏名 姓 名 学習者 学生 生徒 学生名 生徒名 学習者名 受講者",
		emailRole:       "email emailaddress mail username メール メールアドレス ユーザー名",
		bookkeepingRole: "timestamp time date submitted submittedat starttime completiontime lastmodifiedtime score totalscore totalpoints points quizfeedback gradepostedtime note notes feedback teachercomment teachercomments teacherscomment teacherscomments フィードバック 講評 先生のコメント タイムスタンプ 日時 日付 提出日時 開始時刻 完了時刻 最終変更時刻 スコア 総得点 合計点数 点数 クイズのフィードバック メモ 備考",
		exerciseRole:    "exercise exerciseid exerciseno exercisenumber question questionid questionno questionnumber q item problem 問題 問題番号 問 設問 設問番号",
		englishRole:     "english en englishsentence sentence source prompt 英文 英語 問題文 原文",
		modelRole:       "modelanswer model acceptedanswer acceptedanswers accepted acceptableanswer correctanswer reference referenceanswer alternative alternatives key answerkey 模範解答 模範回答 正答 正解 解答例 別解",
		answerRole:      "answer learneranswer learnersanswer studentanswer studentsanswer response japanese ja translation 解答 回答 答え 答案 日本語 和訳 訳 学習者の解答 生徒の解答 学生の解答",
		registerRole:    "requiredregister register style 指定の文体 文体",
		wordRole:        "requiredword requiredwords word words mustuse 指定の語 指定語 必須語 使う語",
	} {
		for heading := range strings.FieldsSeq(headings) {
			roles[heading] = role
		}
	}
	return roles
})

type expressions struct{ aside, formExtra *regexp.Regexp }

var patterns = sync.OnceValue(func() expressions {
	return expressions{
		aside:     regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]`),
		formExtra: regexp.MustCompile(`(?i)\[(score|feedback|スコア|フィードバック)\]$|^(points|feedback|点数|フィードバック) - `),
	}
})

func withoutAsides(text string) string { return patterns().aside.ReplaceAllString(text, "") }

// roleOf reads a heading as a sheet or a form words it: "Name", "氏名（フルネーム）", "学籍番号を入力してください".
func roleOf(heading string) role {
	heading = norm.NFKC.String(heading)
	if patterns().formExtra.MatchString(heading) {
		return bookkeepingRole
	}
	if heading == "#" {
		return serialRole
	}
	folded := strings.TrimPrefix(sheet.Fold(withoutAsides(heading)), "あなたの")
	if role, known := roleOfHeading()[folded]; known {
		return role
	}
	// "Model answer 2" and "Name2" are more of their kind, whereas "Answer 2" is an exercise.
	if role := roleOfHeading()[strings.TrimRight(folded, "0123456789")]; role == modelRole || role == nameRole {
		return role
	}
	// "Name / 名前"
	if first, _, bilingual := strings.Cut(heading, "/"); bilingual {
		return roleOf(first)
	}
	for _, request := range []string{"を入力", "を書いて", "を記入", "を選", "を教えて"} {
		if subject, _, found := strings.Cut(folded, request); found {
			return roleOfHeading()[subject].ifIdentity()
		}
	}
	return unknownRole
}

func (r role) ifIdentity() role {
	if groupRole <= r && r <= emailRole {
		return r
	}
	return unknownRole
}

// header is the role of each column.
type header []role

func headerOf(row sheet.Row) header {
	roles := make(header, len(row.Cells))
	for i, cell := range row.Cells {
		if len(cell) <= maxHeading {
			roles[i] = roleOf(cell)
		}
	}
	return roles
}

// maxHeading, in bytes, spares essays from being read as headings.
const maxHeading = 2000

// place returns the first column with the role, or sheet.Absent.
func (h header) place(r role) int { return slices.Index(h, r) }

func (h header) has(roles ...role) bool {
	return slices.ContainsFunc(h, func(r role) bool { return slices.Contains(roles, r) })
}

// findHeader returns the table under the top row that scores highest, if any scores at all.
func findHeader(s sheet.Sheet, score func(sheet.Row, header) int) (sheet.Table, header, bool) {
	best, bestScore := 0, 0
	for i, row := range s.Top() {
		if n := score(row, headerOf(row)); n > bestScore {
			best, bestScore = i, n
		}
	}
	return s.Under(best), headerOf(s.Rows[best]), bestScore > 0
}
