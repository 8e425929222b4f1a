#!/usr/bin/env bash
# Installs, upgrades or removes the appliance. docs/builder/install.md describes it.
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin:/sbin
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/../scripts/setup.sh"

user=secret-army
venv=/opt/secret-army
lib=/usr/local/lib/secret-army
data=/var/lib/secret-army
updates=/var/lib/secret-army-updates
config=/etc/secret-army/config.toml
command=/usr/local/bin/secret-army
units=(secret-army.service secret-army-{helper,port80}.{service,socket})
# Sorts after the drop-ins of Raspberry Pi OS.
journald=/etc/systemd/journald.conf.d/90-secret-army.conf
power_saving=/etc/NetworkManager/conf.d/90-secret-army.conf

hotspot() { (cd "$checkout/systemd/lib" && /usr/bin/python3 -BEsS -m boxsystem.hotspot "$@"); }

# On standard input, since the service's user may not be able to read the checkout.
wifi_card() {
    as_service "$venv/bin/python" -I - "$config" "$@" <"$checkout/systemd/lib/boxsystem/wifi_card.py"
}

usage() {
    cat <<END
usage: sudo $0 [OPTION...]

Installs Secret Army as a service. Run again, it upgrades and keeps all data.

  --hotspot COUNTRY  also make the box its own Wi-Fi; COUNTRY is a code such as IR or DE
  --no-hotspot       also remove that Wi-Fi
  --piper            also install Piper, for its voices
  --uninstall        remove the program and the hotspot; keep the games and the settings
  --purge            uninstall, and delete the games and the settings too
  --yes              answer yes to every question
END
}

read_options() {
    action=install hotspot=keep country='' piper=false yes=false
    while (($#)); do
        case $1 in
        --hotspot)
            hotspot=on country=${2:-}
            country=${country^^}
            [[ -n $country ]] || die "--hotspot needs a country's code, such as IR or DE"
            shift
            ;;
        --no-hotspot) hotspot=off ;;
        --piper) piper=true ;;
        --uninstall) [[ $action == purge ]] || action=uninstall ;;
        --purge) action=purge ;;
        --yes) yes=true ;;
        -h | --help) usage && exit ;;
        *) die "unknown option $1; try --help" ;;
        esac
        shift
    done
    [[ $action == install || $hotspot != on ]] || die "--hotspot does not go with --$action"
}

# Every question comes before the first change, so a no leaves the box as it was.
confirm() {
    $yes && return
    [[ -t 0 ]] || die "$1 Nothing was changed; add --yes to go ahead."
    local answer
    read -rp "$1 Go ahead? [y/N] " answer || true
    [[ ${answer,,} =~ ^y(es)?$ ]] || die "nothing was changed"
}

# ask_before on|off|gone
ask_before() {
    local question
    [[ $1 != on ]] || have nmcli || die "the hotspot needs NetworkManager"
    question=$(hotspot question "$1" "$country") || die "nothing was changed"
    [[ -z $question ]] || confirm "$question"
}

# False in a chroot or while an image is built: the service then starts at the first boot.
booted() { [[ -d /run/systemd/system ]] && ! systemd-detect-virt --quiet --chroot; }

if_booted() { if booted; then "$@"; fi; }

# The service can write to its settings and data, so root does not act on what is in them.
as_service() { (cd / && runuser -u "$user" -- "$@"); }

install_packages() {
    need_sound
    need_packages alsa-utils ffmpeg python3 python3-evdev tzdata
    # An image may be built off the Pi that will run it.
    if on_pi || [[ -e /etc/rpi-issue ]]; then need_packages python3-lgpio; fi
    if have nmcli; then need_packages dnsmasq-base iw wpasupplicant; fi
    need_venv "$venv" --system-site-packages
    need_pins "$venv" "$pins/run.txt"
    if $piper; then
        pip_in "$venv" install --constraint "$pins/run.txt" "$(piper_requirement)" ||
            die "could not install Piper; is this machine online, and its clock right?"
    fi
}

piper_requirement() { sed -n 's/^piper = \["\(.*\)"\]/\1/p' "$checkout/pyproject.toml"; }

install_user() {
    id "$user" &>/dev/null ||
        useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin "$user"
    local group
    for group in audio input gpio; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" "$user"; fi
    done
    install -d -m 700 "$data" "$updates"
    install -d "${config%/*}"
    chown --recursive --no-dereference "$user:" "$data" "$updates" "${config%/*}"
}

install_program() {
    build=$(mktemp -d)
    trap 'rm -rf "$build"' EXIT
    copy_source "$build"
    need_pages "$venv" "$build"
    pip_in "$venv" wheel --no-deps --no-build-isolation --wheel-dir "$build" "$build"
    # The old version serves until the new one is built.
    stop_service
    pip_in "$venv" install --no-deps --force-reinstall "$build"/*.whl
    release_name >"$venv/release-name"
    rm -rf "$lib"
    install -D -t "$lib" "$checkout"/systemd/lib/{helper,launcher,port80}
    install -D -m 644 -t "$lib/boxsystem" "$checkout"/systemd/lib/boxsystem/*.py
    /usr/bin/python3 -m compileall -q "$lib"
    as_service "$lib/launcher" forget
    ln -sfn "$lib/launcher" "$command"
}

install_config() {
    [[ ! -e $config ]] || return 0
    "$command" config --template |
        sed -e "s|^#data_dir = .*|data_dir = \"$data\"|" -e 's|^#shutdown = .*|shutdown = true|' \
            >"$build/config.toml"
    install -m 644 -o "$user" -g "$user" "$build/config.toml" "$config"
}

install_units() {
    (cd "$checkout/systemd" && install -m 644 "${units[@]}" /etc/systemd/system)
    install -D -m 644 "$checkout/systemd/journald.conf" "$journald"
    install -D -m 644 "$checkout/systemd/wifi-power-saving.conf" "$power_saving"
    hotspot adopt
    systemctl --quiet enable secret-army.service secret-army-helper.{service,socket}
    if_booted systemctl daemon-reload
    if_booted systemctl restart secret-army-helper.service
    if_booted systemctl restart systemd-journald
    if if_booted systemctl start secret-army-port80.socket 2>/dev/null; then
        systemctl --quiet enable secret-army-port80.socket
    else
        say "Another program has port 80, so the box's address needs its port."
    fi
}

stop_service() {
    if [[ -e /etc/systemd/system/secret-army.service ]]; then
        if_booted systemctl stop secret-army.service
    fi
    # The first release powered off through two units of its own.
    if_booted systemctl stop 'secret-army-poweroff.*'
    rm -f /etc/systemd/system/secret-army-poweroff.{path,service}
}

start_service() {
    if ! booted; then
        say "Installed. Secret Army starts at the next boot."
    elif systemctl start secret-army.service; then
        say "Installed and running. Hold Pause for two seconds to hear the box's address."
    else
        journalctl --unit secret-army --lines 10 --output cat --no-pager >&2
        return 1
    fi
}

install_all() {
    [[ $hotspot == keep ]] || ask_before "$hotspot"
    install_packages
    install_user
    install_program
    install_config
    install_units
    # From here on, a fault must not leave the service stopped: it speaks what is wrong.
    local faults=() keys=()
    case $hotspot in
    on)
        mapfile -t keys < <(hotspot keys)
        wifi_card remember "${keys[@]}" || faults+=("the hotspot")
        ;;
    off) wifi_card forget || faults+=("the Wi-Fi settings") ;;
    esac
    say "Rendering the voice"
    as_service "$command" voice render || faults+=("the voice")
    start_service || faults+=("the service")
    sync
    ((${#faults[@]} == 0)) || die "trouble with ${faults[0]}; mend it as told above, and run this again"
    wifi_card show
    # Last, when the password is on the screen and nothing is left to cut short.
    trap '' HUP PIPE
    case $hotspot in
    on) printf '%s\n' "${keys[@]}" | hotspot start "$country" ;;
    off) hotspot remove ;;
    esac
}

uninstall_all() {
    ask_before gone
    [[ $action != purge ]] || confirm "This deletes every game and the settings."
    stop_service
    if [[ -e $config && -e $venv ]]; then wifi_card forget || true; fi
    if [[ -e $lib ]]; then
        as_service "$lib/launcher" forget
        if_booted systemctl stop secret-army-helper.{socket,service}
    fi
    if_booted systemctl stop 'secret-army-port80.*'
    local unit
    for unit in "${units[@]}"; do systemctl --quiet disable "$unit" 2>/dev/null || true; done
    rm -rf "${units[@]/#//etc/systemd/system/}" "$journald" "$power_saving" "$command" "$lib" \
        "$venv" "$updates" /var/lib/secret-army-helper /run/secret-army \
        /etc/systemd/system/userconfig.service.d/secret-army.conf
    if_booted systemctl daemon-reload
    if_booted systemctl restart systemd-journald
    if [[ $action == purge ]]; then
        rm -rf "$data" "${config%/*}"
        if id "$user" &>/dev/null; then userdel "$user"; fi
        say "Removed, with all games and settings."
    else
        say "Removed. The games stay in $data, and the settings in $config."
    fi
    trap '' HUP PIPE
    hotspot remove-profiles
}

read_options "$@"
((EUID == 0)) || die "needs root; run it with sudo"
have systemctl || die "needs systemd; scripts/run serves without it"
if [[ $action == install ]]; then install_all; else uninstall_all; fi
