# shellcheck shell=bash disable=SC2034
# The words that guest-checks is written in.

config=/etc/secret-army/config.toml
data=/var/lib/secret-army
socket=/run/secret-army-helper.socket
launcher=/usr/local/lib/secret-army/launcher
table="میز چهار" table_password='open; \sesame '
cafe="کافه" cafe_password="saffron and tea"
phone=$(dirname "$0")/phone
second_phone=10.42.0.2
owner_password="گل سرخ ۱۴۰۵ ما"
export LC_ALL=C.UTF-8

failures=0

# A boot is slow, so it goes on after a failure or two.
check() {
    if "${@:2}"; then
        echo "ok: $1 (${SECONDS} s)"
    else
        echo "FAILED: $1"
        journalctl --no-pager --lines 40 --unit 'secret-army*' --unit NetworkManager
        ((++failures < 5))
    fi
}

soon() {
    local end=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < end)) || return 1
        sleep 5
    done
}

not() { ! "$@"; }

finished() {
    if ((failures)); then echo "$failures checks failed, $1"; else echo "finished, $1"; fi
    sleep 1
}

# The service.

unit() { systemctl show --value --property "$1" secret-army; }
logged() { [[ $(journalctl --unit secret-army --output cat) == *"$1"* ]]; }
reaches() { busybox wget -qO /dev/null "http://$1:8080/healthz" 2>/dev/null; }
healthy() { [[ $(unit ActiveState) == active ]] && reaches 127.0.0.1; }
restarted() { (($(unit NRestarts) >= $1)); }
holds() { [[ $(ls -l "/proc/$(unit MainPID)/fd") == *"$1"* ]]; }
speaker_is_up() { [[ $(amixer --card 0 scontents) == *"[100%]"*"[on]"* ]]; }
setting() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" "$config"; }
data_is_kept() { [[ $(<"$data/marker") == old && -s $config ]]; }
as_service() { runuser -u secret-army -- sh -c "$1"; }

same_players() {
    local names='"name": *"[^"]*"'
    grep -q "$names" "$1" &&
        diff <(grep -o "$names" "$1" | sort -u) <(secret-army league --json | grep -o "$names" | sort -u)
}

serves_its_styles() {
    local sheet
    sheet=$(busybox wget -qO- http://127.0.0.1:8080/rules | grep -o '/static/[^"]*/base.css')
    [[ $(busybox wget -qO- "http://127.0.0.1:8080$sheet") == *Vazirmatn* ]]
}

# install_earlier RELEASE [OPTION...], with the libraries that it was pinned to.
install_earlier() { PIP_FIND_LINKS=/checks/wheels "/checks/$1/systemd/install.sh" "${@:2}"; }

# Runs one shell command as the service's user and in its sandbox.
in_sandbox() {
    echo "$1" >/run/probe
    systemctl reload secret-army
}

# QEMU has no GPIO chip of this number. An open that the sandbox allows fails for want of it.
sandbox_lets_gpio_through() {
    mknod -m 666 /dev/gpiochip9 c "$(sed -n 's/ gpiochip$//p' /proc/devices)" 9
    mknod -m 666 /dev/serial-port c 4 64
    in_sandbox "cat /dev/gpiochip9 /dev/serial-port || true"
    soon logged "gpiochip9: No such device" && soon logged "serial-port: Operation not permitted"
}

# The helper and the launcher.

# pick KEY...: one value of the answer on standard input.
pick() {
    python3 -S -c 'import json, sys
value = json.load(sys.stdin)["answer"]
for key in sys.argv[1:]: value = value and value[key]
print(value)' "$@"
}

# ask KEY VALUE...
ask() {
    runuser -u secret-army -- python3 -S -c 'import json, socket, sys
helper = socket.socket(socket.AF_UNIX)
helper.connect(sys.argv[1])
helper.sendall(json.dumps(dict(zip(sys.argv[2::2], sys.argv[3::2]))).encode() + b"\n")
print(helper.makefile().readline(), end="")' "$socket" "$@"
}

network() { ask verb network | pick "$@"; }
network_is() { [[ $(network "${@:2}") == "$1" ]]; }
try_network() { ask verb try_network mode "$1" name "$2" password "$3" country IR >/dev/null; }
update_is() { [[ $(as_service "$launcher status" | pick "$2") == "$1" ]]; }

# A release that spoils the data and dies, or first hangs if /checks/hang exists.
make_broken_update() {
    local info=secret_army-9.dist-info
    mkdir -p /checks/broken/{wheels,"$info"}
    cd /checks/broken || return
    cat >broken.py <<END
import os, pwd, time
def main():
    open("$data/marker", "w").close()
    os.remove("$config")
    os.sync()
    time.sleep(600 if os.path.exists("/checks/hang") else 0)
    raise SystemExit(f"broken release, run by {pwd.getpwuid(os.geteuid()).pw_name}")
END
    printf 'Metadata-Version: 2.1\nName: secret-army\nVersion: 9\n' >"$info/METADATA"
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >"$info/WHEEL"
    printf '[console_scripts]\nsecret-army = broken:main\n' >"$info/entry_points.txt"
    touch "$info/RECORD"
    python3 -m zipfile -c wheels/secret_army-9-py3-none-any.whl broken.py "$info"
    PYTHONPATH=${launcher%/*} python3 -m boxsystem.update_file broken wheels /checks/broken.zip
    cd /
}

sudo_runs_as_the_service() {
    secret-army export /tmp/exported >/dev/null
    [[ $(stat -c %U /tmp/exported) == secret-army ]]
}

# The owner's phone.

# heard LINE: what the box last said after that line.
heard() { sed -n "s/.* $1 \([0-9]*\).*/\1/p" /run/secret-army/heard | tail -n 1; }
has_said() { grep -qs " $1 " /run/secret-army/heard; }

# visit PATH [KEY=VALUE... | @FILE], under /owner. The page is left in /run/page.
visit() {
    ip netns exec phone "$phone" "http://10.42.0.1:8080/owner$1" "${@:2}" >/run/page
}

shows() { visit "$1" 2>/dev/null && grep -q "$2" /run/page; }
# The last page's, which names what it showed. Release 1.0.0 has none.
ticket() { sed -n 's/.*name="ticket" value="\([^"]*\)".*/\1/p' /run/page | head -n 1; }
# confirm PAGE FORM [KEY=VALUE...]
confirm() { visit "$1" && visit "$2" "ticket=$(ticket)" "${@:3}"; }
sign_in() { visit "" "password=$owner_password"; }
choose_network() { visit /network "mode=$1" "name=$2" "password=$3" country=IR sure=yes; }
upload() { visit /update/file "@$1" && confirm /update/confirm /update/confirm "password=$owner_password"; }
job_leads_to() { soon shows /job "^http.*/owner$1\$"; }

download_backup() {
    job_leads_to /backup/ready && visit "/backup/file?ticket=$(ticket)" && cp /run/page "$1"
}

# The radios: wlan0 is the box's, wlan1 the phone's and wlan2 the café's.

hotspot_is_up() { [[ $(ip -4 address show wlan0) == *10.42.0.1/* ]]; }
on_cafe() { [[ $(ip -4 address show wlan0) == *192.168.8.* ]] && network_is True connected; }
on_a_good_channel() { grep -Eq 'channel (1|6|11) ' <(iw dev wlan0 info); }
hotspot_channel() { nmcli --get-values 802-11-wireless.channel connection show secret-army-hotspot; }
cable() { nmcli --get-values TYPE,DEVICE device | sed -n 's/^ethernet://p'; }

# start_radio PLACE DEVICE NAME PASSWORD [LINE...]
start_radio() {
    if [[ ! -e /run/netns/$1 ]]; then
        ip netns add "$1"
        iw phy "$(<"/sys/class/net/$2/phy80211/name")" set netns name "$1"
    fi
    stop_radio "$1"
    { wpa_passphrase "$3" "$4" | sed '$d' && printf '%s\n' "${@:5}" "}"; } >"/run/$1.conf"
    ip netns exec "$1" wpa_supplicant -B -P "/run/$1.pid" -i "$2" -c "/run/$1.conf" >/dev/null
}

stop_radio() { if [[ -e /run/$1.pid ]]; then kill "$(<"/run/$1.pid")" && sleep 2; fi; }

open_cafe() {
    start_radio cafe wlan2 "$cafe" "$cafe_password" mode=2 frequency=2412 key_mgmt=WPA-PSK proto=RSN
    ip -netns cafe address add 192.168.8.1/24 dev wlan2
    ip netns exec cafe dnsmasq --port=0 --interface=wlan2 --dhcp-range=192.168.8.50,192.168.8.99 \
        --dhcp-leasefile=/run/cafe.leases --pid-file=/run/cafe-dhcp.pid
}

close_cafe() { stop_radio cafe; }

# second_phone_joins NAME PASSWORD. It borrows the café's radio, and serves a page to be reached.
second_phone_joins() {
    start_radio cafe wlan2 "$1" "$2"
    ip -netns cafe address add "$second_phone/24" dev wlan2
    install -D /dev/null /checks/second-phone/healthz
    ip netns exec cafe busybox httpd -f -p 8080 -h /checks/second-phone &
    second_phones_page=$!
    soon from cafe 10.42.0.1
}

second_phone_leaves() {
    kill "$second_phones_page"
    ip -netns cafe address flush dev wlan2
}

# from PLACE ADDRESS: whether that phone gets a page from there.
from() { ip netns exec "$1" timeout 10 busybox wget -qO /dev/null "http://$2:8080/healthz" 2>/dev/null; }

phones_address() { ip -netns phone -4 -brief address show wlan1 | grep -o '10\.42\.0\.[0-9]*'; }

# A phone can also ask the box to pass its packets on.
route_through_the_box() {
    ip -netns phone route add "$second_phone" via 10.42.0.1
    ip -netns cafe route add "$(phones_address)" via 10.42.0.1
}

# With the box's own rule lifted for a moment, to show that the check before it can fail.
reached_without_the_rule() {
    local status=0
    ip rule add priority 50 to 10.42.0.0/24 lookup main
    from phone "$second_phone" || status=$?
    ip rule delete priority 50
    return "$status"
}

answers_on_port_80() { ip netns exec phone busybox wget -qO /dev/null http://10.42.0.1/healthz; }

# joins NAME PASSWORD: the phone joins a hotspot, and reaches the box.
joins() {
    start_radio phone wlan1 "$1" "$2"
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$1" != bound ] || ip address replace "$ip/$mask" dev wlan1\n' |
        install /dev/stdin /root/lease
    ip netns exec phone busybox udhcpc -nqi wlan1 -t 30 -s /root/lease &>/dev/null &&
        ip netns exec phone busybox wget -qO /dev/null "http://10.42.0.1:8080/healthz"
}
