#!/bin/bash
# --profile counts sends by the method that they reach, as a table or as JSON.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" counter
    objc-run --profile --json ./counter 2>profile.json
    report objc-run --profile ./counter >table
    report objc-run --profile ./counter many-methods >long-table
    python3 - <<'END'
import json

profile = json.load(open("profile.json"))
methods, sends = profile["methods"], profile["sends"]
counts = {row["method"]: row["count"] for row in methods}
assert counts["-[Counter tick]"] == 4, counts
assert counts["-[LoudCounter tick]"] == counts["+[Counter reset]"] == 1, counts
assert list(counts.values()) == sorted(counts.values(), reverse=True), counts
assert sum(counts.values()) == sends, profile
assert all(row["share"] == row["count"] / sends for row in methods), profile

heading, *rows = open("table").read().splitlines()
assert heading == f"objc[pid]: {sends} sends to {len(methods)} methods", heading
assert rows == [f"{it['count']:12} {it['share']:6.1%}  {it['method']}" for it in methods], rows

heading, *rows = open("long-table").read().splitlines()
assert len(rows) == 40 and rows[-1].endswith("other methods, which --json lists"), rows
assert sum(int(row.split()[0]) for row in rows) == int(heading.split()[1]), rows
END
done
