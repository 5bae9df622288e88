#!/usr/bin/env bash
# Runs the real `claude` and `codex` against a mock, where they can reach nothing else: in a network namespace that has
# only loopback, and with none of this shell's environment. Linux only. DREAM_TEST_AGENTS names a folder that has both.
set -euo pipefail
cd "$(dirname "$0")/.."

programs=${DREAM_TEST_AGENTS:-}
if [[ -z $programs ]]; then
	prefix=$PWD/node_modules/.cache/real-agents
	npm install --prefix "$prefix" --no-audit --no-fund @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
	programs=$prefix/node_modules/.bin
fi

exec unshare --map-root-user --net env -i PATH="$PATH:/usr/sbin" DREAM_TEST_AGENTS="$programs" \
	sh -c 'ip link set lo up && exec node_modules/.bin/vitest run --config test/real-agents/vitest.config.ts "$@"' sh "$@"
