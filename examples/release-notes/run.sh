#!/usr/bin/env bash
# Prints release notes for the commits since the last tag, or with no tag, for all. If users would notice none of them,
# it prints {"changes":[]}.
set -euo pipefail
since=${SINCE:-$(git describe --tags --abbrev=0 HEAD^ 2>/dev/null || true)}
if [[ -z $since && $(git rev-parse --is-shallow-repository) == true ]]; then
  echo 'This shallow clone may lack the last tag. Run git fetch --unshallow --tags first.' >&2
  exit 2
fi

git log --no-merges --format='- %s%n%w(0,2,2)%b' "${since:+$since..}HEAD" |
  errand /task --plan release-notes.yaml --input - "$@"
