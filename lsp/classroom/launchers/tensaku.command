#!/bin/sh
# Double-click this on macOS. It runs the tensaku beside it, which asks for a folder or a sheet.
cd "$(dirname "$0")" || exit 2
for program in ./tensaku ./tensaku*-darwin-"$(uname -m | sed s/x86_64/amd64/)"; do
	[ -x "$program" ] && exec "$program" drop -- "$@"
done
echo "Put this file beside the tensaku program. / このファイルを tensaku と同じフォルダーに置いてください。"
read -r _
