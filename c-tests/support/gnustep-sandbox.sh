#!/bin/bash
# Keeps GNUstep's per-user files in the current folder. Source it, or give it a command to run.

# GNUstep finds the home folder in the password file, so HOME alone would not keep it out.
export HOME=$PWD/home GNUSTEP_CONFIG_FILE=$PWD/GNUstep.conf TZ=UTC LC_ALL=C.UTF-8
mkdir -p "$HOME"
{
    sed -E "s|^(GNUSTEP_USER_[A-Z_]+)=([^/])|\\1=$HOME/\\2|" \
        "$(env -u GNUSTEP_CONFIG_FILE gnustep-config --variable=GNUSTEP_CONFIG_FILE)"
    echo "GNUSTEP_USER_DEFAULTS_DIR=$HOME/defaults"
} >"$GNUSTEP_CONFIG_FILE"
# GNUstep ignores a configuration that others may write.
chmod 600 "$GNUSTEP_CONFIG_FILE"

[[ ${BASH_SOURCE[0]} != "$0" ]] || exec "$@"
