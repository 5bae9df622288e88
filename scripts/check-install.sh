#!/usr/bin/env bash
# Checks the tarball's size. Then installs dream globally into scratch prefixes, from that tarball and from a git URL of
# the last commit, and with each runs the main job and the command that dream names for the runtime.
# To try another version of npm, put it first on the PATH.
set -euo pipefail
max_tarball_bytes=2000000

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset KB_DIR HF_HOME XDG_CACHE_HOME XDG_CONFIG_HOME XDG_STATE_HOME
export HF_HUB_CACHE=$checkout/node_modules/.cache/dream-model

fail() {
	echo "check-install: $1" >&2
	exit 1
}

dream() { HOME="$prefix" TMPDIR="$prefix" "$prefix/bin/dream" "$@"; }

check_main_job() {
	dream demo 2>/dev/null | grep '^Merges (' >/dev/null || fail 'the demo proposes no merge'
	kb=$(echo "$prefix"/dream-demo-*)
	cp -R "$kb" "$prefix/original"
	dream --auto --offline "$kb" 2>/dev/null | grep ' merged=[1-9]' >/dev/null || fail '--auto merged nothing'
	echo y | dream undo "$kb" >/dev/null 2>&1 || fail 'undo failed'
	diff -r --exclude .dream "$kb" "$prefix/original"
}

check_meaning() {
	local notes=$prefix/notes command output
	mkdir "$notes"
	echo 'Prefers short answers.' >"$notes/answers.md"
	search() { dream search 'keep replies brief' "$notes" --semantic 2>&1; }

	command=$(search | sed -n 's/.*Install the runtime with: //p')
	[[ -n $command ]] || fail 'dream names no command that installs the runtime'
	sh -c "$command" >/dev/null
	output=$(search)
	if [[ $output == *'model could not be downloaded'* ]]; then
		echo "The runtime loads. Search by meaning was not tried: $output"
	elif [[ $output != *answers.md* ]]; then
		fail "search by meaning does not work after $command: $output"
	fi
}

tarball=$scratch/$(cd "$checkout" && npm pack --silent --pack-destination "$scratch" | tail -n 1)
bytes=$(($(wc -c <"$tarball")))
((bytes <= max_tarball_bytes)) || fail "the tarball has $bytes bytes, more than $max_tarball_bytes"
echo "the tarball has $bytes bytes"

for source in "$tarball" "git+file://$checkout"; do
	prefix=$(mktemp -d "$scratch/prefix-XXXX")
	npm install --global --loglevel error --allow-git=all --prefix "$prefix" "$source" >/dev/null
	[[ -s $prefix/lib/node_modules/dream-kb/dist/THIRD-PARTY-NOTICES.txt ]] || fail 'the licence notices are missing'
	[[ ! -e $prefix/lib/node_modules/dream-kb/node_modules ]] || fail 'other packages were installed with dream'
	check_main_job
	check_meaning
	echo "npm $(npm --version) installed $source, and it ran"
done
