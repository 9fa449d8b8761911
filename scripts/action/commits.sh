#!/usr/bin/env bash
# Finds the commit to trust and, if asked, the pull request's diff, fetching what a shallow checkout lacks.
set -euo pipefail
# shellcheck source=scripts/action/fail.sh
source "$GITHUB_ACTION_PATH/scripts/action/fail.sh"

cd "$GITHUB_WORKSPACE"
CDPATH='' cd -- "${INPUT_WORKING_DIRECTORY:-.}" 2>/dev/null || fail 'working-directory is not a folder. Check the path.'
git rev-parse --git-dir >/dev/null || fail 'git finds no repository here that it can use. Add actions/checkout before this step.'

# The token goes only to this GitHub server, and into no file or argument. GitHub refuses a second Authorization header,
# so one that the checkout left is used instead.
online() {
  if [[ -z $INPUT_TOKEN ]] || git config --get-urlmatch http.extraheader "$GITHUB_SERVER_URL/" | grep -i '^authorization:' >/dev/null; then
    GIT_TERMINAL_PROMPT=0 git "$@"
  else
    GIT_TERMINAL_PROMPT=0 HEADER="Authorization: Basic $(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 | tr -d '\n')" \
      git "--config-env=http.$GITHUB_SERVER_URL/.extraheader=HEADER" "$@"
  fi
}

# fetch DEPTH COMMIT...: a depth would cut the history of a whole clone, so only a shallow one gets it.
fetch() {
  local depth=$1
  shift
  [[ $(git rev-parse --is-shallow-repository) == true ]] || depth=--quiet
  online fetch --quiet --no-tags --no-recurse-submodules "$depth" origin "$@" ||
    fail "Can't fetch $* from origin. Give the job the permission contents: read. For a checkout of another repository, set project-ref and token."
}

# Outside a pull request, GITHUB_SHA is the commit that the workflow came from, whatever was checked out.
commit=${INPUT_PROJECT_REF:-${BASE_COMMIT:-$GITHUB_SHA}}
if [[ $commit != HEAD && ! $commit =~ ^[0-9a-f]{40,64}$ ]]; then
  # origin is asked, since a local branch of this name may be the pull request's.
  name=${commit#origin/}
  git check-ref-format "refs/heads/$name" || fail 'project-ref takes a branch, a tag, a full commit id or HEAD.'
  refs=("refs/heads/$name" "refs/tags/$name")
  [[ $name != refs/* ]] || refs=("$name")
  listed=$(online ls-remote origin "${refs[@]}") || fail "Can't ask origin for $name. Give the job the permission contents: read."
  commit=$(awk -v first="${refs[0]}" -v second="${refs[1]:-}" '$2 == first || $2 == second { print $1; exit }' <<<"$listed")
  [[ $commit ]] || fail "origin has no branch or tag $name. Check project-ref; a commit needs its full id."
fi
git cat-file -e "$commit^{commit}" 2>/dev/null || fetch --depth=1 "$commit"
printf 'commit=%s\nfolder=%s\n' "$(git rev-parse "$commit^{commit}")" "$PWD" >>"$GITHUB_OUTPUT"

case $INPUT_DIFF in
  true | True | TRUE) ;;
  false | False | FALSE | '') exit ;;
  *) fail 'diff takes true or false.' ;;
esac
[[ $BASE_COMMIT ]] || fail 'diff needs a pull request or a merge queue, and this event is neither. Write a diff to a file, and add --input FILE to args.'

# A shallow history can offer an older common commit than the true one, and a diff from there hides what was undone since.
has_history() {
  local cut
  cut=$(git rev-parse --git-path shallow)
  git merge-base "$BASE_COMMIT" "$HEAD_COMMIT" &>/dev/null || return
  [[ ! -s $cut ]] || ! git rev-list "$BASE_COMMIT..$HEAD_COMMIT" | grep -Ff "$cut" >/dev/null
}
for depth in --depth=100 --unshallow; do
  has_history || fetch "$depth" "$BASE_COMMIT" "$HEAD_COMMIT"
done

diff=$(mktemp "$RUNNER_TEMP/errand-diff-XXXXXX")
"$ACTION_NODE" "$GITHUB_ACTION_PATH/scripts/action/diff.mjs" "$commit" "$BASE_COMMIT" "$HEAD_COMMIT" >"$diff" ||
  fail "git can't compare the pull request with its base. The log of this step says why."
[[ -s $diff ]] || fail 'The pull request changes no file, so there is no diff to attach.'
echo "diff=$diff" >>"$GITHUB_OUTPUT"
