#!/usr/bin/env bash
# Reviews this branch with the reviewer of the branch that it is to be merged into. A rejection is exit 1.
# A stranger's change can hide a file from git diff. To gate those, use the workflow, whose diff shows every file.
set -euo pipefail
base=${BASE:-main}

git diff --no-color --no-ext-diff "$base...HEAD" |
  errand /task reviewer "Review this change." --input - --project-ref "$base" \
    --fail-on /verdict=reject --max-turns 30 "$@"
