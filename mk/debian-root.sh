#!/bin/bash
# debian-root.sh [--alone] NAME RELEASE ARCH PACKAGE...
#
# Unpacks Debian packages of any release and CPU, with their dependencies unless --alone is given,
# into a cache folder called NAME, and prints that folder's path. A PACKAGE may name another CPU,
# as in libc6:armhf. Nothing is installed and no package's scripts run. The packages come from the
# mirrors that this machine uses. A folder that was made with the same arguments is reused.

set -euo pipefail

die() {
    echo "debian-root.sh: $*" >&2
    exit 1
}

request=$*
alone=false
if [[ ${1-} == --alone ]]; then
    alone=true
    shift
fi
(($# >= 4)) || die "usage: debian-root.sh [--alone] NAME RELEASE ARCH PACKAGE..."
name=$1 release=$2 arch=$3
shift 3
[[ $name =~ ^[[:alnum:]][[:alnum:]._-]*$ ]] || die "the name must be a plain file name: $name"

roots=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs/roots
root=$roots/$name

# Prints this machine's Debian sources, with the wanted release in place of its own.
sources() {
    local own keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    own=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016  # apt expands these.
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Component: main' |
        sed -nE "s|^(\S+) $own(-security)?\$|deb [signed-by=$keyring] \1 $release\2 main|p" | sort -u
}

# download PACKAGE...: fetches them into $work/archives, with an apt state that starts empty.
download() {
    local package
    mkdir -p "$work"/{archives,lists}/partial
    touch "$work/status"
    sources >"$work/sources.list"
    [[ -s $work/sources.list ]] || die "this machine's apt has no Debian mirror"
    local -a apt=(apt-get -qq -o APT::Architecture="$arch" -o APT::Architectures::="$arch"
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none -o Acquire::Retries=3
        -o Acquire::IndexTargets::deb::DEP-11::DefaultEnabled=false -o Debug::NoLocking=true
        -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=-
        -o Dir::Cache="$work" -o Dir::State::lists="$work/lists" -o Dir::State::status="$work/status")
    for package; do
        [[ $package != *:* ]] || apt+=(-o APT::Architectures::="${package#*:}")
    done
    "${apt[@]}" update --error-on=any
    if $alone; then
        (cd "$work/archives" && "${apt[@]}" download "$@")
    else
        "${apt[@]}" install --download-only --no-install-recommends "$@"
    fi
}

# Unpacks $work/archives into $work/root, leaving out the documentation.
unpack() {
    local folder archive link
    for folder in bin lib lib64 sbin; do
        mkdir -p "$work/root/usr/$folder"
        ln -s "usr/$folder" "$work/root/$folder"
    done
    for archive in "$work"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$archive" |
            tar --extract --keep-directory-symlink --directory "$work/root" \
                --exclude=./usr/share/{doc,man,info,locale}/'*'
    done
    # An absolute link would lead to this machine's own file.
    while IFS= read -r -d '' link; do
        ln --symbolic --force --no-dereference --relative "$work/root$(readlink "$link")" "$link"
    done < <(find "$work/root" -type l -lname '/*' -print0)
}

mkdir -p "$roots"
exec {lock}>"$roots/.$name.lock"
flock "$lock"
if [[ ! -f $root/.request || $(<"$root/.request") != "$request" ]]; then
    echo "Unpacking $* ($release, $arch) into $root" >&2
    work=$(mktemp -d "$roots/.$name.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    download "$@" >&2
    unpack
    echo "$request" >"$work/root/.request"
    rm -rf "$root"
    mv "$work/root" "$root"
fi
echo "$root"
