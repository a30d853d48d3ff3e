"""Runs the package's services under a real systemd: units_test.py DEB. It needs root.

That systemd is the first process of namespaces of its own. Its files are an overlay in memory, its
only network is its own loopback, and it knows no units but the package's and the journal's.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOOT = r"""
set -e
mount -t tmpfs none "$1"
cd "$1"
mkdir upper work root
mount -t overlay none -o lowerdir=/,upperdir=upper,workdir=work root
dpkg-deb --fsys-tarfile "$2" | tar --extract --keep-directory-symlink --directory root
cd root
mount -t proc none proc
mount --bind -o ro proc/sys proc/sys
mount -t sysfs -o ro none sys
mount -t cgroup2 none sys/fs/cgroup
for folder in dev run tmp; do mount -t tmpfs -o mode=755 none $folder; done
for device in null zero full random urandom tty; do cp -a /dev/$device dev; done
mkdir dev/pts dev/shm
mount -t devpts -o newinstance none dev/pts
ln -s pts/ptmx dev/ptmx
mkdir units
cp lib/systemd/system/almanac*.service lib/systemd/system/systemd-journald.s* units
for target in default basic sysinit; do echo '[Unit]' >units/$target.target; done
printf '[Service]\nExecStart=/usr/sbin/nats-server -a 127.0.0.1\n' >units/nats.service
echo 0123456789abcdef0123456789abcdef >etc/machine-id
mkdir old
pivot_root . old
umount --lazy /old
mount --make-rshared /  # with its own children only; systemd hands over credentials that way
exec env -i container=test SYSTEMD_UNIT_PATH=/units /lib/systemd/systemd --log-target=journal
"""

FLAGS = """
ALMANAC_FLAGS="--new-world homestead --tls --listen 0.0.0.0:7700 --http-listen 0.0.0.0:7702 {}"
ALMANAC_RELAY_FLAGS="--listen 127.0.0.1:7710"
ALMANAC_NATS=nats://127.0.0.1:4222
"""
CREDENTIALS = "/run/credentials/almanac.service"
CTL = "almanacctl --data /var/lib/almanac"


def eventually(check):
    deadline = time.monotonic() + 30
    while True:
        try:
            return check()
        except (AssertionError, OSError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def check_services(pid):
    def sh(command, typed=""):
        run = subprocess.run(["nsenter", "--all", "--target", pid, "sh", "-c", command], text=True,
                             input=typed, capture_output=True, timeout=60,
                             env={"PATH": "/usr/sbin:/usr/bin"})
        assert run.returncode == 0, (command, run.stdout, run.stderr)
        return run.stdout

    def shown(name, unit="almanac"):
        return sh(f"systemctl show --value --property {name} {unit}").strip()

    def holds(condition):
        assert condition

    # Nothing is run in the namespaces until their root is the overlay.
    eventually(lambda: holds(Path(f"/proc/{pid}/comm").read_text() == "systemd\n"))
    eventually(lambda: sh("systemctl start systemd-journald nats"))
    try:
        sh("cat >/etc/default/almanac", FLAGS.format(""))
        sh("systemctl start almanac almanac-relay")
        assert shown("UID") not in ("0", "[not set]")
        assert "Homestead" in sh(f"{CTL} status")
        link = json.loads(sh(f"{CTL} --json invite --address 127.0.0.1"))["game_page"]
        assert "<canvas" in sh(f"curl --silent --insecure '{link}'")
        sh(f"{CTL} time set winter")
        eventually(lambda: holds("Winter" in sh("almanac --server 127.0.0.1:7710 --once")))

        first, pinged = shown("MainPID"), shown("WatchdogTimestampMonotonic")
        sh("systemctl reload almanac almanac-relay")
        eventually(lambda: holds(shown("WatchdogTimestampMonotonic") != pinged))
        assert shown("MainPID") == first
        sh("systemctl kill --signal KILL almanac")
        eventually(lambda: holds(shown("NRestarts") == "1" and shown("ActiveState") == "active"))
        assert "Winter" in sh(f"{CTL} status")

        sh("mkdir -m 700 /etc/almanac && cd /etc/almanac && openssl req -x509 -newkey rsa:2048 "
           "-nodes -subj /CN=localhost -keyout tls.key -out tls.crt")
        sh("cat >/etc/default/almanac",
           FLAGS.format(f"--tls-cert {CREDENTIALS}/tls.crt --tls-key {CREDENTIALS}/tls.key"))
        sh("systemctl restart almanac")
        sh("curl --fail --cacert /etc/almanac/tls.crt https://localhost:7702/healthz")

        sh("systemctl stop almanac almanac-relay")
        for unit in ("almanac", "almanac-relay"):
            assert (shown("Result", unit), shown("ExecMainStatus", unit)) == ("success", "0")
    except AssertionError:
        print(sh("journalctl --lines 40; systemctl status --no-pager almanac almanac-relay; true"))
        raise


def main(deb):
    if os.geteuid() != 0:
        sys.exit("The units were not run: that needs root.")
    mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
    hierarchy = next(Path(mount[1]) for mount in mounts if mount[2] == "cgroup2")
    own = Path("/proc/self/cgroup").read_text().split("0::/")[1].strip()
    cgroup = Path(tempfile.mkdtemp(prefix="almanac-", dir=hierarchy / own))
    namespaces = ["--cgroup", "--ipc", "--mount", "--net", "--pid", "--uts"]
    with tempfile.TemporaryDirectory() as scratch, subprocess.Popen(
            ["unshare", *namespaces, "--kill-child", "sh", "-c", BOOT, "sh", scratch, deb],
            preexec_fn=lambda: (cgroup / "cgroup.procs").write_text("0")) as boot:
        children = Path(f"/proc/{boot.pid}/task/{boot.pid}/children")
        try:
            while not children.read_text() and boot.poll() is None:
                time.sleep(0.01)
            check_services(children.read_text().strip())
        finally:
            boot.kill()
            boot.wait()
            for folder, _, _ in os.walk(cgroup, topdown=False):
                eventually(Path(folder).rmdir)
    print("The server and the relay ran under systemd.")


main(Path(sys.argv[1]).resolve())
