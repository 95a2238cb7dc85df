# >>> stilltrue (`stilltrue init --uninstall` removes these lines)
stilltrue_check() {
    for stilltrue in "$(git config --get stilltrue.command)" stilltrue; do
        command -v "$stilltrue" >/dev/null 2>&1 || continue
        "$stilltrue" check --staged --hook && return 0
        # Only a finding may stop the commit, and a broken Python exits with 1 too.
        [ $? -eq 1 ] && "$stilltrue" --version >/dev/null 2>&1 && return 1
        echo "stilltrue could not run, so this commit was not checked." >&2
        return 0
    done
    echo "stilltrue is not installed, so this commit was not checked; install it and run 'stilltrue init'." >&2
}
@GUARD@stilltrue_check || exit 1
# <<< stilltrue
