# shellcheck shell=bash
# Reads exported symbols as lines of `NAME function`, or `NAME data SIZE`.

export LC_ALL=C

# exports_of LIBRARY: a symbol of any other sort shows it in its kind, and so matches no list.
exports_of() {
    readelf --wide --dyn-syms --sym-base=10 "$1" | awk '
        $1 !~ /^[0-9]+:$/ || $5 == "LOCAL" || $(NF - 1) == "UND" || $(NF - 2) == "UND" { next }
        $5 != "GLOBAL" || $6 != "DEFAULT" { print $NF, $4 "/" $5 "/" $6; next }
        $4 == "FUNC" { print $NF, "function"; next }
        $4 == "OBJECT" { print $NF, "data", $3; next }
        { print $NF, $4 }' | sort
}

# listed_for ARCH LIST: in the list, a line that ends in `only ARCH...` is for those CPUs alone.
listed_for() {
    sed -E -e '/^#/d' -e "s/ only (.* )?$1( .*)?\$//" -e '/ only /d' "$2" | sort
}
