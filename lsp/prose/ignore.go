package prose

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"tensaku/model/english"
)

// The ignore comments.
const (
	IgnoreLine = "tensaku-ignore" // the line that it ends, or else the next line with text
	IgnoreFile = "tensaku-ignore-file"
	Off        = "tensaku-off" // up to On, or to the end
	On         = "tensaku-on"
)

// A directive is an ignore comment.
type directive struct {
	english.Span
	name string
}

// comment notes a comment of the markup, delimiters included, and reports whether it is an ignore comment.
func (b *builder) comment(start, end int) bool {
	text := strings.TrimLeft(b.source[start:end], " \t\r\n<!-#%/*.;{(\"'")
	switch name := text[:skipWhile(text, 0, len(text), isNameByte)]; strings.TrimRight(name, "-") {
	case IgnoreLine, IgnoreFile, Off, On:
		b.directives = append(b.directives, directive{english.Span{Start: start, End: end}, strings.TrimRight(name, "-")})
		return true
	}
	return false
}

// ignoredSpans returns the silenced ranges of the source, sorted and apart.
func ignoredSpans(source string, directives []directive) []english.Span {
	slices.SortFunc(directives, func(a, b directive) int { return cmp.Compare(a.Start, b.Start) })
	var spans []english.Span
	off := false
	for _, d := range directives {
		covered := 0
		if len(spans) > 0 {
			covered = spans[len(spans)-1].End
		}
		switch {
		case d.name == IgnoreFile:
			return []english.Span{{End: len(source)}}
		case d.name == On && off:
			spans[len(spans)-1].End, off = d.Start, false
		case d.name == Off && !off:
			spans, off = append(spans, english.Span{Start: max(d.Start, covered), End: len(source)}), true
		case d.name == IgnoreLine && d.End > covered:
			line := ignoredLine(source, d.Span)
			spans = append(spans, english.Span{Start: max(line.Start, covered), End: line.End})
		}
	}
	return spans
}

func ignoredLine(source string, comment english.Span) english.Span {
	start := strings.LastIndexAny(source[:comment.Start], "\r\n") + 1
	end := lineEnd(source, comment.End)
	if strings.Trim(source[start:comment.Start]+source[comment.End:end], " \t>*/#\uFEFF") == "" {
		end = lineEnd(source, skipWhile(source, end, len(source), isWhitespace))
	}
	return english.Span{Start: start, End: end}
}

// Ignored reports whether a mark at a span of the source is to be dropped: an ignore comment silences it,
// or it lies on a variable that is spelled like a preposition.
func (d *Document) Ignored(mark english.Span) bool {
	if d.aboutCode && isVariable(d.Source, mark) {
		return true
	}
	i := sort.Search(len(d.ignored), func(i int) bool { return d.ignored[i].End > mark.Start })
	return i < len(d.ignored) && d.ignored[i].Start < max(mark.End, mark.Start+1)
}
