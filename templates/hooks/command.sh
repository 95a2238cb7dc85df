IFS=; s=$(git config stilltrue.command) && test -x $s || s=stilltrue;
$s check --staged --hook && exit;
test $? -le 2 && $s --version >/dev/null 2>&1 && exit 1;
echo stilltrue cannot run here, so this change was not checked.
