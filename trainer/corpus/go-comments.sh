#!/bin/sh
# Prints the paragraphs of plain prose in the comments of the Go files under a folder, one a line.
set -eu
find "$1" -name '*.go' ! -name '*_test.go' ! -path '*/testdata/*' -print0 | sort -z | xargs -0 cat |
	awk '/^[ \t]*\/\/ [^ \t]/ { sub(/^[ \t]*\/\/ /, ""); text = text $0 " "; next } text { print text; text = "" }' |
	grep -E "^[A-Za-z][A-Za-z0-9 ,.;:'()-]{60,}\. $" | awk '!seen[$0]++'
