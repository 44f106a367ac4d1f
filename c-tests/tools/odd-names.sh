#!/bin/bash
# A name with quotes, control characters and bytes that are not UTF-8 stays one line of text.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

build_part apple counter
name=$'Odd"\\\n\e[2J\xff'
shown=$'Odd"\\\\n\\u{1b}[2J\xef\xbf\xbd'

OBJC_PRINT_CLASS_SETUP=YES report objc-run --trace --inspect='Odd*' --leaks ./counter "$name" >log
expect_lines log <<END
objc[pid]: realizing class $shown (made at run time)
[thread] -[$shown tick]
@interface $shown : Counter
           1  $shown
END
expect_failure 134 "-[$shown tick]: message sent" objc-run --zombies ./counter "$name" use-freed

objc-run --profile --json ./counter "$name" 2>profile.json
python3 - <<'END'
import json

methods = [row["method"] for row in json.load(open("profile.json", encoding="utf-8"))["methods"]]
assert '-[Odd"\\\\n\\u{1b}[2J\ufffd tick]' in methods, methods
for file in ("log", "errors", "profile.json"):
    assert open(file, encoding="utf-8").read().replace("\n", "").isprintable(), file
END
