stilltrue_kept="$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P).before-stilltrue/pre-commit"
[ ! -x "$stilltrue_kept" ] || exec "$stilltrue_kept" "$@"
