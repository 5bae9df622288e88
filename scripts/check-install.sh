#!/usr/bin/env bash
# Installs dream globally into scratch prefixes, from a tarball and from a git URL, and runs the main job with each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

tarball=$(cd "$checkout" && npm pack --silent --pack-destination "$scratch" | tail -n 1)
for source in "$scratch/$tarball" "git+file://$checkout"; do
	prefix=$(mktemp -d "$scratch/prefix-XXXX")
	npm install --global --silent --prefix "$prefix" "$source"
	dream() { HOME="$prefix" TMPDIR="$prefix" "$prefix/bin/dream" "$@"; }

	dream demo 2>/dev/null | grep '^Merges (' >/dev/null
	kb=$(echo "$prefix"/dream-demo-*)
	cp -R "$kb" "$prefix/original"
	dream --auto --offline "$kb" 2>/dev/null | grep ' merged=[1-9]' >/dev/null
	echo y | dream undo "$kb" >/dev/null 2>&1
	diff -r --exclude .dream "$kb" "$prefix/original"
	echo "installed and ran from $source"
done
