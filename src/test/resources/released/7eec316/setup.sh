# shellcheck shell=bash
# Makes the files that the recorded calls use. RESOURCES is src/test/resources.
set -e
mkdir -p a/sub b/sub c empty land/day=1 land/day=2 text cased headless odd sandboxed dist .config/octa
printf one | tee a/same b/same c/same >/dev/null
printf left >a/sub/changed
printf LEFT >b/sub/changed
printf short >a/resized
printf longer >b/resized
printf moved | tee a/old-name b/new-name >/dev/null
printf x >a/=formula.tmp
printf y >"$(printf 'b/tab\tname')"
cp -R a copy
cp -R c broken
ln -s nowhere broken/dangling
printf 'id,amount\n1,2.5\n' | tee land/day=1/a.csv land/day=2/b.csv text/a.csv text/b.csv >/dev/null
printf 'id,amount,note\n1,NA,x\n2,3.5,y\n' | tee land/day=2/c.csv >text/c.csv
printf 'notes' >text/notes.bak
printf 'ID,amount\n1,2.5\n' >cased/a.csv
printf 'id,amount\n1,2.5\n' | tee cased/b.csv >cased/c.csv
printf '1|2.5\n3|4.5\n' >headless/part-0
printf 'caf\xe9;\x80\n1;2\n' >odd/windows.csv
printf '\xff\xfec\0a\0f\0\xe9\0;\0\xac\x20\n\0001\0;\0002\0\n\0' >odd/wide.csv
printf abc >dist/index.html
cp -R "$RESOURCES/octa/drift/cases" cases
cp "$RESOURCES"/released/7eec316/{stored.octa,stored.schema.json} .
cp "$RESOURCES"/released/7eec316/connections.json .config/octa
find . -exec touch -h -t 202601020304.05 {} +
