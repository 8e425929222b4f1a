# shellcheck shell=bash
# Installs what is missing. Sourced by scripts/run, scripts/test and systemd/install.sh.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
pins=$checkout/scripts/pins

say() { printf '%s\n' "$*" >&2; }

die() {
    say "${0##*/}: $*"
    exit 1
}

have() { command -v "$1" >/dev/null; }

on_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        have sudo || die "run this as root, then try again: $*"
        sudo "$@"
    fi
}

# Touches neither the network nor sudo when every package is there.
need_packages() {
    if ! have apt-get; then
        say "No apt here; assuming that these are installed: $*"
        return
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One broken source among many is no reason to stop.
    [[ -n ${apt_is_fresh:-} ]] || as_root "${apt[@]}" update >&2 || true
    apt_is_fresh=yes
    as_root "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null ||
        die "could not install ${missing[*]}; is this machine online, and its clock right?"
}

need_sound() {
    need_packages espeak-ng
    # The package of the ALSA library has another name in each release, so ask for its tools.
    [[ $(/sbin/ldconfig -p) == *libasound.so.2* ]] || need_packages alsa-utils
}

# The system's own Python comes first: apt's lgpio and evdev are built for it alone.
find_python() {
    [[ -n ${PYTHON:-} ]] || have python3 || need_packages python3
    local python
    for python in ${PYTHON:-/usr/bin/python3 python3 python3.13 python3.12 python3.11}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            command -v "$python"
            return
        fi
    done
    die "needs Python 3.11 or later; install one, and name it in PYTHON if it is not on the PATH"
}

# A venv stops working when it is moved or copied, or when the system's Python is upgraded.
venv_works() {
    grep -qsF "$1/bin/python" "$1/bin/pip" && "$1/bin/python" -c 'import pip' 2>/dev/null
}

# need_venv DIR [OPTION OF VENV...]
need_venv() {
    venv_works "$1" && return
    local python
    python=$(find_python) || exit
    "$python" -c 'import ensurepip' 2>/dev/null || need_packages "${python##*/}-venv"
    say "Making $1"
    "$python" -m venv --clear "$@"
}

pip_in() { "$1/bin/python" -m pip --quiet --disable-pip-version-check "${@:2}" >&2; }

# need_pins VENV FILE. The compiler is fetched only if some pin has no wheel for this machine.
need_pins() {
    pip_in "$1" install --only-binary :all: -r "$2" 2>/dev/null && return
    need_packages g++ libffi-dev python3-dev
    pip_in "$1" install -r "$2" ||
        die "could not install the packages in $2; is this machine online, and its clock right?"
}

version() { sed -n 's/^version = "\(.*\)"/\1/p' "$checkout/pyproject.toml"; }

# The version, and the commit if it is known.
release_name() {
    local commit
    commit=$(git -C "$checkout" rev-parse --short HEAD 2>/dev/null) || true
    echo "${RELEASE_NAME:-$(version)${commit:++$commit}}"
}

# copy_source FOLDER: what a wheel is built from, so that no build leaves files in the checkout.
copy_source() {
    cp -r "$checkout"/{pyproject.toml,setup.py,package{,-lock}.json,README.md} "$1"
    cp -r "$checkout"/{companion,docs,hardware,sounds,web} "$1"
    # Pages that are built already need no internet.
    mkdir -p "$1/build"
    [[ ! -d $checkout/build/pages ]] || cp -r "$checkout/build/pages" "$1/build"
    # A copy from a memory stick or a strict umask may be unreadable to the service.
    chmod -R u=rwX,go=rX "$1"
}

# need_pages VENV SOURCE. A machine with no npm borrows one, and does not keep it.
need_pages() {
    local bundle=("$1/bin/python" -BP "$2/companion/bundling.py") node status=0
    if have npm; then
        "${bundle[@]}" || status=$?
    elif ! "${bundle[@]}" 2>/dev/null; then
        node=$(mktemp -d -p /var/tmp)
        pip_in "$1" install --no-cache-dir --target "$node" -r "$pins/node.txt" &&
            PYTHONPATH=$node "${bundle[@]}" || status=$?
        rm -rf "$node"
    fi
    ((status == 0)) || die "could not build the pages; is this machine online, and its clock right?"
}

# fetch_pi_wheels VENV FOLDER: the pins, for the Pythons of Bookworm and Trixie on 64-bit Arm.
fetch_pi_wheels() {
    local python glibc platforms=(--platform manylinux2014_aarch64)
    for glibc in {17..36}; do platforms+=(--platform "manylinux_2_${glibc}_aarch64"); done
    for python in 3.11 3.13; do
        pip_in "$1" download --no-deps --only-binary :all: "${platforms[@]}" \
            --python-version "$python" --dest "$2" -r "$pins/run.txt" ||
            die "could not fetch the packages in $pins/run.txt; is this machine online?"
    done
}

# need_checkout run|test: .venv with that list of pins, and this checkout installed in it.
need_checkout() {
    local venv=$checkout/.venv wanted
    if on_pi; then
        need_packages python3-evdev python3-lgpio
        need_venv "$venv" --system-site-packages
    else
        need_venv "$venv"
    fi
    export PATH=$venv/bin:$PATH
    wanted=$(cat "$checkout"/{pyproject.toml,setup.py} "$pins"/*.txt | sha256sum)
    need_pages "$venv" "$checkout"
    grep -qsxF "$wanted" "$venv/installed-$1" "$venv/installed-test" && return
    say "Installing the Python packages"
    need_pins "$venv" "$pins/$1.txt"
    on_pi || need_pins "$venv" "$pins/numpads.txt"
    pip_in "$venv" install --no-deps --no-build-isolation --editable "$checkout"
    echo "$wanted" >"$venv/installed-$1"
}
