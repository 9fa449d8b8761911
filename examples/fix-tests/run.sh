#!/usr/bin/env bash
# Has an agent work until the tests pass, and prints its patch. It can't change the tests, and exit 0 means that they
# passed after its last change.
set -euo pipefail

# The files are noted in an index of their own, so the patch has new files and none of your uncommitted work.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -p "$(git rev-parse --git-path index)" "$scratch/index"
snapshot() { GIT_INDEX_FILE=$scratch/index git add --all && GIT_INDEX_FILE=$scratch/index git write-tree; }

before=$(snapshot)
errand /task fixer "Make the tests pass." --check "node --test" --deny 'write(test/**)' --max-turns 40 "$@" >&2
after=$(snapshot)
git diff-tree --patch --binary "$before" "$after"
