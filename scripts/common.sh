# shellcheck shell=bash
# Sourced by the other scripts, from the top of the checkout: packages, and building.

has_program() {
    PATH=$PATH:/usr/games command -v "$1" >/dev/null
}

has_header() {
    echo "#include <$1>" | "${CC:-cc}" -E - >/dev/null 2>&1
}

has_library() {
    "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null
}

# Prints a Python that can build and test the package. The first on the PATH is not always the one
# that the system's packages serve.
full_python() {
    local python check='import numpy, setuptools, wheel, pip, sysconfig
open(sysconfig.get_path("include") + "/Python.h")'
    for python in python3 /usr/bin/python3; do
        if "$python" -c "$check" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

python_packages=(python3 python3-dev python3-numpy python3-pip python3-setuptools python3-wheel)
# shellcheck disable=SC2034 # the other scripts use them
{
    test_packages=(check g++ git "${python_packages[@]}" sqlite3 curl time parallel sgt-puzzles)
    lint_packages=(check clang clang-format clang-tidy shellcheck flake8 mypy eslint liblmdb-dev
        "${python_packages[@]}")
    arm64_packages=(gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
}

# Whether what a Debian package provides is here, however it was installed.
has_package() {
    case $1 in
    gcc) has_program "${CC:-cc}" ;;
    libc6-dev) has_header stdio.h ;;
    libtool) has_program libtoolize || has_program glibtoolize ;;
    libsqlite3-dev) has_library sqlite3 ;;
    zlib1g-dev) has_library zlib ;;
    libgmp-dev) has_library gmp ;;
    libjsmn-dev) has_header jsmn.h ;;
    libmicrohttpd-dev) has_library libmicrohttpd ;;
    liblmdb-dev) has_header lmdb.h ;;
    check) has_library check ;;
    python3-distributed | python3-selenium | python3-jsonschema)
        "$(full_python)" -c "import ${1#*-}" 2>/dev/null
        ;;
    openapi-specification) [ -d /usr/share/openapi-specification ] ;;
    chromium-driver) has_program chromedriver ;;
    webkit2gtk-driver) has_program WebKitWebDriver ;;
    xvfb) has_program Xvfb ;;
    python3-*) full_python >/dev/null ;;
    gcc-aarch64-linux-gnu) has_program aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) [ -e /usr/aarch64-linux-gnu/include/stdio.h ] ;;
    qemu-user) has_program qemu-aarch64 ;;
    time) type -P time >/dev/null ;;
    sgt-puzzles) has_program sgt-mines ;;
    libclang-rt-dev) compgen -G '/usr/lib/clang/*/lib/linux/libclang_rt.fuzzer*' >/dev/null ;;
    *) has_program "$1" ;;
    esac
}

# Installs what is missing of these packages and of those that building needs.
ensure_packages() {
    local package missing=() as_root=()
    for package in gcc libc6-dev make autoconf automake libtool pkg-config libsqlite3-dev \
        zlib1g-dev libgmp-dev libjsmn-dev libmicrohttpd-dev "$@"; do
        has_package "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Missing packages: ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    if ! has_program apt-get || ! has_program "${as_root[0]:-env}"; then
        echo "Install them (those are their Debian names), then run this again." >&2
        exit 1
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

processors=$(getconf _NPROCESSORS_ONLN)

# Homebrew installs libtoolize as glibtoolize.
make_configure() {
    has_program libtoolize || export LIBTOOLIZE=${LIBTOOLIZE:-glibtoolize}
    autoreconf -i
}

# build FOLDER [CONFIGURE_ARGUMENT...]
# It always configures, so that packages installed since the last build are found.
build() {
    local folder=$1 top=$PWD
    shift
    [ -x configure ] || make_configure
    mkdir -p "$folder"
    (cd "$folder" && "$top/configure" --quiet "$@")
    make -s -C "$folder" -j"$processors"
}

# summarize LOG...
# Automake counts only files, so each log ends with its own skips, failures and totals. This prints
# the reasons to skip, the totals, and last the failures. A log without totals is a failure.
summarize() {
    awk -F: '
        BEGIN { for (i = 1; i < ARGC; i++) unfinished[ARGV[i]] = 1 }
        sub(/^Skipped: /, "") { reasons[$0]++; next }
        /^Failed: / { failures = failures $0 ", in " FILENAME "\n" }
        /^[^ :]+:[0-9]+:[EF]:/ { failures = failures "Failed: " $4 " " $5 ", in " FILENAME "\n" }
        /^[0-9]+ passed, / {
            split($0, word, " ")
            passed += word[1]; failed += word[3]; skipped += word[5]
            delete unfinished[FILENAME]
        }
        END {
            for (reason in reasons) printf "Skipped %d: %s\n", reasons[reason], reason | "sort -k3"
            close("sort -k3")
            for (name in unfinished) { failed++; failures = failures "Failed: " name " ends early\n" }
            printf "%d passed, %d failed, %d skipped\n%s", passed, failed, skipped, failures
        }' "$@"
}
