#!/bin/sh
# Packs the extension around one platform's program.
# Usage: package.sh PROGRAM LICENCES TARGET OUTPUT, where TARGET is VS Code's name for the platform.
set -eu
program=$1 licences=$2 target=$3 output=$4
source=$(cd "$(dirname "$0")" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/bin"
case $target in
win32-*) cp "$program" "$stage/bin/tensaku.exe" ;;
*) install -m 755 "$program" "$stage/bin/tensaku" ;;
esac
cp "$licences" "$stage/LICENSE.txt"
(
	cd "$source"
	cp -R README.md package.json package.nls*.json l10n "$stage"
	npm run --silent build -- --outfile="$stage/out/extension.js"
	npm ls --omit=dev --all --parseable | tail -n +2 | while read -r package; do
		printf '\n======== %s\n\n' "${package##*/}"
		cat "$package"/[Ll][Ii][Cc][Ee][Nn]*
	done >>"$stage/LICENSE.txt"
	cd "$stage"
	echo .vscodeignore >.vscodeignore
	"$source/node_modules/.bin/vsce" package --target "$target" --no-dependencies --allow-missing-repository --out packed.vsix
)
mv "$stage/packed.vsix" "$output"
